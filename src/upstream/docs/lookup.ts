import { unescape as percentDecoded } from 'node:querystring';
import { plainText } from '../../base/text-search.js';
import {
  bareName,
  entriesIn,
  type Page,
  type Row,
  type Section,
  slugOf,
  type Table,
} from '../../formats/markup/page.js';

export interface FoundRow {
  section: Section;
  table: Table;
  row: Row;
}

/** The items that bear the name, in the typed case if there are any, and otherwise in any case. */
function named<T>(items: T[], typed: string, nameOf: (item: T) => string): T[] {
  const name = bareName(plainText(typed));
  if (!name) return items.filter((item) => nameOf(item) === typed);
  const alike = items.filter((item) => bareName(nameOf(item)).toLowerCase() === name.toLowerCase());
  const exact = alike.filter((item) => bareName(nameOf(item)) === name);
  return exact.length > 0 ? exact : alike;
}

/** The sections that an anchor or heading names, each followed by its subsections, or the entry of a definition list. */
export function findSections({ sections }: Page, typed: string): Section[] {
  const name = typed.replace(/^#+\s*/, '');
  const anchors = [name, percentDecoded(name)];
  const entries = entriesIn(sections, (entry) => entry.anchors.some((anchor) => anchors.includes(anchor)));
  if (entries.length > 0 && !sections.some(({ anchor }) => anchor === name)) return entries;
  const ways = [
    () => sections.filter(({ anchor }) => anchor !== undefined && anchors.includes(anchor)),
    () => named(sections, name, ({ heading }) => heading),
    () => sections.filter(({ aliases }) => aliases.some((alias) => anchors.includes(alias))),
    // A theme that makes its anchors in the browser has none in its HTML.
    () => sections.filter(({ anchor, heading }) => anchor === undefined && slugOf(heading) === name),
  ];
  const heads = new Set(ways.reduce((found: Section[], way) => (found.length > 0 ? found : way()), []));
  if (heads.size === 0) return entriesIn(sections, ({ terms }) => named(terms, name, (term) => term).length > 0);
  let within: number | undefined;
  return sections.filter((section) => {
    if (within !== undefined && (section.level <= within || within === 0)) within = undefined;
    if (heads.has(section)) within ??= section.level;
    return within !== undefined;
  });
}

export function rowsOf(sections: Section[], isWanted: (row: Row) => boolean = () => true): FoundRow[] {
  return sections.flatMap((section) =>
    section.blocks.flatMap((table) =>
      table.kind === 'table' ? table.rows.filter(isWanted).map((row) => ({ section, table, row })) : [],
    ),
  );
}

/** The rows whose first cell is `typed`. */
export function findRows(sections: Section[], typed: string): FoundRow[] {
  // Each claim on a long table asks this, so rows that lack the name's longest word are passed over cheaply.
  const [word = ''] = (plainText(typed).match(/\w+/g) ?? []).sort((a, b) => b.length - a.length);
  const mayBe = new RegExp(word, 'i');
  const likely = rowsOf(sections, ({ cells }) => mayBe.test(cells[0]?.text ?? ''));
  return named(likely, typed, ({ row }) => row.cells[0]?.text ?? '');
}

/** The text of the row's cell under the header `typed`. */
export function findCell({ table, row }: FoundRow, typed: string): string | undefined {
  const [column] = named([...table.headers.entries()], typed, ([, header]) => header);
  return column && row.cells[column[0]]?.text;
}
