import type { Commit } from './history.js';

// What commit messages say. They only point at commits: what a commit did is read from its content.

type Message = Pick<Commit, 'subject' | 'body'>;

export const REVERT_WORDS =
  /\b(?:revert(?:s|ed|ing)?|roll(?:s|ed|ing)? ?back|back(?:s|ed|ing)? ?out|und(?:o|oes|id))\b/i;
export const COPY_WORDS = /\b(?:(?:back|forward)[- ]?port|cherry[- ]?pick)/i;
export const PARTLY_WORDS = /\b(?:part(?:ial(?:ly)?|ly|s? of)|some of)\b/i;
/** A workaround that is taken out because its cause is gone does not bring the bug back. */
export const RETIRE_WORDS = /\b(?:no longer|not needed|unneeded|unnecessary|obsolete|stale|work-?around)\b/i;
export const REDO_WORDS = /\b(?:re-?(?:land|appl|do\b|introduc)|recover|restor|bring back)/i;

/** How forges and merge queues name a PR in a subject. Of several numbers at the end, the last is the PR. */
const PR_SUBJECTS = [
  /\((?:#|gh-)(\d+)\)\.?$/i,
  /^(?:Merge pull request|Merge PR|Merge|Auto merge of|Rollup merge of) #(\d+)\b/,
];

export function prOf({ subject }: Pick<Commit, 'subject'>): number | undefined {
  const found = PR_SUBJECTS.map((form) => form.exec(subject)).find(Boolean);
  return found ? Number(found[1]) : undefined;
}

/** The subject, or the PR's title for GitHub's merge commits, whose subject holds only a branch name. */
export function headline({ subject, body }: Message): string {
  return (subject.startsWith('Merge pull request #') && body.split('\n', 1)[0]) || subject;
}

/** The headline less what a revert or backport wraps it in, so that those have the title of their original. */
export function titleOf(commit: Message): string {
  return headline(commit)
    .toLowerCase()
    .replace(/\((?:#|gh-|(?:backport|cherry-pick) #)\d+\)|["'`“”]/g, '')
    .replace(/^(?:\s*(?:\[[^\]]*\]|[\w-]+(?:\([^)]*\))?!?:|(?:revert|reapply|reland|backport)\b,?))+/, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** Bots name the branch of a revert or a backport after the original, as in `cherry-pick-12-to-1.0`. */
const MENTION =
  /(?:#|\/pull\/|\bpr[- ]?|\b(?:gh|revert|backport|cherry-pick)[-/])(\d+)\b(?!\.[\dx])|\b([\da-f]{7})[\da-f]{0,57}\b/gi;

/** The PRs and commits that a text names, each as `namesOf` gives it. */
export function mentions(text: string): string[] {
  return [...text.matchAll(MENTION)].map(([, number, id = '']) => (number ? `#${number}` : id));
}

export function revertedInTrailers({ body }: Commit): string[] {
  return [...body.matchAll(/^(?:This reverts commit|Reverts) (\S+)/gm)].flatMap(([, named = '']) => mentions(named));
}

export function pickedInTrailers({ body }: Commit): string[] {
  return [...body.matchAll(/\bcherry[- ]picked from (?:commit )?(\w+)/gi)].flatMap(([, named = '']) => mentions(named));
}

export function namesOf(commit: Commit, pr = prOf(commit)): string[] {
  return [commit.id.slice(0, 7), ...(pr ? [`#${pr}`] : [])];
}

/** Whether the headline has one of the words, or a paragraph has one beside one of the names. */
export function says(commit: Commit, words: RegExp, names: string[] = []): boolean {
  if (words.test(commit.subject) || words.test(headline(commit))) return true;
  return (
    names.length > 0 &&
    commit.body
      .split(/\n\s*\n|\n(?=[*-] )/)
      .some((paragraph) => words.test(paragraph) && mentions(paragraph).some((name) => names.includes(name)))
  );
}

export function shortId({ id }: Pick<Commit, 'id'>): string {
  return id.slice(0, 10);
}

/** A commit as a reason names it. */
export function label(commit: Commit): string {
  const pr = prOf(commit);
  return `${shortId(commit)}${pr ? ` (#${pr})` : ''}`;
}
