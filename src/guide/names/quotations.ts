import leven from 'leven';
import { append } from '../../base/append.js';
import { isCode, isLeftOut } from '../../code/paths.js';
import { isComment } from '../../code/search.js';
import type { NameFate, Testimony } from '../../fate/fate.js';
import { fixedParts } from '../../prose/quoted-messages.js';
import type { Span } from '../../upstream/git/span.js';
import type { Version } from '../../upstream/git/versions.js';
import { inBatches } from '../../upstream/source/in-batches.js';
import type { Upstream } from '../../upstream/upstream.js';

/** The words of a message that the source would hold as they are. */
export interface Quotation {
  quoted: string;
}

/** A text of the source that has a quotation, or words that are nearly the same. */
interface Likeness extends Testimony {
  words: string;
  edits: number;
}

/** A shorter phrase may stand in code by chance, so it counts only in a file of messages. */
const FEWEST_WORDS = 4;
const LITERAL = /"(?:\\.|[^"\\\n])+"|'(?:\\.|[^'\\\n])+'|`[^`\n]+`/g;
const MESSAGES =
  /(^|\/)(_?locales?|i18n|l10n|langs?|languages|translations?|messages|strings)[/._-].*\.(json|ya?ml|po|properties|toml)$|\.ftl$/i;
const PLACEHOLDER = /[{}%$]/;
const IDEOGRAPH = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/u;
const BETWEEN_WORDS = new RegExp(`\\s+|(?=${IDEOGRAPH.source})`, 'u');
/** Most strings of a program are one word, with no space, escape or ideograph. */
const SEVERAL_WORDS = /[^!-[\]-~]/;

/** Where no spaces are written, each character counts as a word. */
function wordsIn(text: string): string[] {
  return text
    .split(IDEOGRAPH.test(text) ? BETWEEN_WORDS : /\s+/)
    .map((word) => word.replace(/^['"([]+|[.,:;!?'")\]。]+$/g, ''))
    .filter(Boolean);
}

export function quotationOf(text: string): Quotation | undefined {
  const parts = IDEOGRAPH.test(text) ? [text] : fixedParts(text.slice(0, 500));
  const [quoted = ''] = parts.sort((a, b) => b.length - a.length);
  return wordsIn(quoted).length > 1 ? { quoted } : undefined;
}

/** For each quotation, the strings of the source that differ from it by no more than a word in four, the nearest first. */
async function likenessesAt(upstream: Upstream, { commit }: Version, quotations: Quotation[]): Promise<Likeness[][]> {
  const sought = quotations.map(({ quoted }) => wordsIn(quoted));
  const found = sought.map(() => new Map<string, Likeness>());
  // A quotation is found by any two of its words in a row.
  const byPair = new Map<string, [index: number, place: number][]>();
  for (const [index, words] of sought.entries()) {
    for (const place of new Set([0, (words.length - 1) >> 1, words.length - 2]))
      append(byPair, `${words[place]} ${words[place + 1]}`, [index, place]);
  }
  const firstWords = new Set([...byPair.keys()].map((pair) => pair.split(' ')[0]));
  const inLiteral = (literal: string, path: string, lineOf: () => number | undefined): void => {
    const words = wordsIn(literal.replace(/\\[nt]/g, ' ').replaceAll('\\', ''));
    for (const [at, word] of words.entries()) {
      if (!firstWords.has(word)) continue;
      for (const [index, place] of byPair.get(`${word} ${words[at + 1]}`) ?? []) {
        const own = sought[index] ?? [];
        if (own.length < FEWEST_WORDS && isCode(path)) continue;
        const window = words.slice(Math.max(0, at - place), at - place + own.length);
        const differing = window.flatMap((each, nth) =>
          each === own[nth] || PLACEHOLDER.test(each) ? [] : leven(each, own[nth] ?? ''),
        );
        const edits = differing.reduce((sum, each) => sum + each, 0);
        const others = window.filter((each, nth) => each !== own[nth]).length;
        if (window.length < own.length || others > own.length / 4 || found[index]?.has(window.join(' '))) continue;
        const line = lineOf();
        if (!line) return;
        const url = upstream.repository.fileUrl(commit, path, line);
        const likeness = { path, line, url, quote: literal.trim(), words: window.join(' '), edits };
        found[index]?.set(likeness.words, { witness: 'code', says: 'offered', ...likeness });
      }
    }
  };
  const files = [...(await upstream.repository.tree(commit)).values()].filter(
    ({ path }) => (isCode(path) || MESSAGES.test(path)) && !isLeftOut(path),
  );
  for await (const [{ path }, text] of inBatches(upstream, sought.length > 0 ? files : [], 'shipped')) {
    if (typeof text !== 'string') continue;
    // A long message is often written over several lines.
    const joined = text.replace(/(?:["'] *\+? *|\\)\n\s*(?:\+ *)?(?:f?["'])?(?=[a-z ])/g, (gap) =>
      /^\\|["']$/.test(gap) ? '\0' : gap,
    );
    const lineOf = (index: number): number | undefined => {
      const [start, end] = [joined.lastIndexOf('\n', index) + 1, joined.indexOf('\n', index)];
      const line = joined.slice(start, end < 0 ? undefined : end);
      return isComment(line) || line.length > 2000 ? undefined : joined.slice(0, start).split(/[\n\0]/).length;
    };
    for (const { 0: literal, index } of joined.matchAll(isCode(path) ? LITERAL : /.+/g)) {
      if (literal.length > 8 && literal.length <= 2000 && SEVERAL_WORDS.test(literal))
        inLiteral(literal.replaceAll('\0', ''), path, () => lineOf(index));
    }
  }
  return found.map((each) => [...each.values()].sort((a, b) => a.edits - b.edits));
}

/**
 * A message that the older version has is stale where the newer one words it otherwise, and so is one that is a slip
 * for the program's. One that is merely not found may be put together from parts, so it takes more words to be sure.
 */
export async function fatesOfQuotations(
  upstream: Upstream,
  { from, to }: Span,
  quotations: Quotation[],
): Promise<NameFate[]> {
  const before = await likenessesAt(upstream, from, quotations);
  const own = quotations.filter((_, index) => (before[index]?.[0]?.edits ?? 3) < 3);
  const after =
    from.commit === to.commit
      ? own.map((each) => before[quotations.indexOf(each)])
      : await likenessesAt(upstream, to, own);
  return quotations.map((quotation, index): NameFate => {
    const [was, ...others] = before[index] ?? [];
    // A message that was there beside it is another one.
    const is = after[own.indexOf(quotation)]?.find(
      ({ words, edits }) => edits === 0 || !others.some((each) => each.words === words),
    );
    if (!was || !own.includes(quotation)) return { fate: 'foreign', witnesses: [] };
    const isRecased = is?.words.toLowerCase() === wordsIn(quotation.quoted).join(' ').toLowerCase();
    if (is)
      return is.edits === 0 || isRecased
        ? { fate: 'same', witnesses: [is] }
        : { fate: 'removed', replacedBy: is.words, witnesses: [is] };
    const { length } = wordsIn(quotation.quoted);
    const isWhole = length > FEWEST_WORDS && length === wordsIn(was.quote).length;
    const isSure = was.edits === 0 && (isWhole || length >= 2 * FEWEST_WORDS);
    return { fate: isSure ? 'removed' : 'foreign', witnesses: [was] };
  });
}
