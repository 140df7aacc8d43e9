import leven from 'leven';
import { append } from '../base/lists.js';
import { isCode } from '../code/paths.js';
import { isComment } from '../code/search.js';
import { lineFinder } from '../formats/lines.js';
import type { Citation } from '../settings/setting.js';

/** A text of the source that has a quotation, or words that are nearly the same. */
export interface Wording extends Citation {
  line: number;
  /** Those that stand in the place of the quotation's. */
  words: string;
  /** How many letters differ. A placeholder stands for any word. */
  edits: number;
}

/** A shorter phrase may stand in code by chance, so it counts only in a file of messages. */
export const FEWEST_WORDS = 4;
const LITERAL = /"(?:\\.|[^"\\\n])+"|'(?:\\.|[^'\\\n])+'|`[^`\n]+`/g;
export const PLACEHOLDER = /[{}%$]/;
export const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const BETWEEN_WORDS = new RegExp(`\\s+|(?=${IDEOGRAPH.source})`, 'u');
/** Most strings of a program are one word, with no space, escape or ideograph. */
const SEVERAL_WORDS = /[^!-[\]-~]/;

/** Where no spaces are written, each character counts as a word. */
export function wordsOfMessage(text: string): string[] {
  return text
    .split(IDEOGRAPH.test(text) ? BETWEEN_WORDS : /\s+/)
    .map((word) => word.replace(/^['"([]+|[.,:;!?'")\]。]+$/g, ''))
    .filter(Boolean);
}

/** Finds the strings of a program that differ from some quotations by no more than a word in four. */
export class Wordings {
  readonly #sought: { words: string[]; found: Map<string, Wording> }[];
  /** A quotation is found by its first, middle or last two words. */
  readonly #byFirstWord = new Map<string, [index: number, place: number][]>();

  constructor(quotations: string[]) {
    this.#sought = quotations.map((each) => ({ words: wordsOfMessage(each), found: new Map() }));
    for (const [index, { words }] of this.#sought.entries()) {
      for (const place of new Set([0, (words.length - 1) >> 1, words.length - 2]))
        append(this.#byFirstWord, words[place] ?? '', [index, place]);
    }
  }

  /** For each quotation, the nearest first. */
  found(): Wording[][] {
    return this.#sought.map(({ found }) => [...found.values()].sort((a, b) => a.edits - b.edits));
  }

  /** `lineOf` gives the line of an offset, where the text is not the file's own. */
  search(path: string, text: string, lineOf = lineFinder(text)): void {
    // A long message is often written over several lines. Offsets stay as they are.
    const joined = text.replace(/(?:["'] *\+? *|\\)\n\s*(?:\+ *)?(?:f?["'])?(?=[a-z ])/g, (gap) =>
      /^\\|["']$/.test(gap) ? '\0'.repeat(gap.length) : gap,
    );
    const lineAt = (index: number): number | undefined => {
      const [start, end] = [joined.lastIndexOf('\n', index) + 1, joined.indexOf('\n', index)];
      const line = joined.slice(start, end < 0 ? undefined : end);
      return isComment(line) || line.length > 2000 ? undefined : lineOf(start);
    };
    for (const { 0: literal, index } of joined.matchAll(isCode(path) ? LITERAL : /.+/g)) {
      if (literal.length > 8 && literal.length <= 2000 && SEVERAL_WORDS.test(literal))
        this.#inLiteral(literal.replaceAll('\0', ''), path, () => lineAt(index));
    }
  }

  #inLiteral(literal: string, path: string, lineOf: () => number | undefined): void {
    const words = wordsOfMessage(literal.replace(/\\[nt]/g, ' ').replaceAll('\\', ''));
    for (const [at, word] of words.entries()) {
      for (const [index, place] of this.#byFirstWord.get(word) ?? []) {
        const { words: own = [], found } = this.#sought[index] ?? {};
        if (own[place + 1] !== words[at + 1] || (own.length < FEWEST_WORDS && isCode(path))) continue;
        const window = words.slice(Math.max(0, at - place), at - place + own.length);
        const others = window.filter((each, nth) => each !== own[nth]).length;
        if (window.length < own.length || others > own.length / 4 || found?.has(window.join(' '))) continue;
        const line = lineOf();
        if (!line) return;
        const edits = window.reduce(
          (sum, each, nth) => sum + (PLACEHOLDER.test(each) ? 0 : leven(each, own[nth] ?? '')),
          0,
        );
        found?.set(window.join(' '), { path, line, quote: literal.trim(), words: window.join(' '), edits });
      }
    }
  }
}
