import { count } from '../base/words.js';
import { blocks, bullets, code, link, table, text } from '../report/markdown.js';
import { markdownWordDiff } from '../report/word-diff.js';
import { editsShown } from './edits-shown.js';
import { headline, whatWasRead } from './headline.js';
import type { UpgradeResult } from './result.js';
import { type RenderOptions, type ReviewCell, type ReviewTable, reviewTables } from './tables.js';

/** With links and markup, these keep a large review within the 1 MiB of a step summary. */
const EDIT_CHARS = 300_000;
const MOST_ROWS = 300;

/** An upgrade as a page. What a reader in a hurry can skip is folded away. */
export function upgradeMarkdown(result: UpgradeResult, options: RenderOptions = {}): string {
  const { edits, more } = editsShown(result.pages, EDIT_CHARS, options);
  const diffs = edits.flatMap(({ page, heading, url, before, after }) => [
    `${link(code(page), url)}${heading ? `, ${text(heading)}` : ''}`,
    markdownWordDiff(before, after),
  ]);
  const read = whatWasRead(result);
  return blocks(
    `# ${text(`${result.watch}: ${result.from} → ${result.to}`)}`,
    bullets(headline(result).map(text)),
    ...reviewTables(result).map((each) => tableMarkdown(each, options)),
    edits.length > 0 && blocks('## Edits to the docs', folded(count(edits.length, 'section'), blocks(...diffs))),
    more > 0 && `\`--full\` shows ${count(more, 'more edited section')}.`,
    read.length > 0 && blocks('## What was read', bullets(read.map(text))),
  );
}

function tableMarkdown({ title, header, rows, brief }: ReviewTable, { full }: RenderOptions): string {
  const shown = (full || !brief ? rows : rows.slice(0, MOST_ROWS)).map((row) => row.map(cellMarkdown));
  const body = blocks(
    header.length > 1 ? table(header.map(text), shown) : bullets(shown.flat()),
    shown.length < rows.length && `And ${rows.length - shown.length} more; \`--full\` lists them.`,
  );
  return blocks(`## ${title}`, brief && rows.length > brief ? folded(count(rows.length, 'row'), body) : body);
}

function cellMarkdown(cell: ReviewCell): string {
  return typeof cell === 'string' ? text(cell) : link(code(cell.name), cell.url);
}

function folded(summary: string, body: string): string {
  return blocks(`<details><summary>${summary}</summary>`, body, '</details>');
}
