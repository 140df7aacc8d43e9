import { append } from '../base/lists.js';
import { matchFrom } from '../formats/lines.js';

/** A place where a text has a name as a whole word. */
export interface Hit {
  /** The name that was asked for. The text may spell it another way. */
  name: string;
  /** The index of the line, and where the name starts and ends in it. */
  row: number;
  start: number;
  end: number;
}

const [DASH, DOT, UNDERSCORE] = [45, 46, 95];
const FEW_NAMES = 40;
const LOW_BITS = 2 ** 14 - 1;

/** For each ASCII letter or digit its lower case, and 0 for any other character. Reading past its end would be slow. */
const LETTERS = new Uint8Array(2 ** 16);
for (const each of 'abcdefghijklmnopqrstuvwxyz0123456789') {
  for (const written of [each, each.toUpperCase()]) LETTERS[written.charCodeAt(0)] = each.charCodeAt(0);
}

const hashed = (hash: number, letter: number): number => (Math.imul(hash, 31) + letter) & 0x3fffffff;
const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]+/g, '');
const hashOf = (name: string): number => [...letters(name)].reduce((sum, each) => hashed(sum, each.charCodeAt(0)), 0);

/**
 * Finds names in any case and with any separators, since libraries make `--max-size`, `MAX_SIZE` and `max.size` out
 * of `maxSize`. A name is a whole word, or some of the words that dots join. The time hardly grows with their number.
 */
export class NameSearch {
  readonly #byHash = new Map<number, string[]>();
  /** Nearly all words of a text are turned away by this, for less than a look into the map costs. */
  readonly #mayHave = new Uint8Array(LOW_BITS + 1);
  /** While the names are few, an expression finds the lines worth a look far faster than a scan does. */
  readonly #starts?: RegExp;

