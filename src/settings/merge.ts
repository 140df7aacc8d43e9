import { append } from '../base/append.js';
import { kindOfName, named, namesOf, type Setting } from './setting.js';

/**
 * Makes one list of several readers' lists, which come in order of precedence. Settings that share a name are one,
 * unless they belong to different programs or subcommands.
 */
export function mergeSettings(lists: Setting[][]): Setting[] {
  const merged: Setting[] = [];
  const places = new Map<string, number[]>();
  for (const list of lists) {
    const placed = list.map((setting) => {
      const twins = longNames(setting).flatMap((name) => places.get(name) ?? []);
      const place = twins.find((each) => mayBeOne(merged[each] as Setting, setting)) ?? merged.length;
      const first = merged[place];
      merged[place] = first ? joined(first, setting) : setting;
      return [setting, place] as const;
    });
    // A reader has already told its own settings apart.
    for (const [setting, place] of placed) for (const name of longNames(setting)) append(places, name, place);
  }
  return merged;
}

/** Where this many declarations were read, an example or a page would mostly add keys that are wrong. */
const ENOUGH_SETTINGS = 50;

/** Adds what examples or pages describe, where that is more than the readers of declarations found. */
export async function withDescribed(known: Setting[], read: () => Promise<Setting[]>): Promise<Setting[]> {
  const more = known.length < ENOUGH_SETTINGS ? await read() : [];
  return more.length >= known.length ? mergeSettings([known, more]) : known;
}

function longNames(setting: Setting): string[] {
  return namesOf(setting).filter((name) => kindOfName(name) !== 'short flag');
}

function mayBeOne(a: Setting, b: Setting): boolean {
  // A variable that the whole program reads has a default of its own, whichever subcommand takes it for a flag.
  const isOfAll = (one: Setting, other: Setting): boolean =>
    kindOfName(one.key) === 'variable' && !one.command && Boolean(other.command);
  const agree = (part: 'program' | 'command'): boolean => !a[part] || !b[part] || a[part] === b[part];
  return a.chart === b.chart && agree('program') && agree('command') && !isOfAll(a, b) && !isOfAll(b, a);
}

/** Two readers' accounts of one setting. The first decides, but the second may supply a default that it lacks. */
function joined(first: Setting, second: Setting): Setting {
  const stated = Object.fromEntries(Object.entries(first).filter(([, value]) => value !== undefined));
  const suppliesDefault = first.default.kind === 'none' && second.default.kind === 'value' && !second.isDescribed;
  return {
    ...second,
    ...stated,
    ...named([...namesOf(first), ...namesOf(second)]),
    isDescribed: first.isDescribed,
    default: suppliesDefault ? second.default : first.default,
    withoutTable: suppliesDefault ? second.withoutTable : first.withoutTable,
  };
}
