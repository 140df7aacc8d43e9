import { append, groupBy } from '../base/lists.js';
import { folded } from '../code/names.js';
import { Catalog } from './catalog.js';
import { ANY, keyBelow, kindOfName, named, namesOf, ownersOf, type Setting } from './setting.js';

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
      // What an image sets is a default of its own, under every name that the program has for the variable.
      const inCode = setting.isOfImage ? merged[twins[0] ?? -1] : undefined;
      const place = twins.find((each) => mayBeOne(merged[each] as Setting, setting)) ?? merged.length;
      const first = merged[place];
      merged[place] = first
        ? joined(first, setting)
        : { ...setting, ...(inCode && named([...namesOf(inCode), setting.key])) };
      return [setting, place] as const;
    });
    // A reader has already told its own settings apart.
    for (const [setting, place] of placed) for (const name of longNames(setting)) append(places, name, place);
  }
  return merged;
}

/**
 * Adds the names that samples or pages describe, and that no declaration accounts for. A file that shares no name with
 * the declarations is taken for another program's, unless it has more names than they have.
 */
export function withDescribed(known: Setting[], described: Setting[]): Setting[] {
  if (described.length === 0) return known;
  const own = known.filter(({ chart }) => !chart);
  const catalog = new Catalog(own, 'source');
  // A page often has a key without the tables above it.
  const endsOf = (name: string): string[] => name.split('.').map((_, at, all) => folded(all.slice(at).join('.')));
  const ends = new Set(own.flatMap(namesOf).flatMap((name) => (kindOfName(name) === 'key' ? endsOf(name) : [])));
  const isDeclared = ({ key }: Setting): boolean =>
    catalog.has(key) || (kindOfName(key) === 'key' && ends.has(folded(key)));
  const isInMap = ({ key }: Setting): boolean =>
    catalog.hides(key) || ownersOf(key).some((owner) => catalog.has(keyBelow(owner, ANY)));
  const counts = groupBy(own, ({ key }) => kindOfName(key));
  const files = [...groupBy(described, ({ citation }) => citation.path).values()].filter(
    (file) => file.some(isDeclared) || file.length >= (counts.get(kindOfName(file[0]?.key ?? ''))?.length ?? 0),
  );
  const more = mergeSettings(files.map((file) => file.filter((each) => !isDeclared(each) && !isInMap(each))));
  // A page may give the default of a name that only a sample has shown so far.
  const stated = new Map(files.flat().flatMap((each) => (each.default.kind === 'value' ? [[each.key, each]] : [])));
  return [...known.map((each) => (each.isDescribed && stated.get(each.key)) || each), ...more];
}

function longNames(setting: Setting): string[] {
  return namesOf(setting).filter((name) => kindOfName(name) !== 'short flag');
}

function mayBeOne(a: Setting, b: Setting): boolean {
  // A variable that the whole program reads has a default of its own, whichever subcommand takes it for a flag.
  const isOfAll = (one: Setting, other: Setting): boolean =>
    kindOfName(one.key) === 'variable' && !one.command && Boolean(other.command);
  const agree = (part: 'program' | 'command'): boolean => !a[part] || !b[part] || a[part] === b[part];
  return (
    a.chart === b.chart &&
    a.isOfImage === b.isOfImage &&
    agree('program') &&
    agree('command') &&
    !isOfAll(a, b) &&
    !isOfAll(b, a)
  );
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
