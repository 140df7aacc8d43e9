import { spokenValue } from '../base/compare-values.js';
import type { Problem } from '../base/errors.js';
import { withoutSecrets } from '../base/secrets.js';
import { type NearMiss, nearestTo } from '../claims/nearest.js';
import { hasValue, type JudgedClaim, type Judgement, type Reading, type Verdict } from '../claims/reading.js';
import { UNDATED, verdictWords, versionWords } from '../report/status-words.js';
import { joinParagraphs, printable } from '../report/terminal.js';
import type { WatchedVersion } from '../snapshot/snapshot.js';
import { toVersion } from '../snapshot/versions.js';
import { claimNamed } from '../watch/claim-named.js';
import type { Watch } from '../watch/watch.js';
import { readAfresh, type StateOptions } from './read-afresh.js';

type ExplainedReading = Reading & { nearest?: NearMiss[] };

/** What `check --explain CLAIM --json` prints. */
export interface Explanation extends Omit<JudgedClaim, 'at'> {
  watch: string;
  versions: WatchedVersion[];
  /** A reading that is missing has the `nearest` things that are there. */
  at: Record<string, Judgement & { evidence: ExplainedReading[] }>;
  problems: Problem[];
}

/** What is read for one claim at each version. It stores nothing. */
export async function explain(watch: Watch, id: string, options: StateOptions = {}): Promise<Explanation> {
  const claim = claimNamed(watch, id);
  const { status, problems, upstream } = await readAfresh(watch, [claim], options);
  const [judged] = status.claims as [JudgedClaim];
  const at: Explanation['at'] = {};
  for (const version of status.versions.map(toVersion)) {
    const judgement = judged.at[version.name];
    if (!judgement) continue;
    const context = { upstream, version };
    const evidence = judgement.evidence.map(async (reading, index) => {
      const typed = claim.evidence[index];
      return typed && reading.stance === 'missing' ? { ...reading, nearest: await nearestTo(typed, context) } : reading;
    });
    at[version.name] = { ...judgement, evidence: await Promise.all(evidence) };
  }
  return withoutSecrets(
    { watch: watch.name, ...judged, versions: status.versions, at, problems },
    upstream.access.token,
  );
}

const REASONS: Record<Verdict, string> = {
  contradicted: 'the readings disagree',
  unknown: 'not everything could be read or compared',
  fails: 'all that was found speaks against it',
  absent: 'nothing was found',
  'docs-only': 'only the docs support it',
  holds: 'it rests on more than the docs',
};

export function renderExplanation({ watch, id, says, value, versions, at }: Explanation): string {
  const head = [
    `${watch}: ${id}`,
    says === id ? [] : says,
    value === undefined ? [] : `The claim's value is ${value}.`,
  ];
  return joinParagraphs([
    head.flat().map(printable),
    ...versions.map((version) => {
      const judgement = at[version.name];
      if (!judgement) return [];
      const title = `${versionWords(version)}: ${verdictWords(judgement)}, since ${REASONS[judgement.verdict]}`;
      return [printable(title), ...judgement.evidence.flatMap(readingLines)];
    }),
  ]);
}

function readingLines(reading: ExplainedReading): string[] {
  const { stance, label, movedTo, quote, reason, url, nearest = [] } = reading;
  const details = [
    movedTo && `moved to ${movedTo}`,
    hasValue(reading) ? `reads ${spokenValue(reading)} in: ${quote}` : (quote ?? reason),
    reading.undated && UNDATED,
    url,
    ...nearest.map((each) => `nearest: ${each.text}${each.url ? `  ${each.url}` : ''}`),
  ];
  return [
    `  ${stance.padEnd(8)}  ${printable(label)}`,
    ...details.flatMap((line) => (line ? `            ${printable(line)}` : [])),
  ];
}
