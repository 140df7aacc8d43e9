import type { Catalog } from '../settings/catalog.js';
import { ANY } from '../settings/setting.js';
import type { ConfigFile } from './config-file.js';

/** A place in the config that a key leads to. */
interface Place {
  node: unknown;
  /** What is left of a dotted name, which comes before `node`. */
  rest: string[];
  /** The names of the map entries and list items on the way. */
  entry: string[];
}

/** Whether the config has the key, in any entry. `catalog` tells a map's entries from its named neighbours. */
export function setsKey(config: ConfigFile, key: string, catalog: Catalog): boolean {
  return entriesWith(config, key.split('.'), catalog).length > 0;
}

/** A key can be left out of its table, or along with it, and a program may have another default for each. */
export const OMISSIONS = ['in-table', 'without-table'] as const;
export type Omission = (typeof OMISSIONS)[number];

/** The ways in which the config, or an entry of it, leaves the key out under all its spellings. */
export function omissions(config: ConfigFile, key: string, catalog: Catalog): Omission[] {
  const spellings = catalog.spellings(key).map((each) => each.split('.'));
  const entries = (depth: (segments: string[]) => number): Set<string> =>
    new Set(spellings.flatMap((segments) => entriesWith(config, segments.slice(0, depth(segments)), catalog)));
  const [withKey, withTable] = [entries(({ length }) => length), entries(({ length }) => length - 1)];
  return [...entries((segments) => segments.lastIndexOf(ANY) + 1)]
    .filter((entry) => !withKey.has(entry))
    .map((entry) => (withTable.has(entry) ? 'in-table' : 'without-table'));
}

function entriesWith({ root, dotted }: ConfigFile, segments: string[], catalog: Catalog): string[] {
  const seen = new Set<unknown>();

  /** The places that `path` leads to from `starts`, which are the places of its first `depth` segments. */
  function follow(starts: Place[], path: string[], depth: number): Place[] {
    const segment = path[depth];
    if (starts.length === 0 || segment === undefined) return starts;
    const owner = path.slice(0, depth);
    const isNamed = (name: string): boolean => catalog.find([...owner, name].join('.')) !== undefined;
    const reached = starts.flatMap((place) =>
      segment === ANY ? anyEntry(place, isNamed) : named(place, segment, dotted, catalog),
    );
    return follow(withNested(reached, [...owner, segment]), path, depth + 1);
  }

  /** Adds the tables of the same type that lie within these, as a menu's submenus do. */
  function withNested(places: Place[], path: string[]): Place[] {
    const loops = catalog.loops.filter(({ like }) => like === path.join('.'));
    if (loops.length === 0 || places.length === 0) return places;
    // YAML's aliases can make a table hold itself.
    const fresh = places.filter(({ node }) => !seen.has(node));
    for (const { node } of fresh) seen.add(node);
    const within = loops.flatMap(({ at }) =>
      follow(fresh, at.split('.'), path.length).map((place) => ({ ...place, entry: [...place.entry, at] })),
    );
    return [...places, ...withNested(within, path)];
  }

  return follow(withNested([{ node: root, rest: [], entry: [] }], []), segments, 0).map(({ entry }) =>
    JSON.stringify(entry),
  );
}

function anyEntry({ node, rest, entry }: Place, isNamed: (name: string) => boolean): Place[] {
  const [first, ...others] = rest;
  // An entry's own name may have dots, as a host's or a model's does, so it is not split.
  const all = first === undefined ? children(node) : [[first, node] as const];
  return all
    .filter(([name]) => !isNamed(name))
    .map(([name, child]) => ({ node: child, rest: others, entry: [...entry, name] }));
}

function named({ node, rest, entry }: Place, segment: string, dotted: boolean, { reader }: Catalog): Place[] {
  if (rest.length > 0) return rest[0] === segment ? [{ node, rest: rest.slice(1), entry }] : [];
  // Docs often name the keys of a list's items as though the list were one table.
  const tables: unknown[] = Array.isArray(node) && reader === 'reference' ? node : [node];
  return tables.flatMap(children).flatMap(([name, child]) => {
    const [first, ...others] = dotted ? name.split('.') : [name];
    return first === segment ? [{ node: child, rest: others, entry }] : [];
  });
}

function children(node: unknown): [string, unknown][] {
  return node && typeof node === 'object' ? Object.entries(node) : [];
}
