import { count } from '../base/words.js';
import { differences } from '../claims/difference.js';
import { movesOf } from '../claims/moves/moves.js';
import { readClaims, trackItems } from '../claims/read-claims.js';
import type { JudgedClaim, Judgement } from '../claims/reading.js';
import type { Tracked } from '../upstream/delivery/tracked.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import type { ClaimChange, FixChange, UpgradeResult } from './result.js';

type WatchReview = Pick<UpgradeResult, 'claims' | 'moves' | 'verdicts' | 'fixes' | 'problems'>;

/** Reads the watch's claims and tracked items at both versions, and compares them. */
export async function reviewWatch(upstream: Upstream, { from, to }: Span): Promise<WatchReview> {
  const { subject, access } = upstream;
  access.progress(
    `reading ${count(subject.claims.length, 'claim')} and ${count(subject.track.length, 'tracked item')}`,
  );
  const [tracked, { claims, problems }] = await Promise.all([
    trackItems(upstream, [from, to]),
    readClaims(upstream, [from, to]),
  ]);
  const fixes = compareFixes(tracked, from.name, to.name);
  return {
    claims: compareClaims(claims, from.name, to.name),
    moves: movesOf(claims),
    verdicts: Object.fromEntries(claims.map(({ id, at }) => [id, at[to.name]?.verdict ?? 'unknown'])),
    fixes: fixes.fixes,
    problems: [...problems, ...fixes.problems],
  };
}

/** The claims whose verdict or value differs between two versions. What could not be read is no difference. */
function compareClaims(claims: JudgedClaim[], from: string, to: string): ClaimChange[] {
  const changes = claims.flatMap(({ id, says, at }) => {
    const found = at[from] && at[to] && difference(at[from], at[to]);
    return found ? { id, says, ...found, at } : [];
  });
  return changes.sort((a, b) => urgency(a) - urgency(b));
}

function urgency({ change, before, after }: ClaimChange): number {
  if (change === 'not-rechecked') return 4;
  if (change === 'value') return 1;
  if (after === 'contradicted' || after === 'fails') return 0;
  return before === 'holds' || before === 'docs-only' ? (after === 'holds' ? 3 : 2) : 3;
}

/** The most telling difference. A verdict counts only where the grid shows one at both versions. */
function difference(old: Judgement, now: Judgement): Pick<ClaimChange, 'change' | 'before' | 'after'> | undefined {
  const found = differences(old.evidence, now.evidence);
  const areKnown = old.verdict !== 'unknown' && now.verdict !== 'unknown';
  for (const change of areKnown ? (['verdict', 'value', 'not-rechecked'] as const) : (['value'] as const)) {
    const { before, after } = found.find(({ kind }) => kind === change) ?? {};
    if (before !== undefined && after !== undefined) return { change, before, after };
  }
  return undefined;
}

const URGENCY: FixChange['change'][] = ['lost', 'gained', 'lacking'];

/** The tracked fixes that TO gains, loses or still lacks. One that is unknown at either version is a problem. */
function compareFixes(tracked: Tracked[], from: string, to: string): Pick<UpgradeResult, 'fixes' | 'problems'> {
  const fixes: FixChange[] = [];
  const problems = tracked.flatMap((item) => item.problems);
  for (const { number, title, url, delivery, problems: own } of tracked) {
    const unsure = [from, to].filter((name) => typeof delivery.at[name] !== 'boolean');
    const [had, has] = [delivery.at[from], delivery.at[to]];
    if (unsure.length === 0) {
      if (!had || !has) fixes.push({ number, change: had ? 'lost' : has ? 'gained' : 'lacking', title, url, delivery });
    } else if (own.length === 0) {
      const why = delivery.reason ? `: ${delivery.reason}` : '';
      problems.push({ source: 'git', message: `cannot tell whether #${number} is in ${unsure.join(' or ')}${why}` });
    }
  }
  return { fixes: fixes.sort((a, b) => URGENCY.indexOf(a.change) - URGENCY.indexOf(b.change)), problems };
}
