import type { Verdict } from '../claims/reading.js';
import type { Subject } from '../watch/watch.js';
import type { UpgradeResult } from './result.js';

/** The words of `--fail-on` that only `upgrade` takes. */
export const UPGRADE_WORDS = ['unannounced', 'uncompared'] as const;
export type GateWord = Verdict | 'change' | 'affects-you' | (typeof UPGRADE_WORDS)[number];

/** What the subject lacks for a word of `--fail-on` ever to match, if anything. */
export function lackFor(what: GateWord, { claims, track, docs, settings }: Subject): string | undefined {
  if (what === 'affects-you') return undefined;
  if (what === 'unannounced' || what === 'uncompared') {
    return settings ? undefined : 'no settings are compared; give --config, or put "settings: auto" in the watch';
  }
  if (claims.length > 0) return undefined;
  if (what !== 'change') return 'there is no claim; use a watch with claims';
  const hasAny = track.length > 0 || Boolean(docs ?? settings);
  return hasAny ? undefined : 'there is nothing to compare; name the docs with --docs, or use a watch with claims';
}

/** Whether the review has what a word of `--fail-on` asks about. With a config, settings count if they concern it. */
export function tripsGate(what: GateWord, result: UpgradeResult): boolean {
  const { settings, uncompared, config, claims, fixes, pages, verdicts } = result;
  if (what === 'affects-you') return settings.some(({ affectsYou }) => affectsYou);
  if (what === 'uncompared') return uncompared.some(({ mayAffectYou }) => mayAffectYou || !config);
  if (what === 'unannounced') return breaking(result).some(({ announced }) => announced === false);
  if (what !== 'change') return Object.values(verdicts).includes(what);
  return [...settings, ...claims, ...fixes, ...pages].some(
    ({ change }) => change !== 'not-rechecked' && change !== 'lacking',
  );
}

/** Whether a word of `--fail-on` asks about something that could not be told. */
export function isUnanswered(what: GateWord, result: UpgradeResult): boolean {
  return what === 'unannounced' && breaking(result).some(({ announced }) => announced === null);
}

function breaking({ settings, config }: UpgradeResult): UpgradeResult['settings'] {
  return settings.filter(({ change, affectsYou }) =>
    config ? affectsYou : change !== 'added' && change !== 'documented',
  );
}
