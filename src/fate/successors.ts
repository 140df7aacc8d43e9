import { groupBy } from '../base/lists.js';
import { folded, isCompound } from '../code/names.js';
import { scopeOf } from '../settings/setting.js';
import type { NoteLine } from '../upstream/notes/notes.js';
import type { Difference } from './fate.js';
import { Names, nameOf } from './spellings.js';
import { fromNotes } from './witnesses/notes.js';

/** A sentence, an arrow or a row of a table that leads from one name to another. */
const LEADS_ON = /renam|replac|supersed|instead|favou?r|\b(use|now|moved|becomes?)\b|→|[-=]>|^\|/i;

/**
 * Names the successor of a setting that is going, where no message does. It is the one new setting that shares a line of
 * the notes with it, that the same line declares but for the name, or that has the same name in another table.
 */
export function withSuccessors(rows: Difference[], notes: NoteLine[], project: string): Difference[] {
  const isGoing = ({ change }: Difference): boolean => ['removed', 'ignored', 'deprecated'].includes(change);
  const all = rows.filter((row) => !row.doubt && (isGoing(row) || row.change === 'added'));
  if (!all.some((row) => isGoing(row) && !row.replacedBy)) return rows;
  const names = all.map(({ key }) => nameOf(key));
  const named = fromNotes(new Names(names, project), notes);
  const links = all.flatMap((row, index) => {
    const lines = (named[index] ?? []).map(({ quote }) => quote).filter((quote) => LEADS_ON.test(quote));
    return [...new Set([...lines, ...(row.change === 'deprecated' ? [] : marksOf(row))])].map((link) => ({
      row,
      link,
    }));
  });
  const successors = new Map<Difference, string>();
  for (const linked of groupBy(links, ({ link }) => link).values()) {
    const [old, now] = [linked.find(({ row }) => isGoing(row)), linked.find(({ row }) => !isGoing(row))];
    if (old && now && linked.length === 2 && old.row.key !== now.row.key) successors.set(old.row, now.row.key);
  }
  return rows.map((row) =>
    successors.has(row) && !row.replacedBy ? { ...row, replacedBy: successors.get(row) } : row,
  );
}

/** What a declaration keeps when its setting is renamed, or moves to another table. */
function marksOf({ key, setting }: Difference): string[] {
  const name = key.replace(/^-+/, '').split('.').at(-1) ?? '';
  const quote = setting?.citation.quote ?? '';
  const rest = quote.replace(new RegExp(`["']-*${name.replace(/\W/g, '.')}\\b`), '');
  const isOwnWord = (word: string): boolean => isCompound(word) && folded(name).includes(folded(word));
  const marks = [
    rest !== quote && rest.match(/\w+/g)?.some(isOwnWord) && rest.replace(/\s+/g, ''),
    isCompound(name) && key.includes('.') && name,
  ];
  return marks.flatMap((mark) => (mark ? `${setting && scopeOf(setting)} ${mark}` : []));
}
