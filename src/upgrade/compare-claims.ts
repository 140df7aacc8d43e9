import { sameValue, shownValues } from '../base/compare-values.js';
import { hasValue, type JudgedClaim, type Judgement, type Verdict, valuesRead } from '../claims/reading.js';
import { asIfRepeated, verdictOf } from '../claims/verdict.js';
import type { ClaimChange } from './result.js';

const NOT_RECHECKED = 'not rechecked';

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

function difference(old: Judgement, now: Judgement): Pick<ClaimChange, 'change' | 'before' | 'after'> | undefined {
  const ifRepeated = (own: Judgement, other: Judgement): Verdict =>
    verdictOf(asIfRepeated(own.evidence, other.evidence));
  const differs = old.verdict !== now.verdict && old.verdict !== 'unknown' && now.verdict !== 'unknown';
  if (differs && ifRepeated(old, now) !== ifRepeated(now, old)) {
    return { change: 'verdict', before: old.verdict, after: now.verdict };
  }

  const moved = old.evidence.flatMap((reading, index) => {
    const next = now.evidence[index] ?? reading;
    if (!hasValue(reading) || !hasValue(next) || sameValue(reading, next)) return [];
    const [before, after] = shownValues([reading, next]);
    return { before, after };
  });
  const [was, is] = [valuesRead(old), valuesRead(now)];
  // One piece of evidence may hand over to another, as when a constant gets a new name along with its new value.
  const kept = old.evidence.filter(hasValue).some((a) => now.evidence.filter(hasValue).some((b) => sameValue(a, b)));
  const replaced = was.length && is.length && !kept;
  const allRead = [...old.evidence, ...now.evidence].every(({ stance }) => stance !== 'unknown');
  const [values] =
    moved.length === 0 && replaced && allRead ? [{ before: was.join(', '), after: is.join(', ') }] : moved;
  if (values) return { change: 'value', ...values };
  if (!differs) return undefined;

  const shown = (own: Judgement, other: Judgement): string =>
    ifRepeated(own, other) === own.verdict ? own.verdict : NOT_RECHECKED;
  return { change: 'not-rechecked', before: shown(old, now), after: shown(now, old) };
}
