import { remembered } from '../../base/once.js';
import { folded, isCompound, respelt } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { type Citation, kindOfName, namesOf } from '../../settings/setting.js';
import type { Audited } from '../audited.js';
import type { DoubtId } from '../doubts.js';
import type { CodeText } from '../source/code-text.js';
import { likeness } from '../source/words.js';
import type { Ownership } from './ownership.js';

/** How alike two names must be for one to be a slip for the other: in this program's context, and in any. */
export const NEAR = 0.62;
export const VERY_NEAR = 0.8;

/** What the checks of names share. */
export interface Lookup {
  audited: Audited;
  code: CodeText;
  ownership: Ownership;
  /** With `orInCode`, any name that the code has is valid too. */
  misspelt(word: string, valid: Alternative[], orInCode?: boolean): Unknown | undefined;
}

/** A name that exists, and may be the one that the docs mean. */
export interface Alternative {
  name: string;
  /** Where it is declared, if it is a setting's. */
  citation?: Citation;
}

export type Likely = Alternative & { likeness: number };

/** A name of the docs that the source does not seem to have. */
export interface Unknown {
  /** The part of the name that is not found. */
  word: string;
  /** Whether the docs give it as this program's, as against leaving that open. */
  isOurs: boolean;
  /** What it is, unless it is a setting. It is then only held against the words of the code. */
  sort?: 'identifier' | 'metric' | 'route' | 'label' | 'file' | 'command' | 'call' | 'import';
  /** The ways in which the code may once have had it, where that is not `word` alone. */
  spellings?: string[];
  /** All the names that are valid in its place are known. */
  isClosed?: boolean;
  isMisspelt?: boolean;
  /** What to write in place of `word`, where that is certain. */
  correction?: string;
  likely?: Likely;
  /** What keeps it from being proven, whatever else speaks for that. */
  doubt?: DoubtId;
}

/** Undefined where the name is another program's, a placeholder, or cannot be told. */
export type Answer = 'known' | Unknown | undefined;

export function declaredNames({ settings }: Audited, kind: 'flag' | 'variable'): Required<Alternative>[] {
  return settings.source.flatMap((setting) =>
    namesOf(setting).flatMap((name) => (kindOfName(name) === kind ? { name, citation: setting.citation } : [])),
  );
}

/** The alternative that is most like the word. A prefix that both have tells nothing. */
export function mostLike(word: string, alternatives: Alternative[], prefix = ''): Likely | undefined {
  const bare = (name: string): string => (name.toLowerCase().startsWith(prefix) ? name.slice(prefix.length) : name);
  const letters = (name: string): string => folded(name).replace(/\d+/g, '');
  let best: Likely | undefined;
  for (const alternative of alternatives) {
    const last = word.includes('.') ? alternative.name : (alternative.name.split('.').at(-1) ?? '');
    if (Math.min(last.length, word.length) < Math.max(last.length, word.length) * 0.4) continue;
    // Names that differ in a number alone are members of a series.
    if (letters(last) === letters(word) && folded(last) !== folded(word)) continue;
    const score = likeness(bare(word), bare(last));
    if (score > (best?.likeness ?? 0)) best = { ...alternative, likeness: score };
  }
  return best;
}

/** For each list of names, which of them are known, and how many. */
const tallies = new WeakMap<Mention[], Map<string, boolean>>();
const counts = new WeakMap<Map<string, boolean>, number>();

/** Whether nearly all the names beside one are in the source, which makes their list this program's. */
export function isAmongOurs({ name, siblings }: Mention, isKnown: (sibling: Mention) => boolean): boolean | undefined {
  const telling = (each: Mention): boolean => isCompound(each.path.at(-1) ?? '');
  const all = remembered(
    tallies,
    siblings,
    () => new Map(siblings.filter(telling).map((each) => [each.name, isKnown(each)])),
  );
  const count = remembered(counts, all, () => [...all.values()].filter(Boolean).length);
  const [known, others] = [count - Number(all.get(name) ?? 0), all.size - Number(all.has(name))];
  if (known >= 2 && known >= others * 0.8) return true;
  return others - known >= 2 && known < others / 2 ? false : undefined;
}

/** The words that the code adds to names, as in `name + "-file"`. */
const endings = new WeakMap<CodeText, Set<string>>();

/** Whether the code has the two parts of a flag or variable, to join them. */
export function isPutTogether(name: string, code: CodeText): boolean {
  const added = (): Set<string> =>
    new Set(code.files.flatMap(({ text }) => text.match(/[_-](?<=(?:["'}]|%s).)[A-Za-z]+/g) ?? []));
  const bare = name.replace(/^--|.*\./g, '');
  return [...bare.matchAll(/[_-]/g)].some(({ 0: sign, index }) => {
    const [start, rest] = [bare.slice(0, index), bare.slice(index + 1)];
    // The name of a file to read a value from is so usual that libraries add it.
    if (code.has(start) && (/^file$/i.test(rest) || remembered(endings, code, added).has(sign + rest))) return true;
    const isKey = isCompound(rest) && [rest, respelt(rest, '_')].some((each) => code.hasString(each));
    if (sign === '-') return isKey && code.hasString(start);
    return (
      (isKey && isCompound(start)) || ([start, `${start}_`].some((each) => code.hasString(each)) && code.has(rest))
    );
  });
}

/** A list or a command that has both names does not mean one by the other. An example may hold several commands. */
export function withoutSiblings(alternatives: Alternative[], mention: Mention): Alternative[] {
  const { form, siblings, program, sentence } = mention;
  if (form === 'prose') return alternatives;
  const together = program ? siblings.filter((each) => each.sentence.text === sentence.text) : siblings;
  const beside = new Set(together.map(({ path }) => path.at(-1)));
  return alternatives.filter(({ name }) => !beside.has(name.replace(/^--|^.*\./, '')));
}
