import { groupBy } from '../base/lists.js';
import type { Verdict } from '../claims/reading.js';
import { ownersOf } from '../settings/setting.js';
import type { Subject } from '../watch/watch.js';
import type { SettingChange, UpgradeResult } from './result.js';

/** The words of `--fail-on` that only `upgrade` takes. */
export const UPGRADE_WORDS = ['unannounced', 'uncompared', 'deprecated'] as const;
export type GateWord = Verdict | 'change' | 'affects-you' | (typeof UPGRADE_WORDS)[number];

/** What the subject lacks for a word of `--fail-on` ever to match, if anything. */
export function lackFor(what: GateWord, { claims, track, docs, settings }: Subject): string | undefined {
  if (what === 'affects-you') return undefined;
  if (UPGRADE_WORDS.some((word) => word === what)) {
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
  if (what === 'uncompared')
    return uncompared.some(({ mayAffectYou, dismissed }) => mayAffectYou || !(config ?? dismissed));
  if (what === 'deprecated')
    return settings.some((each) => each.change === what && !each.dismissed && (!config || each.places.length > 0));
  if (what === 'unannounced') return losses(result).some(({ announced }) => announced === false);
  if (what !== 'change') return Object.values(verdicts).includes(what);
  return [...settings.filter(({ dismissed }) => !dismissed), ...claims, ...fixes, ...pages].some(
    ({ change }) => change !== 'not-rechecked' && change !== 'lacking',
  );
}

/** Whether the review could not look at everything, or cannot answer what a word of `--fail-on` asks. */
export function isIncomplete(result: UpgradeResult, failOn: GateWord[] = []): boolean {
  return failOn.some((what) => isUnanswered(what, result)) || whyUnknown(result) !== undefined;
}

/** Whether a word of `--fail-on` asks about something that could not be told. */
export function isUnanswered(what: GateWord, result: UpgradeResult): boolean {
  return what === 'unannounced' && losses(result).some(({ announced }) => announced === null);
}

export function statusOf(result: UpgradeResult): Pick<UpgradeResult, 'status' | 'reason'> {
  if (tripsGate('affects-you', result)) return { status: 'affects-you' };
  const reason = whyUnknown(result);
  return reason ? { status: 'unknown', reason } : { status: 'fine' };
}

function whyUnknown({ problems, uncompared }: UpgradeResult): string | undefined {
  const doubt = uncompared.find(({ mayAffectYou }) => mayAffectYou);
  return problems[0]?.message ?? (doubt && `${doubt.key}: ${doubt.reason}`);
}

function losses({ settings, config }: UpgradeResult): SettingChange[] {
  return settings.filter(({ change, affectsYou, followsRelease, dismissed }) =>
    config ? affectsYou : !['added', 'documented', 'deprecated'].includes(change) && !followsRelease && !dismissed,
  );
}

/** The changes that affect the config, one for each row of the review, so a table that went whole counts once. */
export function affectingYou(settings: SettingChange[]): SettingChange[] {
  // What stops working comes before a default that you never set, and then what nobody announced.
  const rank = ({ announced, change }: SettingChange): number =>
    (change === 'default' ? 2 : 0) + +(announced !== false);
  const yours = groupBy(
    settings.filter(({ affectsYou }) => affectsYou),
    ({ change }) => change,
  );
  return [...yours.values()].flatMap(outermost).sort((a, b) => rank(a) - rank(b));
}

/** A table that came or went whole takes one row, with the number of keys under it. */
export function outermost(settings: SettingChange[]): (SettingChange & { keysUnder: number })[] {
  const keys = new Set(settings.flatMap(({ key, change }) => (change === 'default' ? [] : key)));
  const under = groupBy(settings, ({ key }) => ownersOf(key).find((owner) => keys.has(owner)) ?? '');
  const countUnder = (table: string): number => under.get(table)?.filter(({ key }) => !key.endsWith('.*')).length ?? 0;
  return (under.get('') ?? []).map((setting) => ({ ...setting, keysUnder: countUnder(setting.key) }));
}
