import { count } from '../base/words.js';
import { blocks, bullets, code, link, table, text } from '../report/markdown.js';
import { markdownWordDiff } from '../report/word-diff.js';
import { editsShown } from './edits-shown.js';
import { headline, whatWasRead } from './headline.js';
import type { UpgradeResult } from './result.js';
import { type Cell, type RenderOptions, type Row, reviewTables, type Table } from './tables.js';

/** A comment on GitHub holds 65,536 characters. */
const COMMENT_CHARS = 60_000;
const MOST_ROWS = 128;

/** An upgrade as a page. What a reader in a hurry can skip is folded away, and lists are cut until the page fits. */
export function upgradeMarkdown(result: UpgradeResult, { full }: RenderOptions = {}): string {
  const tables = reviewTables(result);
  if (full) return page(result, tables, Number.POSITIVE_INFINITY, { full });
  const brief = tables.filter(
    (each) => each.brief > 0 || !/^(Docs pages|Settings added|Old settings)/.test(each.title),
  );
  for (let rows = MOST_ROWS; ; rows = Math.floor(rows / 2)) {
    const written = page(result, brief, rows, {});
    if (written.length <= COMMENT_CHARS || rows === 0) return written;
  }
}

function page(result: UpgradeResult, tables: Table[], rows: number, options: RenderOptions): string {
  const { edits, more } = editsShown(result, rows * 200, options);
  const diffs = edits.flatMap(({ page: path, heading, url, before, after }) => [
    `${link(code(path), url)}${heading ? `, ${text(heading)}` : ''}`,
    markdownWordDiff(before, after),
  ]);
  const read = whatWasRead(result, options).slice(0, rows + 5);
  return blocks(
    `# ${text(`${result.watch}: ${result.from} → ${result.to}`)}`,
    bullets(headline(result).map(text)),
    ...tables.map((each) => tableMarkdown(each, rows)),
    edits.length > 0 && blocks('## Edits to the docs', folded(count(edits.length, 'section'), blocks(...diffs))),
    more > 0 && `\`--full\` shows ${count(more, 'more edited section')}.`,
    read.length > 0 && blocks('## What was read', bullets(read.map(text))),
  );
}

/** Each row is a bullet with its details below it, unless all rows are short enough for a table. */
function tableMarkdown({ title, header, rows, brief }: Table, most: number): string {
  const shown = rows.slice(0, most);
  const isTable = header.length > 1 && shown.length > 0 && shown.every(({ details = [] }) => details.length === 0);
  const cells = shown.map((row) => row.cells.map(cellMarkdown));
  const body = blocks(
    isTable ? table(header.map(text), cells) : shown.map(bullet).join('\n'),
    shown.length < rows.length && `And ${rows.length - shown.length} more; \`--full\` lists them.`,
  );
  const isFolded = rows.length > brief && !rows[0]?.details?.length;
  return blocks(`## ${text(title)}`, isFolded ? folded(count(rows.length, 'row'), body) : body);
}

function bullet({ cells, details = [] }: Row): string {
  const [first = '', second, ...rest] = cells.map(cellMarkdown);
  const below = [...rest.filter(Boolean), ...details.map(text)];
  return [`- ${first}${second ? `: ${second}` : ''}`, ...below.map((line) => `  - ${line}`)].join('\n');
}

function cellMarkdown(cell: Cell): string {
  return typeof cell === 'string' ? text(cell) : link(code(cell.name), cell.url);
}

export function folded(label: string, body: string): string {
  return blocks(`<details><summary>${label}</summary>`, body, '</details>');
}
