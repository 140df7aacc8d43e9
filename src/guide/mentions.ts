import { parseItemReference, sameRepo } from '../watch/names.js';
import { Lines } from './lines.js';
import { knownDelivery, orUnchecked, type SnapshotLookup } from './lookup.js';
import { readMarkdown } from './markdown.js';
import { type Guide, RESTS_ON } from './parse.js';
import type { GuideResult } from './result.js';

const ITEM = new RegExp(
  [
    String.raw`https?://[\w.:-]+/[\w.-]+/[\w.-]+/(?:issues|pulls?)/\d+`,
    String.raw`(?<![\w./-])[\w.-]+/[\w.-]+#\d+(?![\w-])`,
    // Any other URL is passed over whole, since its anchor is no issue.
    'https?://[!-~]+',
    // So is the text of a link: its address tells whether `[#4](part-four)` is an issue.
    String.raw`\[[^\][\n]{0,200}\](?=\()`,
    String.raw`(?:(?<![\w&])[#＃]|\bGH-|\b(?:issue|PR|pull request) ?\x60?#?)(?<number>[1-9]\d{0,8})(?!\w|[.-]\w)`,
  ].join('|'),
  'gi',
);
const VERSION = /(?<![\w.$])(?:v\d+\.\d+(?:\.\d+)?|\d+\.\d+\.\d+)(?!\.?\d)/g;

/** The issues and PRs of `repo` that a text names. */
export function itemsIn(text: string, repo: string): number[] {
  const numbers = [...text.matchAll(ITEM)].flatMap(({ 0: whole, groups }) => {
    const item = parseItemReference(groups?.number ?? whole);
    return item && sameRepo(item.repo ?? repo, repo) ? [item.number] : [];
  });
  return [...new Set(numbers)];
}

/** The issues and PRs of `repo` that a guide names in its words or its bindings, but not in its code samples. */
export async function itemsInGuide(markdown: string, repo: string): Promise<number[]> {
  const parts = await readMarkdown(new Lines(markdown));
  const texts = parts.map((part) => (part.type === 'passage' ? part.text : RESTS_ON.test(part.body) ? part.body : ''));
  return itemsIn(texts.join('\n'), repo);
}

/** The paragraphs that name an issue or a version, and rest on nothing. */
export function unbound({ file, passages }: Guide, lookup: SnapshotLookup): GuideResult['unbound'] {
  const known = (number: number): string[] => {
    const status = orUnchecked(() => knownDelivery(lookup.item(number)).status);
    return typeof status === 'string' ? [`#${number} = ${status}`] : [];
  };
  return passages.flatMap(({ line, text, bound, isHeading }) => {
    if (bound || isHeading) return [];
    const items = itemsIn(text, lookup.watch.repo);
    const mentions = [...items.map((number) => `#${number}`), ...new Set(text.match(VERSION))];
    return mentions.length > 0 ? [{ file, line, mentions, known: items.flatMap(known) }] : [];
  });
}
