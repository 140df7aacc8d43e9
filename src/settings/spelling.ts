import { cached, remembered } from '../base/once.js';
import type { Catalog } from './catalog.js';
import { ANY, keyBelow, kindOfName, namesOf } from './setting.js';

/** The keys of a catalog as a tree, by the letters of each name. */
interface Table {
  name: string;
  below: Map<string, Table>;
}

/** A prefix such as `WIDGET_SERVER_CONFIG_` has at most so many words. */
const LONGEST_PREFIX = 3;
/** And so has the name of an entry in a map. */
const LONGEST_ENTRY = 3;

const keptTreeOf = cached(treeOf);
const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d*]+/g, '');

/**
 * The key that a variable stands for in a program that maps variables onto keys: `net.max_wait` for
 * `WIDGET_CONFIG_NET_MAX_WAIT`. The entry of a map keeps its name. A variable that starts with one of `programs` may
 * go on below the last key that is known. Any other must match a whole key of several words.
 */
export function keyOfVariable(variable: string, catalog: Catalog, programs: string[]): string | undefined {
  const words = variable.split(/_+/).map(letters);
  const top = keptTreeOf(catalog);
  const isOwn = programs.some((name) => words[0] && letters(name).includes(words[0]));
  const starts = Array.from({ length: isOwn ? LONGEST_PREFIX + 1 : 2 }, (_, start) => start);
  const found = starts.flatMap((start) => keysAt(top, '', words.slice(start)).map((each) => ({ ...each, start })));
  const whole = found.find(
    ({ rest, start, key }) => rest.length === 0 && (isOwn || (words.length - start > 1 && key.includes('.'))),
  );
  const [longest] = isOwn ? found.filter(({ start }) => start === 1).sort((a, b) => a.rest.length - b.rest.length) : [];
  return (
    whole?.key ?? (longest && catalog.isTable(longest.key) ? keyBelow(longest.key, longest.rest.join('_')) : undefined)
  );
}

/** Each key below a table that the words start with, and the words that are left. */
function keysAt(table: Table, owner: string, words: string[]): { key: string; rest: string[] }[] {
  const named = words.flatMap((_, index) => {
    const child = table.below.get(words.slice(0, index + 1).join(''));
    return child ? { child, name: child.name, rest: words.slice(index + 1) } : [];
  });
  const entries = owner ? table.below.get(ANY) : undefined;
  const ofEntries = entries
    ? words.slice(0, LONGEST_ENTRY).map((_, index) => ({
        child: entries,
        name: words.slice(0, index + 1).join('_'),
        rest: words.slice(index + 1),
      }))
    : [];
  const steps = [...named, ...ofEntries];
  return steps.flatMap(({ child, name, rest }) => {
    const key = keyBelow(owner, name);
    return [...keysAt(child, key, rest), { key, rest }];
  });
}

function treeOf({ settings }: Catalog): Table {
  const top: Table = { name: '', below: new Map() };
  for (const key of settings
    .filter(({ chart }) => !chart)
    .flatMap(namesOf)
    .filter((name) => kindOfName(name) === 'key')) {
    key
      .split('.')
      .reduce((table, name) => remembered(table.below, letters(name), () => ({ name, below: new Map() })), top);
  }
  return top;
}
