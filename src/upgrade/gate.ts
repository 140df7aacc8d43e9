import type { Verdict } from '../claims/reading.js';
import type { UpgradeResult } from './result.js';

/** Whether the review has what a word of `--fail-on` asks about. */
export function tripsGate(what: Verdict | 'change' | 'affects-you', result: UpgradeResult): boolean {
  const { settings, claims, fixes, pages, verdicts } = result;
  if (what === 'affects-you') return settings.some(({ affectsYou }) => affectsYou);
  if (what !== 'change') return Object.values(verdicts).includes(what);
  return [...settings, ...claims, ...fixes, ...pages].some(
    ({ change }) => change !== 'not-rechecked' && change !== 'lacking',
  );
}
