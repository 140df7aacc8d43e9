import type { Verdict } from '../claims/reading.js';
import type { Subject } from '../watch/watch.js';
import type { UpgradeResult } from './result.js';

type Word = Verdict | 'change' | 'affects-you';

/** Whether the subject has anything that a word of `--fail-on` asks about. */
export function canTripGate(what: Word, { claims, track, docs, settings }: Subject): boolean {
  if (what === 'affects-you') return true;
  return claims.length > 0 || (what === 'change' && (track.length > 0 || Boolean(docs ?? settings)));
}

/** Whether the review has what a word of `--fail-on` asks about. */
export function tripsGate(what: Word, result: UpgradeResult): boolean {
  const { settings, claims, fixes, pages, verdicts } = result;
  if (what === 'affects-you') return settings.some(({ affectsYou }) => affectsYou);
  if (what !== 'change') return Object.values(verdicts).includes(what);
  return [...settings, ...claims, ...fixes, ...pages].some(
    ({ change }) => change !== 'not-rechecked' && change !== 'lacking',
  );
}
