import { parsePhrases, parseRows, type Rows } from './rows.js';
import { merged, type Tally } from './tally.js';

const SECTION = '\ndiff --git ';

/** What has been parsed of a patch. It takes many times the memory of the bytes. */
interface Parsed {
  rows: Map<string, Rows>;
  phrases: Map<string, Tally>;
  allLines?: Tally;
  allPhrases?: Tally;
}

/** What a change does to its files. Most of a large one is never compared, so each file is parsed when it is asked for. */
export class Patch {
  readonly #sections = new Map<string, Buffer>();
  #parsed?: Parsed;
  #isInUse = false;

  /** `output` is what git prints. */
  constructor(output: Buffer) {
    for (let start = output.indexOf(SECTION); start >= 0; ) {
      const end = output.indexOf(SECTION, start + 1);
      const section = output.subarray(start + SECTION.length, end < 0 ? undefined : end);
      this.#sections.set(pathOf(section), rowsOf(section));
      start = end;
    }
  }

  /** Forgets what was parsed, unless it was used since the last call. */
  age(): void {
    if (!this.#isInUse) this.#parsed = undefined;
    this.#isInUse = false;
  }

  has(path: string): boolean {
    return this.#sections.has(path);
  }

  /** The lines of these files together, wherever each one stands. */
  lines(paths: string[]): Tally {
    return merged(paths.flatMap((path) => this.#ofFile(this.#use().rows, path, parseRows)?.lines ?? []));
  }

  allLines(): Tally {
    const parsed = this.#use();
    parsed.allLines ??= merged([...this.#sections.values()].map((section) => parseRows(rowsIn(section)).lines));
    return parsed.allLines;
  }

  phrases(paths: string[]): Tally {
    return merged(paths.flatMap((path) => this.#ofFile(this.#use().phrases, path, parsePhrases) ?? []));
  }

  allPhrases(): Tally {
    const parsed = this.#use();
    parsed.allPhrases ??= merged([...this.#sections.values()].map((section) => parsePhrases(rowsIn(section))));
    return parsed.allPhrases;
  }

  context(path: string): Set<string> {
    return this.#ofFile(this.#use().rows, path, parseRows)?.context ?? new Set();
  }

  /** Whether `other` changes these files at the same places, and not merely in the same words. */
  samePlace(other: Patch, paths: string[]): boolean {
    const kept = paths.flatMap((path) => [...this.context(path)].map((line) => other.context(path).has(line)));
    return kept.filter(Boolean).length * 2 >= kept.length;
  }

  #use(): Parsed {
    this.#isInUse = true;
    this.#parsed ??= { rows: new Map(), phrases: new Map() };
    return this.#parsed;
  }

  #ofFile<T>(kept: Map<string, T>, path: string, parse: (rows: string[]) => T): T | undefined {
    const section = this.#sections.get(path);
    if (section && !kept.has(path)) kept.set(path, parse(rowsIn(section)));
    return kept.get(path);
  }
}

function pathOf(section: Buffer): string {
  return /^"?a\/(.*?)"? "?b\/\1"?$/s.exec(section.toString('utf8', 0, section.indexOf('\n')))?.[1] ?? '';
}

/** A copy, since a part of a buffer keeps all of it in memory. */
function rowsOf(section: Buffer): Buffer {
  const start = section.indexOf('\n@@');
  if (start >= 0 && !section.includes(0)) return Buffer.from(section.subarray(start));
  // A binary file has no lines, so its blob ids stand in for them.
  const header = section.toString('utf8', 0, start < 0 ? undefined : start);
  const [, before = '', after = ''] = /^index (\w+)\.\.(\w+)/m.exec(header) ?? [];
  return Buffer.from(`-${before}\n+${after}`);
}

function rowsIn(section: Buffer): string[] {
  return section.toString().split('\n');
}
