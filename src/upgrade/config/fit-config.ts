import { childrenOf, isTable } from '../../formats/data/entries.js';
import type { Catalog } from '../../settings/catalog.js';
import { type ConfigDocument, type ConfigPart, partAt } from './part.js';
import { Usage } from './usage.js';

/** How deep the settings may lie. `[tool.widget]` is two deep, and a subchart's values in a HelmRelease are three. */
const DEEPEST_ROOT = 3;

/**
 * The parts of the user's files that configure this program: of each document, the whole, the containers and data of
 * a manifest, or one table inside. `names` are what the program may be called there.
 */
export function fitConfig(documents: ConfigDocument[], catalog: Catalog, names: string[]): ConfigPart[] {
  const matched = (...parts: ConfigPart[]): number => new Usage(parts, catalog).matched;
  const spelt = (part: ConfigPart): ConfigPart => withKeysOfVariables(part, catalog, names);
  const isNamed = (text = ''): boolean => names.some((name) => `-${wordsOf(text)}-`.includes(`-${wordsOf(name)}-`));

  const parts = documents.flatMap((document) => {
    const [whole, inner] = [spelt(document.whole), document.inner.map(spelt)];
    const isManifest = inner.some(({ label }) => label) || whole.label !== undefined;
    if (inner.length > 0 && matched(...inner) + Number(isManifest) > matched(whole)) return inner;
    return whole.at ? whole : (tableIn(whole, catalog, isNamed) ?? whole);
  });
  // A manifest also describes databases, proxies and the like, whose keys say nothing about this program.
  const hasItsContainer = parts.some(({ isContainer, label }) => isContainer && isNamed(label));
  const its = parts.filter((part) => {
    if (part.label === undefined) return true;
    return isNamed(part.label) || (!(part.isContainer && hasItsContainer) && matched(part) > 0);
  });
  return its.length > 0 ? its : parts;
}

/** Many programs take any key as a variable that starts with their name: `net.wait` as `WIDGET_NET_WAIT`. */
function withKeysOfVariables(part: ConfigPart, catalog: Catalog, names: string[]): ConfigPart {
  const isKnown = (name: string): boolean => new Usage([{ ...part, root: { [name]: true } }], catalog).matched > 0;
  const typedAs = new Map(
    Object.keys(part.root).map((typed) => {
      const prefix = names
        .map((name) => `${wordsOf(name).replaceAll('-', '_')}_`.toUpperCase())
        .find((each) => typed.startsWith(each));
      if (!prefix || isKnown(typed)) return [typed, typed];
      const rest = typed.slice(prefix.length).replace(/^_/, '').toLowerCase();
      return [
        [rest.replaceAll('__', '.'), rest.replace('_', '.'), rest.replaceAll('_', '.')].find(isKnown) ?? typed,
        typed,
      ];
    }),
  );
  const root = Object.fromEntries([...typedAs].map(([name, typed]) => [name, part.root[typed]]));
  return {
    ...part,
    root,
    lineOf: ([first = '', ...rest]) => part.lineOf([typedAs.get(String(first)) ?? first, ...rest]),
  };
}

/** The table of a larger file that has more of the program's keys than its top has. */
function tableIn(whole: ConfigPart, catalog: Catalog, isNamed: (text?: string) => boolean): ConfigPart | undefined {
  const top = new Usage([whole], catalog);
  const candidates = tablesBelow(whole, [], catalog).flatMap((part) => {
    const { matched, unknown } = new Usage([part], catalog);
    const hasName = isNamed(part.at?.at(-1));
    // A single key may fit by chance, so it counts only under `tool`, or if the file has no other key.
    const isLikely = matched > unknown.length && (matched > 1 || top.unknown.length === 1 || part.at?.[0] === 'tool');
    const fits = hasName ? matched >= top.matched : isLikely && matched > top.matched;
    return fits ? { part, hasName, matched } : [];
  });
  return candidates.sort((a, b) => +b.hasName - +a.hasName || b.matched - a.matched)[0]?.part;
}

function tablesBelow(part: ConfigPart, path: string[], catalog: Catalog): ConfigPart[] {
  if (path.length === DEEPEST_ROOT) return [];
  return childrenOf(part.root).flatMap(([name, child]) => {
    if (!isTable(child) || (path.length === 0 && catalog.has(name))) return [];
    const table = { ...partAt(part, [name], child), at: [...path, name] };
    return [table, ...tablesBelow(table, table.at, catalog)];
  });
}

function wordsOf(text: string): string {
  return text.toLowerCase().replace(/[^a-z\d]+/g, '-');
}
