import { append } from '../base/append.js';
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

/** For each ASCII letter or digit its lower case, and 0 for any other character. */
const LETTERS = Uint8Array.from({ length: 128 }, (_, code) => {
  const character = String.fromCharCode(code);
  return /[a-z\d]/i.test(character) ? character.toLowerCase().charCodeAt(0) : 0;
});

const hashed = (hash: number, letter: number): number => (Math.imul(hash, 31) + letter) & 0x3fffffff;
const letters = (name: string): string => name.toLowerCase().replace(/[^a-z\d]+/g, '');

/**
 * Finds names in any case and with any separators, since libraries make `--max-size`, `MAX_SIZE` and `max.size` out
 * of `maxSize`. A name is a whole word, or some of the words that dots join. The time hardly grows with their number.
 */
export class NameSearch {
  readonly #byHash = new Map<number, string[]>();
  /** While the names are few, an expression finds the lines worth a look far faster than a scan does. */
  readonly #starts?: RegExp;

  constructor(names: Iterable<string>) {
    const starts = new Set<string>();
    for (const name of new Set(names)) {
      const hash = [...letters(name)].reduce((sum, letter) => hashed(sum, letter.charCodeAt(0)), 0);
      if (letters(name)) append(this.#byHash, hash, name);
      if (letters(name)) starts.add([...letters(name).slice(0, 8)].join('[-_.]*'));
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
    let next = -1;
    for (; lineStart < text.length; row++) {
      const lineEnd = text.indexOf('\n', lineStart) + 1 || text.length;
      if (this.#starts && next < lineStart) {
        this.#starts.lastIndex = lineStart;
        next = this.#starts.exec(text)?.index ?? text.length;
        if (next === text.length) break;
      }
      for (let at = lineStart; next < lineEnd && at < lineEnd; at++) {
        const code = text.charCodeAt(at);
        if (LETTERS[code] || code === UNDERSCORE) at = wordsAt(text, at, found) - 1;
      }
      lineStart = lineEnd;
    }
    return hits;
  }
}

/** Reports each word of the dotted name that starts here, and each end of it that has several. Gives where it ends. */
function wordsAt(text: string, start: number, found: (hash: number, start: number, end: number) => void): number {
  let [at, wordStart, hash, dots] = [start, start, 0, 0];
  for (; ; at++) {
    const code = text.charCodeAt(at);
    const letter = LETTERS[code];
    if (letter) hash = hashed(hash, letter);
    else if (code !== UNDERSCORE) {
      const goesOn = (code === DASH || code === DOT) && LETTERS[text.charCodeAt(at + 1)];
      if (goesOn && code === DASH) continue;
      found(hash, wordStart, at);
      if (!goesOn) break;
      wordStart = at + 1;
      hash = 0;
      dots += 1;
    }
  }
  for (let from = start; dots > 0 && dots < 12; dots--, from = text.indexOf('.', from) + 1) {
    hash = 0;
    for (let index = from; index < at; index++) {
      const letter = LETTERS[text.charCodeAt(index)];
      if (letter) hash = hashed(hash, letter);
    }
    found(hash, from, at);
  }
  return at;
}

/** After `#`, a bracket opens an attribute and a word a directive of the preprocessor. */
const COMMENT_LINE = /^\s*(\/\/|\/\*|\*(\s|\/|$)|#(?![[!]|\s*(define|if|include)\b)|--\s|;|%|<!--|\{\{-? ?\/\*)/;
/** By convention, the tests of a Rust file are its last item. */
const TEST_MODULE = /^#\[cfg\(test\)\]\n(?:#.*\n)*mod \w+ \{\n/m;
/** A raw string may have a brace at the margin too. */
const END_OF_MODULE = /r(#+)"[\s\S]*?"\1|(\n\}\n)/g;

export function isComment(line: string): boolean {
  return COMMENT_LINE.test(line);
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
