import { folded } from '../../code/names.js';
import type { Key, Value } from '../../deployment/instance.js';
import type { Match } from '../../deployment/match/usage.js';
import type { UserConfig } from '../../deployment/match/user-config.js';
import type { Difference, Name, NameFate } from '../../fate/fate.js';
import { isOrdinaryWord, nameOf } from '../../fate/spellings.js';
import { ANY, keyBelow, ownersOf, type Setting, type ValueType } from '../../settings/setting.js';

/** A key of the user's, with the names that it relies on. */
interface UsedKey {
  key: Key;
  match?: Match;
  /** Each table above it, and then its own name. An entry of a map or a list is `*`, where a reader knows that. */
  names: Name[];
  /** How many of them a reader knows. The rest may be the user's own words. */
  known: number;
}

export function usedKeys(config: UserConfig): UsedKey[] {
  return config.keys.map((key) => {
    if (key.kind === 'word') return { key, names: [{ name: key.path.join(' '), kind: 'command' }], known: 0 };
    const match = config.overall.matches.get(key);
    const { typed = '', stop, setting } = match ?? {};
    const isOneName = typed.startsWith('-') || (key.kind !== 'key' && !stop && key.path.length === 1);
    const known = typed ? [...(isOneName ? [] : ownersOf(typed)), typed] : [];
    // What stands in a free-form map is the user's data, unless the reader only failed to see below it.
    const isData = !stop || (stop.isFree && !setting?.isDescribed && !(setting?.opaque && !setting.chart));
    const steps = isData ? [] : stepsFrom(key, stop.name);
    const rest = steps.map((_, index) => keyBelow(typed, steps.slice(0, index + 1).join('.')));
    const kindOf = (name: string): Name =>
      key.kind === 'key' && rest.length + known.length > 1 ? { name, kind: 'key' } : nameOf(name);
    // The code may read a variable or a flag by its whole name.
    const own = stop && key.kind !== 'key' ? [...known.map(kindOf), { name: key.name, kind: key.kind }] : undefined;
    const names = own ?? [...known, ...rest.filter((name) => !name.endsWith(ANY))].map(kindOf);
    return { key, match, names, known: known.length };
  });
}

/** The steps of a key's path from the one at which the readers lost it. */
function stepsFrom({ path }: Key, stop: string): string[] {
  const steps = path.map((step) => (typeof step === 'number' ? ANY : step));
  const at = path.findLastIndex((step) => String(step) === stop);
  if (at >= 0) return steps.slice(at);
  const parts = steps.flatMap((step) => step.replace(/^-+/, '').split('.'));
  return parts.slice(Math.max(0, parts.lastIndexOf(stop)));
}

/** A key with the fate of the first of its names that is in trouble, or else that of its own. */
export interface WeighedKey extends UsedKey, NameFate {
  /** The name that the fate is about, and the key's own, as they may be shown. A foreign key has neither. */
  subject?: string;
  shown?: string;
  url?: string;
}

export function weighKey(used: UsedKey, fateOf: (name: Name) => NameFate): WeighedKey {
  const { key, names, known } = used;
  const fates = names.map(fateOf);
  const isKnown = (index: number): boolean =>
    index < known || fates[index]?.witnesses.some(({ says }) => says !== 'unread' && says !== 'hidden') === true;
  const last = names.length - 1;
  const firstWith = (sorts: string[]): number =>
    fates.findIndex(({ fate }, index) => sorts.includes(fate) && (fate !== 'added' || index === last || index < known));
  const troubled = [['removed', 'ignored'], ['unknown'], ['added'], ['deprecated']]
    .map(firstWith)
    .find((at) => at >= 0);
  // A word such as `enabled` is in any program, and shows nothing of a table that is not.
  const isStray = last > 0 && !isKnown(0) && isOrdinaryWord(names[last]?.name.split('.').at(-1) ?? '');
  const isData = !isKnown(last) && used.match?.stop?.isFree === true && !used.match.setting?.isDescribed;
  const index = troubled ?? (isData ? known - 1 : last);
  const fate = fates[index];
  if (!fate || (isStray && fate.fate !== 'unknown')) return { ...used, fate: 'foreign', witnesses: [] };
  if (!isKnown(index)) return { ...used, ...fate };

  const masked = (upTo: number): string =>
    upTo >= known && key.kind !== 'key' && isKnown(upTo)
      ? (names[upTo]?.name ?? '')
      : names.slice(0, upTo + 1).reduce((shown, { name }, at) => {
          const step = name.slice(names[at - 1]?.name.length ?? 0);
          return shown + (isKnown(at) ? step : `${at > 0 ? '.' : ''}${ANY}`);
        }, '');
  const isWhollyKnown = isKnown(last) && !used.match?.entry.length && (last >= known || !used.match?.stop);
  const shown = key.kind === 'word' ? names[0]?.name : key.kind !== 'key' && isWhollyKnown ? key.name : masked(last);
  return { ...used, ...fate, subject: masked(index), shown };
}

/** Whether the newer version no longer takes the value that the older one took. Undefined if that cannot be told. */
export function isMisshapen({ key, old, setting, before, after }: Difference, used: UsedKey): boolean | undefined {
  if (!old || !setting) return false;
  const { value, path, kind } = used.key;
  const isOwnValue = used.match?.key === key && !used.match.stop;
  const depth = setting.segments?.length ?? key.split('.').length;
  const shape = isOwnValue ? value.shape : typeof path[depth] === 'number' ? 'list' : 'table';
  const takes = (declared: Setting, said: string | null): boolean | undefined => {
    const type = TYPES.find((each) => each === said);
    if (!type || shape === 'null') return takesChoice(declared, value);
    // A flag or a variable is text, whatever the program makes of it.
    if (type === 'list' || type === 'table')
      return kind !== 'key' || shape === type || (isOwnValue && value.isEmpty) || (shape === 'unknown' && undefined);
    if (shape === 'list' || shape === 'table') return false;
    const fits = TEXTS[type] ? value.passes((plain) => TEXTS[type]?.test(plain) === true) : true;
    // Some libraries take a bare number for a duration, each in its own unit.
    return fits ? takesChoice(declared, value) : type === 'duration' ? undefined : fits;
  };
  const now = takes(setting, after);
  if (now || takes(old, before) === false) return false;
  return now === undefined ? undefined : true;
}

const TYPES: ValueType[] = ['boolean', 'integer', 'number', 'string', 'duration', 'list', 'table'];
const TEXTS: Partial<Record<ValueType, RegExp>> = {
  boolean: /^(true|false|yes|no|on|off|0|1|)$/i,
  integer: /^(-?\d+\s?[a-z]{0,3}|)$/i,
  number: /^(-?[\d.]+\s?[a-z%]{0,3}|)$/i,
  duration: /[a-z:]|^0?$/i,
};

function takesChoice({ choices }: Setting, value: Value): boolean | undefined {
  if (!choices || value.isEmpty || value.shape === 'list') return true;
  return value.passes((plain) => choices.some((choice) => folded(choice) === folded(plain)));
}
