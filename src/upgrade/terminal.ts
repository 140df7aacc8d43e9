import { clip } from '../base/words.js';
import { columns, joinParagraphs, printable, WIDTH, wrapped } from '../report/terminal.js';
import { wordDiff } from '../report/word-diff.js';
import { editsShown, type SectionEdit } from './edits-shown.js';
import { headline, whatWasRead } from './headline.js';
import type { UpgradeResult } from './result.js';
import { type RenderOptions, reviewTables, type Table } from './tables.js';

const EDIT_CHARS = 2500;
const MARKS = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

/** An upgrade in brief, for a person in a hurry. */
export function renderUpgrade(result: UpgradeResult, options: RenderOptions = {}): string {
  const { edits, more } = editsShown(result, EDIT_CHARS, options);
  const tables = reviewTables(result);
  const shown = tables.filter(({ brief }) => options.full || brief > 0);
  const isCut = more > 0 || shown.length < tables.length;
  const isBrief = !options.full && result.config !== undefined;
  const sentences = (lines: string[]): string[] => lines.flatMap((line) => wrapped(printable(line)));
  return joinParagraphs([
    sentences([`${result.watch}: ${result.from} → ${result.to}`, ...headline(result)]),
    ...shown.map((table) => tableLines(table, options)),
    edits.length > 0
      ? ['Edits to the docs, as [-removed-] and {+added+} words:', ...edits.flatMap((edit) => editLines(edit, isBrief))]
      : [],
    sentences([...whatWasRead(result, options), ...(isCut ? ['--full lists what is only counted here.'] : [])]),
  ]);
}

/** A row that is too long goes on in the next line. A quote at its end is cut, unless all is asked for. */
function tableLines({ title, rows, brief }: Table, { full }: RenderOptions): string[] {
  const shown = full ? rows : rows.slice(0, brief);
  const cells = shown.map((row) => row.cells.map((cell) => (typeof cell === 'string' ? cell : cell.name)));
  const lines = columns(cells).flatMap((line, index) => {
    const details = (shown[index]?.details ?? []).flatMap((detail) => wrapped(`    ${printable(detail)}`));
    const isQuote = details.length === 0 && (title.startsWith('Upstream') || line.endsWith('"'));
    const [last = '', ...rest] = (cells[index] ?? []).map(printable).reverse();
    if (line.length <= WIDTH || (isQuote && !full && line.length - last.length < WIDTH - 40))
      return [clip(line, WIDTH), ...details];
    const start = `  ${rest.reverse().join('  ')}`;
    const parts = rest.length > 1 && last ? [start, `    ${last}`] : [`${start}  ${last}`.trimEnd()];
    return [...parts.flatMap(wrapped), ...details];
  });
  const more = rows.length - shown.length;
  return [`${title}:`, ...lines, ...(more > 0 ? [`  and ${more} more; --full lists them`] : [])];
}

function editLines({ page, heading, before, after }: SectionEdit, isBrief: boolean): string[] {
  const words = wordDiff(before, after).map(({ change, text }) => MARKS[change].join(text));
  const [place, diff] = [printable(heading ? `${page}, ${heading}` : page), printable(words.join(' '))];
  if (!isBrief) return [...wrapped(`  ${place}`), ...wrapped(`    ${diff}`)];
  const start = Math.max(0, diff.search(/\[-|\{\+/) - 40);
  return [clip(`  ${clip(place, 50)}: ${start > 0 ? '…' : ''}${diff.slice(start)}`, WIDTH)];
}
