import { atLine } from '../written-html.js';
import type { BlockReader, Document } from './document.js';
import { dedented, type Line, lineOf, written } from './lines.js';

export interface Cell {
  lines: Line[];
  rows?: number;
  columns?: number;
}

const GRID_BORDER = /^\+[-=][-=+]*\+$/;
const SIMPLE_BORDER = /^=+(?: +=+)+$/;
const WIDE =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/u;

export async function writeTable(rows: Cell[][], headerRows: number, document: Document): Promise<void> {
  document.write('<table><thead>');
  for (const [index, cells] of rows.entries()) {
    if (index === headerRows) document.write('</thead><tbody>');
    const line = cells[0]?.lines[0]?.number;
    document.write(`<tr ${line ? atLine(line) : ''}>`);
    for (const { lines, rows = 1, columns = 1 } of cells) {
      await document.read(lines, 'td', rows * columns > 1 ? `rowspan="${rows}" colspan="${columns}"` : '');
    }
    document.write('</tr>');
  }
  document.write('</table>');
}

/** A line as it looks in a fixed font, where an East Asian character takes two columns. */
interface Drawn {
  columns: string | string[];
  number: number;
}

function drawn(line: Line): Drawn {
  const text = written(line);
  const columns = /[^ -~]/.test(text) ? [...text].flatMap((each) => (WIDE.test(each) ? [each, ''] : each)) : text;
  return { columns, number: line.number };
}

function cut(lines: Drawn[], left: number, right?: number): Line[] {
  return dedented(lines.map(({ columns, number }) => lineOf([...columns.slice(left, right)].join(''), number)));
}

export const readGridTable: BlockReader = async (first, cursor, document) => {
  if (!GRID_BORDER.test(first.text) || !cursor.peek(1)?.text.startsWith('|')) return false;
  const lines = cursor.takeWhile(({ text }) => /^[+|]/.test(text));
  const grid = lines.map(drawn);
  const corners = lines.flatMap(({ text }) => (GRID_BORDER.test(text) ? [...text.matchAll(/\+/g)] : []));
  // `xs` and `ys` are the places of the borders between columns and between rows.
  const xs = [...new Set(corners.map(({ index }) => index))].sort((a, b) => a - b);
  const at = (y = -1, x = -1): string => grid[y]?.columns[x] ?? '';
  const isEdge = (y?: number, x = -1): boolean => at(y, x) === '+' && /[-=]/.test(at(y, x + 1));
  const ys = [...lines.keys()].filter((y) => xs.some((x) => isEdge(y, x)));
  // The row up to which each column is taken by a cell that started further up.
  const taken: number[] = [];
  const rows = ys.slice(0, -1).map((top, row) => {
    const cells: Cell[] = [];
    for (let left = 0, right = 1; right < xs.length; left = right++) {
      if ((taken[left] ?? 0) > row) continue;
      while (right < xs.length - 1 && !/[|+]/.test(at(top + 1, xs[right]))) right++;
      let bottom = row + 1;
      while (bottom < ys.length - 1 && !isEdge(ys[bottom], xs[left])) bottom++;
      for (let column = left; column < right; column++) taken[column] = bottom;
      const within = cut(grid.slice(top + 1, ys[bottom]), (xs[left] ?? 0) + 1, xs[right]);
      cells.push({ lines: within, rows: bottom - row, columns: right - left });
    }
    return cells;
  });
  const headerRows = ys.findIndex((y) => at(y, 1) === '=');
  await writeTable(rows, Math.max(0, headerRows), document);
  return true;
};

export const readSimpleTable: BlockReader = async (first, cursor, document) => {
  if (!SIMPLE_BORDER.test(first.text)) return false;
  const starts = [...first.text.matchAll(/=+/g)].map(({ index }) => index);
  const rows: Drawn[][] = [];
  let headerRows = 0;
  cursor.take(1);
  for (let [line] = cursor.take(1); line; [line] = cursor.take(1)) {
    if (SIMPLE_BORDER.test(line.text)) {
      if (headerRows > 0 || !cursor.peek()?.text) break;
      headerRows = rows.length;
    } else if (!/^-{2}[- ]*$/.test(line.text)) {
      // A line with nothing in the first column goes on with the row above.
      const isNew = line.text !== '' && line.indent < (starts[1] ?? 0);
      if (isNew || rows.length === 0) rows.push([]);
      rows.at(-1)?.push(drawn(line));
    }
  }
  await writeTable(
    rows.map((lines) => simpleCells(lines, starts)),
    headerRows,
    document,
  );
  return true;
};

/** Text that runs through the gap between two columns spans both. */
function simpleCells(lines: Drawn[], starts: number[]): Cell[] {
  const isGap = (start: number): boolean => lines.every(({ columns }) => (columns[start - 1] ?? ' ') === ' ');
  const firsts = [...starts.entries()].filter(([, start]) => isGap(start));
  return firsts.map(([column, start], index) => {
    const [next = starts.length, end] = firsts[index + 1] ?? [];
    return { lines: cut(lines, start, end), columns: next - column };
  });
}

/** The rows of a `csv-table`. A quoted cell may hold the delimiter, line breaks and doubled quotes. */
export function csvRows(text: string, delimiter: string, firstLine: number): Cell[][] {
  const sign = `\\u{${delimiter.codePointAt(0)?.toString(16)}}`;
  const rows: Cell[][] = [[]];
  let number = firstLine;
  const pattern = new RegExp(String.raw` *(?:"((?:[^"]|"")*)" *|([^${sign}\n]*))(${sign}|\n|$)`, 'guy');
  for (const [whole, quoted, bare = '', end] of text.trim().matchAll(pattern)) {
    const lines = (quoted?.replaceAll('""', '"') ?? bare).split('\n');
    rows.at(-1)?.push({ lines: lines.map((line) => lineOf(line.trim(), number)) });
    number += whole.split('\n').length - 1;
    if (end === '') break;
    if (end === '\n') rows.push([]);
  }
  return rows;
}
