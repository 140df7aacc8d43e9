import { parseItemReference, sameRepo } from '../watch/names.js';

const ITEM = new RegExp(
  [
    String.raw`https?://[\w.:-]+/[\w.-]+/[\w.-]+/(?:issues|pulls?)/\d+`,
    String.raw`(?<![\w./-])[\w.-]+/[\w.-]+#\d+(?![\w-])`,
    // Any other URL is passed over whole, since its anchor is no issue.
    'https?://[!-~]+',
    String.raw`(?:(?<![\w&])[#＃]|\bGH-|\b(?:issue|PR|pull request) ?#?)(?<number>[1-9]\d{0,8})(?!\w|[.-]\w)`,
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

export function versionsIn(text: string): string[] {
  return [...new Set(text.match(VERSION))];
}
