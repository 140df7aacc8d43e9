import { unescape as percentDecoded } from 'node:querystring';
import { groupBy } from '../../base/lists.js';
import { cached } from '../../base/once.js';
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

export function rowsOf(sections: Section[], rowsIn = ({ rows }: Table): Row[] => rows): FoundRow[] {
  return sections.flatMap((section) =>
    section.blocks.flatMap((table) =>
      table.kind === 'table' ? rowsIn(table).map((row) => ({ section, table, row })) : [],
    ),
  );
}

const nameOf = ({ cells }: Row): string => cells[0]?.text ?? '';

/** Each claim on a long table looks for its own row. */
const rowsByName = cached(({ rows }: Table) => groupBy(rows, (row) => bareName(nameOf(row)).toLowerCase()));

/** The rows whose first cell is `typed`. */
export function findRows(sections: Section[], typed: string): FoundRow[] {
  const name = bareName(plainText(typed)).toLowerCase();
  const alike = rowsOf(sections, (table) => rowsByName(table).get(name) ?? []);
  return named(alike, typed, ({ row }) => nameOf(row));
}

/** The text of the row's cell under the header `typed`. */
export function findCell({ table, row }: FoundRow, typed: string): string | undefined {
  const [column] = named([...table.headers.entries()], typed, ([, header]) => header);
  return column && row.cells[column[0]]?.text;
}
