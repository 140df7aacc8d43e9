import { readerFor } from '../claims/evidence/readers.js';
import { findMove } from '../claims/moves/find-move.js';
import { isFound } from '../claims/reading.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import { placed } from '../watch/evidence.js';
import type { SourceClaim } from './read-moments.js';
import type { Moment } from './steps.js';

/** The walk reads only the places that the watch names, so evidence that ends as missing may just have moved. */
export async function movedNotices(
  { evidence }: SourceClaim,
  moments: Moment[],
  { from, to }: Span,
  upstream: Upstream,
): Promise<string[]> {
  const [first = [], last = []] = [moments[0]?.readings, moments.at(-1)?.readings];
  const notices: string[] = [];
  for (const [index, each] of evidence.entries()) {
    const start = first[index];
    if (!start || !isFound(start) || last[index]?.stance !== 'missing') continue;
    const place = await findMove(each, [{ version: from, quote: start.quote ?? '' }], to, upstream);
    const label = place && readerFor(each).label(placed(each, place));
    if (!label || last.some((reading) => reading.label === label)) continue;
    notices.push(`${start.label} moved to ${label}. To follow it there, run "stilltrue repair" first.`);
  }
  return notices;
}
