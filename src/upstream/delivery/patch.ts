import { once } from '../../base/once.js';
import { addTo, phrasesIn, squeezed, type Tally } from './tally.js';

interface Rows {
  lines: Tally;
  /** The unchanged lines next to the changed ones. */
  context: Set<string>;
}

/** What a change does to its files. Most of a large one is never compared, so each file is parsed when it is asked for. */
export class Patch {
  readonly #sections: Map<string, string>;
  readonly #rows = new Map<string, Rows>();
  readonly #phrases = new Map<string, Tally>();

  /** `text` is what git prints. */
  constructor(text: string) {
    const sections = text.split('\ndiff --git ').slice(1);
    // A piece of a string keeps all of it in memory, unless it is copied.
    this.#sections = structuredClone(new Map(sections.map((section) => [pathOf(section), rowsOf(section)])));
  }

  has(path: string): boolean {
    return this.#sections.has(path);
  }

  /** The lines of these files together, wherever each one stands. */
  lines(paths: string[]): Tally {
    return merged(paths.flatMap((path) => this.#parsed(this.#rows, path, parseRows)?.lines ?? []));
  }

  readonly allLines = once((): Tally => this.lines([...this.#sections.keys()]));

  readonly allPhrases = once((): Tally => this.phrases([...this.#sections.keys()]));

  phrases(paths: string[]): Tally {
    return merged(paths.flatMap((path) => this.#parsed(this.#phrases, path, parsePhrases) ?? []));
  }

  context(path: string): Set<string> {
    return this.#parsed(this.#rows, path, parseRows)?.context ?? new Set();
  }

  /** Whether `other` changes these files at the same places, and not merely in the same words. */
  samePlace(other: Patch, paths: string[]): boolean {
    const kept = paths.flatMap((path) => [...this.context(path)].map((line) => other.context(path).has(line)));
    return kept.filter(Boolean).length * 2 >= kept.length;
  }

  #parsed<T>(kept: Map<string, T>, path: string, parse: (rows: string[]) => T): T | undefined {
    const section = this.#sections.get(path);
    if (section !== undefined && !kept.has(path)) kept.set(path, parse(section.split('\n')));
    return kept.get(path);
  }
}

function merged(tallies: Tally[]): Tally {
  if (tallies[0] && tallies.length === 1) return tallies[0];
  const all: Tally = new Map();
  for (const tally of tallies) for (const [text, times] of tally) addTo(all, text, times);
  return all;
}

function pathOf(section: string): string {
  return /^"?a\/([^\n]*?)"? "?b\/\1"?\n/.exec(section)?.[1] ?? '';
}

function rowsOf(section: string): string {
  const start = section.indexOf('\n@@');
  if (start >= 0 && !section.includes('\0')) return section.slice(start);
  // A binary file has no lines, so its blob ids stand in for them.
  const [, before = '', after = ''] = /^index (\w+)\.\.(\w+)/m.exec(section) ?? [];
  return `-${before}\n+${after}`;
}

const SIGNS = [
  ['+', 1],
  ['-', -1],
] as const;

function parseRows(rows: string[]): Rows {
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

function parsePhrases(rows: string[]): Tally {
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
