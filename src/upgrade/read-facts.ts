import { count } from '../base/words.js';
import { movesOf } from '../claims/moves/moves.js';
import { itemsOfClaims, readClaims } from '../claims/read-claims.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import { compareClaims } from './compare-claims.js';
import { compareFixes } from './compare-fixes.js';
import type { FreshUpgrade } from './result.js';

/** Reads the watch's claims and tracked items at both versions, and compares them. */
export async function readFacts(
  upstream: Upstream,
  { from, to }: Span,
): Promise<Pick<FreshUpgrade, 'claims' | 'moves' | 'verdicts' | 'fixes' | 'problems'>> {
  const { subject, access, deliveries } = upstream;
  access.progress(
    `reading ${count(subject.claims.length, 'claim')} and ${count(subject.track.length, 'tracked item')}`,
  );
  // The items that claims rest on come along, so that the tracker is asked once for all of them.
  const [answers, { claims, problems }] = await Promise.all([
    deliveries.track([...subject.track, ...itemsOfClaims(upstream)], [from, to]),
    readClaims(upstream, [from, to]),
  ]);
  const tracked = answers.slice(0, subject.track.length);
  const fixes = compareFixes(tracked, from.name, to.name);
  return {
    claims: compareClaims(claims, from.name, to.name),
    moves: movesOf(claims),
    verdicts: Object.fromEntries(claims.map(({ id, at }) => [id, at[to.name]?.verdict ?? 'unknown'])),
    fixes: fixes.fixes,
    problems: [...problems, ...fixes.problems],
  };
}
