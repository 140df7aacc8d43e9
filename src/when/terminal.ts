import { spokenValue } from '../base/compare-values.js';
import { clip, count } from '../base/words.js';
import { hasValue, type Reading } from '../claims/reading.js';
import { joinParagraphs, printable } from '../report/terminal.js';
import type { Step, WhenResult } from './result.js';
import { stateOf } from './steps.js';

const shown = (state: string | null): string => (state === null ? 'missing' : clip(state, 80) || '(empty)');

export function renderWhen({ claim, from, to, commitsRead, steps, now, notices, problems }: WhenResult): string {
  const nothing = problems.length > 0 ? 'no change in what could be read' : 'no change';
  const found = steps.length > 0 ? count(steps.length, 'change') : nothing;
  const paragraphs = [
    [[`${claim}, ${from} to ${to}: ${found} (${count(commitsRead, 'commit')} touched its files)`], notices].flat(),
    ...steps.map(stepLines),
    [`At ${to}:`, ...now.map((each) => `  ${each.label}: ${readingWords(each)}`)],
    problems.length > 0 ? ['Could not be read:', ...problems.map(({ message }) => `  ${message}`)] : [],
  ];
  return joinParagraphs(paragraphs.map((lines) => lines.map((line) => line.replace(/\S.*/s, printable))));
}

function readingWords(reading: Reading): string {
  if (reading.stance === 'unknown') return 'unknown';
  return shown(hasValue(reading) ? spokenValue(reading) : stateOf(reading));
}

function stepLines({ commit, date, pr, first, subject, url, evidence, unread }: Step): string[] {
  const where = [`${commit.slice(0, 10)} of ${date}`, pr && `#${pr}`, first ? `first in ${first}` : 'in no release'];
  const since = unread[0]?.slice(0, 10);
  return [
    where.filter(Boolean).join(', '),
    ...evidence.map(({ label, before, after }) => `  ${shown(before)} → ${shown(after)} (${label})`),
    ...(since ? [`  It may have changed as early as ${since}, which could not be read.`] : []),
    `  ${clip(subject, 110)}`,
    ...(url ? [`  ${url}`] : []),
  ];
}
