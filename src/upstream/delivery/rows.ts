import { addTo, phrasesIn, squeezed, type Tally } from './tally.js';

/** What the rows of one file's patch come to. */
export interface Rows {
  lines: Tally;
  /** The unchanged lines next to the changed ones. */
  context: Set<string>;
}

const SIGNS = [
  ['+', 1],
  ['-', -1],
] as const;

export function parseRows(rows: string[]): Rows {
  const file: Rows = { lines: new Map(), context: new Set() };
  for (const row of rows) {
    const line = squeezed(row.slice(1));
    if (line && row[0] === ' ') file.context.add(line);
    else if (line && (row[0] === '+' || row[0] === '-')) addTo(file.lines, line, row[0] === '+' ? 1 : -1);
  }
  if (file.lines.size > 0) return file;
  // A change of order or indentation alone shows in which line follows which.
  for (const [sign, times] of SIGNS) {
    const side = rows.filter((row) => row[0] === ' ' || row[0] === sign).map((row) => row.slice(1));
    for (const [index, line] of side.entries()) addTo(file.lines, `${side[index - 1]}\n${line}`, times);
  }
  return file;
}

export function parsePhrases(rows: string[]): Tally {
  const phrases: Tally = new Map();
  let run: string[] = [];
  for (const row of [...rows, ' ']) {
    if (row[0] === '+' || row[0] === '-') run.push(row);
    else if (run.length > 0) {
      for (const [sign, times] of SIGNS) {
        const side = run.filter((each) => each[0] === sign).map((each) => each.slice(1));
        for (const phrase of phrasesIn(side.join('\n'))) addTo(phrases, phrase, times);
      }
      run = [];
    }
  }
  return phrases;
}
