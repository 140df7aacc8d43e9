import { printable } from './printable.js';

/** A longer cell runs over, so that it does not push every other row off the screen. */
const WIDEST = 64;

/** Rows of a terminal table, indented, with their cells made printable and lined up. */
export function columns(rows: string[][]): string[] {
  const cells = rows.map((row) => row.map(printable));
  const widths = cells.reduce<number[]>(
    (most, row) => row.map((cell, index) => Math.max(cell.length > WIDEST ? 0 : cell.length, most[index] ?? 0)),
    [],
  );
  return cells.map((row) => `  ${row.map((cell, index) => cell.padEnd(widths[index] ?? 0)).join('  ')}`.trimEnd());
}
