import { count } from '../base/words.js';
import { columns } from '../report/columns.js';
import { joinParagraphs } from '../report/paragraphs.js';
import { printable } from '../report/printable.js';
import { wordDiff } from '../report/word-diff.js';
import { editsShown, type SectionEdit } from './edits-shown.js';
import { headline, whatWasRead } from './headline.js';
import type { UpgradeResult } from './result.js';
import { type RenderOptions, type ReviewTable, reviewTables } from './tables.js';

const EDIT_CHARS = 2500;
const MARKS = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

/** An upgrade in brief, for a person in a hurry. */
export function renderUpgrade(result: UpgradeResult, options: RenderOptions = {}): string {
  const { edits, more } = editsShown(result.pages, EDIT_CHARS, options);
  const paragraphs = [
    [`${result.watch}: ${result.from} → ${result.to}`, ...headline(result)].map(printable),
    ...reviewTables(result).map((table) => tableLines(table, options)),
    edits.length > 0 ? ['Edits, as [-removed-] and {+added+} words:', ...edits.flatMap(editLines)] : [],
    more > 0 ? [`--full shows ${count(more, 'more edited section')}.`] : [],
    whatWasRead(result).map(printable),
  ];
  return joinParagraphs(paragraphs);
}

function tableLines({ title, rows, brief }: ReviewTable, { full }: RenderOptions): string[] {
  const shown = full ? rows : rows.slice(0, brief);
  return [
    `${title}:`,
    ...columns(shown.map((row) => row.map((cell) => (typeof cell === 'string' ? cell : cell.name)))),
    ...(shown.length < rows.length ? [`  and ${rows.length - shown.length} more; --full lists them`] : []),
  ];
}

function editLines({ page, heading, before, after }: SectionEdit): string[] {
  const words = wordDiff(before, after).map(({ change, text }) => MARKS[change].join(text));
  return [`  ${printable(heading ? `${page}, ${heading}` : page)}`, `    ${printable(words.join(' '))}`];
}
