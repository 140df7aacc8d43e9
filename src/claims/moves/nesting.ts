import { sortedJson } from '../../base/digest.js';
import { childrenOf, entriesAt, isTable } from '../../formats/data/entries.js';

/**
 * The dotted keys that a key of a data file may have become by a change in its nesting: the same path at another
 * depth, or the same name in a table that was renamed as a whole.
 */
export function renestedKeys(key: string, before: unknown, after: unknown): string[] {
  const [old] = entriesAt(before, key);
  const name = old?.path.at(-1);
  if (!old || name === undefined) return [];
  const siblingsOf = (table: unknown): string[] =>
    childrenOf(table)
      .map(([each]) => each)
      .sort();
  const parent = old.path.slice(0, -1).join('.');
  const siblings = siblingsOf(entriesAt(before, parent)[0]?.data);
  const isParentGone = siblings.length > 1 && entriesAt(after, parent).length === 0;

  const search = (table: unknown, path: string[]): string[] =>
    childrenOf(table).flatMap(([each, child]) => {
      if (isTable(child)) return search(child, [...path, each]);
      if (each !== name) return [];
      const dotted = [...path, each].join('.');
      const isSamePath = `.${dotted}`.endsWith(`.${key}`) || key.endsWith(`.${dotted}`);
      const isSameTable = isParentGone && sortedJson(siblingsOf(table)) === sortedJson(siblings);
      return (isSamePath || isSameTable) && entriesAt(before, dotted).length === 0 ? dotted : [];
    });
  return search(after, []);
}
