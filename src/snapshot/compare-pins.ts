import { sameValue, statedValue, type Value } from '../base/compare-values.js';
import { filledIn, hasValue } from '../claims/reading.js';
import type { Status } from './snapshot.js';
import { versionIn } from './versions.js';

/**
 * What a bare number about a claim means at the old pin and at the new one, where that differs. It takes the unit that
 * its evidence has at the pin, so a new pin can turn 30 seconds into 30 minutes while every verdict stays.
 */
export function changeOfMeaning(id: string, value: string, before: Status, after: Status): [Value, Value] | undefined {
  const [was, is] = [meaningAtPin(id, value, before), meaningAtPin(id, value, after)];
  return sameValue(was, is) ? undefined : [was, is];
}

function meaningAtPin(id: string, value: string, status: Status): Value {
  const judgement = status.claims.find((claim) => claim.id === id)?.at[versionIn(status, 'release')?.name ?? ''];
  return statedValue(value, judgement?.evidence.map(filledIn).filter(hasValue) ?? []);
}