  constructor(names: Iterable<string>) {
    const starts = new Set<string>();
    for (const name of new Set(names)) {
      if (!letters(name)) continue;
      append(this.#byHash, hashOf(name), name);
      this.#mayHave[hashOf(name) & LOW_BITS] = 1;
      starts.add([...letters(name).slice(0, 8)].join('[-_.]*'));
    }
    if (starts.size <= FEW_NAMES) this.#starts = new RegExp([...starts].join('|') || '(?!)', 'gi');
  }

  in(text: string): Hit[] {
    const hits: Hit[] = [];
    let [row, lineStart] = [0, 0];
    const found = (hash: number, start: number, end: number): void => {
      const names = this.#byHash.get(hash);
      if (!names) return;
      const written = letters(text.slice(start, end));
      for (const name of names) {
        if (letters(name) === written) hits.push({ name, row, start: start - lineStart, end: end - lineStart });
      }
    };
    let codes: Uint16Array | undefined;
    for (let next = -1; lineStart < text.length; row++) {
      const lineEnd = text.indexOf('\n', lineStart) + 1 || text.length;
      if (this.#starts && next < lineStart) next = matchFrom(this.#starts, text, lineStart)?.index ?? text.length;
      if (next === text.length) break;
      if (next < lineEnd) {
        codes ??= codesOf(text);
        scan(codes, lineStart, lineEnd, found, this.#mayHave);
      }
      lineStart = lineEnd;
    }
    return hits;
  }
}

/**
 * The same for one who does not know the names yet: it tells which of many texts have a name as a word. It keeps only
 * hashes, so about one name in ten thousand seems to be in a text that lacks it.
 */
export class NameIndex<Item> {
  readonly #items = new Map<number, Item[]>();

  add(text: string, item: Item): void {
    // Most names are in one text alone, and these share one list.
    const only = [item];
    // An escape such as `\n` is no part of the word after it.
    scan(codesOf(text.replace(/\\[nt]/g, '  ')), 0, text.length, (hash) => {
      const items = this.#items.get(hash);
      if (!items) this.#items.set(hash, only);
      else if (items[items.length - 1] === item) return;
      else if (items.length === 1) this.#items.set(hash, [...items, item]);
      else items.push(item);
    });
  }

  having(name: string): Item[] {
    return this.#items.get(hashOf(name)) ?? [];
  }
}

let scratch = new Uint16Array(0);

/** Strings come in several inner forms, so reading one character by character is slow. The next call overwrites these. */
function codesOf(text: string): Uint16Array {
  if (scratch.length < text.length + 1) scratch = new Uint16Array(text.length + 1);
  Buffer.from(scratch.buffer).write(text, 'utf16le');
  scratch[text.length] = 0;
  return scratch;
}

/** Reports each word. With `wanted`, it reports only those, and also each end of a dotted name that has several words. */
function scan(
  codes: Uint16Array,
  from: number,
  to: number,
  found: (hash: number, start: number, end: number) => void,
  wanted?: Uint8Array,
): void {
  for (let at = from; at < to; at++) {
    if (!LETTERS[codes[at] as number] && codes[at] !== UNDERSCORE) continue;
    let start = at;
    let wordStart = at;
    let hash = 0;
    let dots = 0;
    for (; ; at++) {
      const code = codes[at] as number;
      const letter = LETTERS[code];
      if (letter) hash = hashed(hash, letter);
      else if (code !== UNDERSCORE) {
        const goesOn = (code === DASH || code === DOT) && LETTERS[codes[at + 1] as number];
        if (goesOn && code === DASH) continue;
        if (!wanted || wanted[hash & LOW_BITS]) found(hash, wordStart, at);
        if (!goesOn) break;
        wordStart = at + 1;
        hash = 0;
        dots += 1;
      }
    }
    for (; wanted && dots > 0 && dots < 12; dots--, start = codes.indexOf(DOT, start) + 1) {
      hash = 0;
      for (let index = start; index < at; index++) {
        const letter = LETTERS[codes[index] as number];
        if (letter) hash = hashed(hash, letter);
      }
      if (wanted[hash & LOW_BITS]) found(hash, start, at);
    }
  }
}

/** After `#`, a bracket opens an attribute and a word a directive of the preprocessor. */
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(?![[!]|\s*(define|if|include)\b)|--\s|;|%|<!--|\{\{-? ?\/\*)/;
const COMMENT_LINES = new RegExp(`${COMMENT_LINE.source.replaceAll('\\s', '[ \\t]')}.*`, 'gm');
/** By convention, the tests of a Rust file are its last item. */
const TEST_MODULE = /^#\[cfg\(test\)\]\n(?:#.*\n)*mod \w+ \{\n/m;
/** A raw string may have a brace at the margin too. */
const END_OF_MODULE = /r(#+)"[\s\S]*?"\1|(\n\}\n)/g;

export function isComment(line: string): boolean {
  return COMMENT_LINE.test(line);
}

/** The text with its lines of comment emptied. */
export function withoutCommentLines(text: string): string {
  return text.replace(COMMENT_LINES, '');
}

/** The line up to a comment at its end. This is far cheaper than a parse, and nearly as good. */
export function withoutComment(line: string): string {
  if (isComment(line)) return '';
  const marks = line.matchAll(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`|\s(\/\/|\/\*(?!.*\*\/\s*\S)|#\s)/g);
  return line.slice(0, [...marks].find(([, mark]) => mark)?.index);
}

/** The text of a source file without its module of tests. Each other line keeps its number. */
export function withoutTests(text: string): string {
  const start = text.includes('#[cfg(test)]') ? text.search(TEST_MODULE) : -1;
  if (start < 0) return text;
  let found = matchFrom(END_OF_MODULE, text, start);
  while (found && !found[2]) found = END_OF_MODULE.exec(text);
  if (!found) return text;
  const [tests, rest] = [text.slice(start, found.index + 2), text.slice(found.index + 2)];
  // It is a copy, since a slice would keep the tests in memory.
  return structuredClone(text.slice(0, start) + (rest.trim() ? tests.replace(/.+/g, '') + withoutTests(rest) : ''));
}
