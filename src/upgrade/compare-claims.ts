import { differences } from '../claims/difference.js';
import type { JudgedClaim, Judgement } from '../claims/reading.js';
import type { ClaimChange } from './result.js';

/** The claims whose verdict or value differs between two versions. What could not be read is no difference. */
export function compareClaims(claims: JudgedClaim[], from: string, to: string): ClaimChange[] {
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
