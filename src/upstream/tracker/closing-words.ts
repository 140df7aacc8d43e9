import { parseItemReference, sameRepo } from '../../watch/names.js';

/** GitHub's closing keywords, unless the sentence takes them back, as "does not fix #1" and "partly fixes #1" do. */
const CLOSES =
  /(?<!(?:\bnot|n['’]t|\bnever|\bpartly|\bpartially|\bmay|\bmight|\bwill|\bto) (?:\w+ )?)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):? +(\S*[#/]\d+)\b/gi;

/** The issues of `repo` that a commit message or a PR's text says it closes. */
export function closedIssues(text: string, repo: string | undefined): number[] {
  return [...text.matchAll(CLOSES)].flatMap(([, typed = '']) => {
    const item = parseItemReference(typed);
    return item && (!item.repo || sameRepo(item.repo, repo ?? '')) ? [item.number] : [];
  });
}
