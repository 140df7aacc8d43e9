import type { Problem } from '../base/errors.js';

/** Upstream text on one line. It cannot control a terminal, reverse the text's direction or command a CI runner. */
export function printable(text: string): string {
  return text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, '\ufffd')
    .replaceAll('##[', '## [')
    .replace(/^( ?):(?=:[a-z-]+(?: |::|$))/i, '$1: ');
}

/** A longer cell runs over, so that it does not push every other row off the screen. */
const WIDEST = 64;
/** The longest line that an answer has. */
export const WIDTH = 160;

/** Rows of a terminal table, indented, with their cells made printable and lined up. */
export function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells.reduce<number[]>(
    (most, row) => row.map((cell, index) => Math.max(cell.length > WIDEST ? 0 : cell.length, most[index] ?? 0)),
    [],
  );
  return cells.map((row) => `  ${row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ')}`.trimEnd());
}

/** Breaks a line at spaces. Each further line is indented, so that upstream's text never starts one. */
export function wrapped(line: string): string[] {
  if (line.length <= WIDTH) return [line];
  const indent = `${/^ */.exec(line)?.[0]}  `;
  const pieces =
    line
      .trim()
      .match(new RegExp(`\\S(.{0,${WIDTH - indent.length - 2}}(?= |$)|.{${WIDTH - indent.length - 2}})`, 'gu')) ?? [];
  return pieces.map((piece, index) => (index > 0 ? indent + printable(piece) : indent.slice(2) + piece));
}

/** Lines for a terminal, with a blank one between paragraphs. A paragraph with no lines is left out. */
export function joinParagraphs(paragraphs: string[][]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

/** The lines that tell a terminal what could not be read. There are none if everything could be. */
export function problemLines(problems: Problem[], most = problems.length): string[] {
  if (problems.length === 0) return [];
  return [
    'Could not be read:',
    ...problems.slice(0, most).map(({ source, message }) => `  ${source}: ${printable(message)}`),
    ...(problems.length > most ? [`  and ${problems.length - most} more; --json lists them all`] : []),
  ];
}

export type AnnotationLevel = 'notice' | 'warning' | 'error';

/** The workflow command that makes GitHub Actions show a message. `properties` may hold its file, line and title. */
export function annotation(level: AnnotationLevel, properties: Record<string, string>, message: string): string {
  const listed = Object.entries(properties).map(
    ([name, value]) => `${name}=${value.replace(/[%:,\r\n]/g, encodeURIComponent)}`,
  );
  return `::${level} ${listed.join(',')}::${printable(message).replaceAll('%', '%25')}`;
}
