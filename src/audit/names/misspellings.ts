import { append, groupBy } from '../../base/lists.js';
import { once, remembered } from '../../base/once.js';
import { nearest } from '../../base/words.js';
import { isCompound, wordsOfName } from '../../code/names.js';
import { proseOf } from '../../prose/sentences.js';
import { isSwapped } from '../source/words.js';
import type { Alternative, Lookup } from './unknown.js';

const INFLECTION = /^(e?[sdr]|e|ing|ly)$/;

/**
 * A misspelt name differs from a valid one in one word, by a letter or two. That word must be none that the code or the
 * running text has, since `get_size` is no slip for `set_size`.
 */
export function speller({ audited, code }: Pick<Lookup, 'audited' | 'code'>): Lookup['misspelt'] {
  const inText = once(
    () =>
      new Set(
        audited.sentences().flatMap(
          ({ text }) =>
            proseOf(text)
              .toLowerCase()
              .match(/(?<![\w-])[a-z]+(?![\w-])/g) ?? [],
        ),
      ),
  );
  const byFirstLetter = once(() => groupBy([...inText()], (each) => each.charAt(0)));
  const isOdd = (word: string): boolean => word.length > 3 && !code.mentions(word) && !inText().has(word);
  /** The names of the code that a word of the running text makes of this one. */
  const inCode = (word: string): { each: Alternative; right: string; odd: string }[] =>
    wordsOfName(word)
      .filter(isOdd)
      .flatMap((odd) =>
        (byFirstLetter().get(odd.charAt(0)) ?? [])
          .filter((right) => Math.abs(right.length - odd.length) <= 2 && isSlip(odd, right))
          .map((right) => ({ each: { name: respelled(word, odd, right) }, right, odd }))
          .filter(({ each }) => code.hasLiteral(each.name)),
      );
  const indexes = new WeakMap<Alternative[], Map<string, [Alternative, string][]>>();
  return (word, valid, orInCode) => {
    if (code.mentions(word)) return undefined;
    const index = remembered(indexes, valid, () => byOtherWords(valid));
    const listed = withGaps(word).flatMap(([rest, odd]) =>
      isOdd(odd)
        ? (index.get(rest) ?? []).flatMap(([each, right]) => (isSlip(odd, right) ? { each, right, odd } : []))
        : [],
    );
    const meant = listed.length === 0 && orInCode && isCompound(word) ? inCode(word) : listed;
    const [first] = meant;
    if (!first) return undefined;
    const isAlone = meant.every(({ right }) => right === first.right);
    const correction = isAlone ? respelled(word, first.odd, first.right) : undefined;
    return { word, isOurs: true, isMisspelt: true, correction, likely: { ...first.each, likeness: 1 } };
  };
}

/** Each word of a name, after the name with a gap in its place. */
function withGaps(name: string): [rest: string, word: string][] {
  const words = wordsOfName(name);
  return words.map((word, index) => [words.with(index, '?').join(' '), word]);
}

function byOtherWords(valid: Alternative[]): Map<string, [Alternative, string][]> {
  const index = new Map<string, [Alternative, string][]>();
  for (const each of valid) {
    for (const [rest, word] of withGaps(each.name.split('.').at(-1) ?? '')) append(index, rest, [each, word]);
  }
  return index;
}

function isSlip(typed: string, own: string): boolean {
  const [short = '', long = ''] = [typed, own].sort((a, b) => a.length - b.length);
  if (typed === own || long.length < 4 || /\d/.test(typed + own)) return false;
  if (isSwapped(typed, own)) return true;
  if (typed[0] !== own[0] || (long.startsWith(short) && INFLECTION.test(long.slice(short.length)))) return false;
  const edits = short.length >= 9 ? 2 : short.length >= (short.length === long.length ? 6 : 4) ? 1 : 0;
  return nearest(typed, [own], edits) !== undefined;
}

/** The name with one word replaced, in the case that it had. */
function respelled(name: string, odd: string, right: string): string {
  return name.replace(new RegExp(odd, 'i'), (typed) =>
    typed === typed.toUpperCase()
      ? right.toUpperCase()
      : typed[0] === odd[0]
        ? right
        : right.replace(/^./, (first) => first.toUpperCase()),
  );
}
