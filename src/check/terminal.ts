import { clip, count } from '../base/words.js';
import { isFound, type JudgedClaim } from '../claims/reading.js';
import { staleLineWords } from '../report/guide-words.js';
import {
  deliveryWords,
  newerRelease,
  stateWords,
  titleOf,
  verdictWords,
  versionWords,
} from '../report/status-words.js';
import { columns, joinParagraphs, printable, problemLines } from '../report/terminal.js';
import type { CheckEvent } from '../snapshot/event.js';
import type { CheckResult } from './result.js';

const PROBLEMS_SHOWN = 12;

/** A check in brief, for a person in a hurry: what changed, the grid, then the evidence that disagrees. */
export function renderCheck(result: CheckResult): string {
  const { versions, claims, tracked, problems } = result;
  const grid = claims.map(({ id, at }) => [
    id,
    ...versions.map(({ name }) => (at[name] ? verdictWords(at[name]) : '')),
  ]);
  const items = tracked.map((item) => [
    `#${item.number}`,
    stateWords(item),
    deliveryWords(item.delivery),
    clip(titleOf(item), 60),
  ]);
  const disagreements = claims.flatMap((claim) => disagreement(claim, result));
  const paragraphs = [
    [`${result.watch}: ${result.repo}`, newerRelease(result) ?? [], result.notices].flat().map(printable),
    renderChanges(result),
    problemLines(problems, PROBLEMS_SHOWN),
    grid.length > 0 ? columns([['claim', ...versions.map(versionWords)], ...grid]) : [],
    items.length > 0 ? columns([['item', 'state', 'delivery', ''], ...items]) : [],
    disagreements.length > 0 ? ['Contradictions:', ...disagreements] : [],
    result.dryRun ? ['This was a dry run; nothing was written.'] : result.report ? [`Report: ${result.report}`] : [],
  ];
  return joinParagraphs(paragraphs);
}

export function renderChanges(result: CheckResult): string[] {
  const { events, baseline, problems } = result;
  if (baseline && events.length === 0) return ['First check: this is the baseline.'];
  if (events.length === 0) return [problems.length > 0 ? 'No changes in what could be read.' : 'No changes.'];
  const stale = result.stale.map((each) => `  ${printable(`${each.file}:${each.line} ${staleLineWords(each)}`)}`);
  return [
    `${count(events.length, 'thing')} happened:`,
    ...events.flatMap(eventLines),
    ...(stale.length > 0 ? ['Paragraphs to rewrite:', ...stale] : []),
  ];
}

function eventLines({ title, commit, edits = [], advice }: CheckEvent): string[] {
  const details = [
    ...edits.flatMap(({ before, after }) => {
      // A passage is shown from shortly before its first edit.
      const start =
        before && after ? Math.max(0, [...before].findIndex((letter, index) => letter !== after[index]) - 60) : 0;
      const shown = (line: string): string => clip(start > 0 ? `…${line.slice(start)}` : line, 140);
      return [before && `was: ${shown(before)}`, after && `now: ${shown(after)}`];
    }),
    commit && `commit ${commit.id.slice(0, 8)}: ${clip(commit.subject, 120)}`,
    advice,
  ];
  return [`  - ${title}`, ...[...new Set(details)].flatMap((line) => (line ? `    ${printable(line)}` : []))];
}

/** The readings at the first version where the claim is contradicted. */
function disagreement({ id, says, at }: JudgedClaim, { versions }: CheckResult): string[] {
  const names = versions.map(({ name }) => name).filter((name) => at[name]?.verdict === 'contradicted');
  const readings = at[names[0] ?? '']?.evidence.filter(isFound) ?? [];
  if (readings.length === 0) return [];
  return [
    `  ${printable(`${id} at ${names.join(', ')}${says === id ? '' : `: ${says}`}`)}`,
    ...readings.flatMap(({ stance, quote = '', url, label }) => [
      `    ${stance.padEnd(8)}  ${printable(clip(quote, 140))}`,
      `              ${printable(url ?? label)}`,
    ]),
  ];
}
