import { append } from '../../base/lists.js';
import { cached } from '../../base/once.js';
import { citationOf } from '../../code/declaration.js';
import { wordsOfName } from '../../code/names.js';
import { lastName, stringOf, type Term } from '../../code/terms.js';
import { agreed, isZero, literalOf } from '../../code/values.js';
import type { Default } from '../setting.js';
import { UNTRACED } from './habit.js';
import type { Passage, Passages } from './passages.js';

// In C a choice is a number, and a table such as `{ "fast", MODE_FAST }` tells what users type for it.

export interface Choice {
  word: string;
  meant: Term;
}

/** A name in capitals with such a word is an amount, and no member of a set of choices. */
const AMOUNT =
  /^(def|default|dflt|max|min|size|len|length|port|timeout|time|interval|limit|count|bytes|ms|secs?|retries|bufsize|ttl)$|size$/;
/** What users give by name, and the program keeps as a number. */
const NAMED = /^(user|group|facility|file|dir|path|name|method|type|address|interface)$/;
/** A key that ends so takes a word, whatever its constant is called. */
const TAKES_WORD = /(type|method|hash|policy|algorithm)$/i;
const WORD_AND_CONSTANT = [
  /\{\s*(?:\w+\()?"(?<word>[\w.+-]+)"\)?,\s*(?<name>[A-Z]\w+)\s*\}/g,
  /\{\s*(?<name>[A-Z]\w+),\s*"(?<word>[\w.+-]+)"\s*\}/g,
  /case (?<name>[A-Z]\w+):\s*return "(?<word>[\w.+-]+)"/g,
];
/** A member of an enum, or a macro that is a digit or a bit. */
const CODE_NUMBER = /\benum\b|^\s*#\s*define\s+\w+\s+\(?(0x\w+|\d|1\w*\s*<<\s*\d+)\)?\s*($|\/)/;

/** A string, or a macro that only wraps one. */
export function wrappedText(term: Term | undefined): string | undefined {
  const isWrapped = term?.kind === 'call' && term.given.length === 1 && /str|^_+$|^N_$/i.test(lastName(term));
  return stringOf(isWrapped ? term.given[0] : term);
}

/** A default as users would type it. `choices` are those that the setting's row refers to. */
export function typedDefault(term: Term, passage: Passage, key: string, choices: Choice[] = []): Default {
  const [value, written] = [passage.valueOf(term), passage.defaultOf(term, key)];
  const kind = literalOf(value)?.kind;
  if (!passage.isC || kind === 'text') return written;
  // Braces hold a struct unless they hold texts. 0 for the port, or for what users give by name, is left to later code.
  if (term.kind === 'list' && !wrappedText(term.items[0])) return UNTRACED;
  const isNamed = choices.length === 0 && kind === 'number' && NAMED.test(wordsOfName(key).at(-1) ?? '');
  if (isZero(value) && (isNamed || key === 'port')) return UNTRACED;
  const name = term.kind === 'name' || term.kind === 'member' ? term.name : '';
  const mayBeChoice = name && !wordsOfName(name).some((word) => AMOUNT.test(word));
  const chosen =
    choices.find(({ meant }) => name && lastName(meant) === name) ??
    choices.find(({ meant }) => value.kind === 'literal' && agreed([value, passage.valueOf(meant)]) === value);
  const [word, other] = chosen ? [chosen.word] : new Set(mayBeChoice ? wordsByConstant(passage.all).get(name) : []);
  if (word && !other) return { kind: 'value', value: word, citation: citationOf(passage.scope.site(term)) };
  const isCode = mayBeChoice && passage.meaning(name).some(({ scope }) => CODE_NUMBER.test(scope.declaration.text));
  return choices.length > 0 || isCode || (name && kind === 'number' && TAKES_WORD.test(key)) ? UNTRACED : written;
}

/** The rows of a table that have only a text and a constant. */
export const choicesIn = cached((table: Passage) =>
  (table.func ? [] : table.contents.terms).flatMap((row): Choice[] => {
    const cells = row.kind === 'list' && row.items.length === 2 ? row.items : [];
    const [word, meant] = [cells.map(wrappedText).find(Boolean), cells.find((each) => wrappedText(each) === undefined)];
    return word && meant ? [{ word, meant }] : [];
  }),
);

const wordsByConstant = cached(({ files }: Passages) => {
  const words = new Map<string, string[]>();
  const pairs = files.flatMap(({ text }) => WORD_AND_CONSTANT.flatMap((pattern) => [...text.matchAll(pattern)]));
  for (const { groups: { name = '', word = '' } = {} } of pairs) append(words, name, word);
  return words;
});
