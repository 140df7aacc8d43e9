import { printable } from './terminal.js';

const INVISIBLE = '\u2060';

/** Text that stays text in Markdown: no markup, and on GitHub no mention, issue reference or link. */
export function text(raw: string): string {
  return printable(raw)
    .replace(/[\\`*[\]~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu, '\\$&')
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;')
    .replaceAll('>', '&gt;')
    .replace(/@(?=\w)|#(?=\d)|\bGH-(?=\d)|:(?=\/\/)|\bwww(?=\.)/gi, `$&${INVISIBLE}`)
    .replace(/^( ?)([#+=-])/, '$1\\$2');
}

/** A code span, which shows its text exactly and pings nobody. */
export function code(raw: string): string {
  // A comment's opening is broken even here, so that quoted text cannot pass for the marker of an issue or block.
  const content = printable(raw).trim().replaceAll('<!--', `<${INVISIBLE}!--`);
  if (!content) return '(empty)';
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${content} ${fence}` : `${fence}${content}${fence}`;
}

/**
 * A link whose label is already Markdown. It goes through GitHub's redirect, so that no backlink appears on the issue.
 */
export function link(label: string, url: string | undefined): string {
  if (!url || !/^(https?|file):/i.test(url)) return label;
  const quiet = url.replace(
    /^https:\/\/github\.com(?=\/[^/]+\/[^/]+\/(issues|pull|commit)\/)/,
    'https://redirect.github.com',
  );
  const encoded = quiet
    .replace(/[\s\p{Cc}<>|\\"`]/gu, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return `[${label}](${encoded})`;
}

/** A table of cells that are already Markdown. */
export function table(header: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [line(header), line(header.map(() => '---')), ...rows.map(line)].join('\n');
}

/** Joins the blocks that are there into a document. */
export function blocks(...parts: (string | false | undefined)[]): string {
  return `${parts
    .filter((part) => typeof part === 'string' && part !== '')
    .map((part) => String(part).trimEnd())
    .join('\n\n')}\n`;
}

export function bullets(items: string[]): string {
  return items.map((item) => `- ${item}`).join('\n');
}
