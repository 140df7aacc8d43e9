import { closedIssues } from '../tracker/closing-words.js';
import { CommitIndex } from './commit-index.js';
import { type Span, spanOf } from './edits.js';
import type { Commit, History } from './history.js';
import { headline, prOf, REVERT_WORDS, says, titleOf } from './messages.js';

/** What to look for in the history: a commit, else the commits that name a PR, else those that close an issue. */
export interface Lead {
  commit?: string;
  pr?: number;
  issue?: number;
  /** The PR's title and its number of commits, which tell a rebase from a squash. */
  title?: string;
  commits?: number;
  /** No tracker has said that `pr` is a merged PR. */
  unconfirmed?: boolean;
}

/** A PR or commit as it was merged. */
export interface Fix extends Span {
  pr?: number;
  /** The commits of a merged or rebased PR, which may be picked or reverted one by one. */
  parts: Commit[];
  /** It was found by a message that closes the issue. */
  closes?: boolean;
  note?: string;
}

const MAX_PARTS = 30;

/** Finds what leads point to. A PR has one fix at most, and an issue one for each commit that claims to close it. */
export function fixFinder(history: History, branch: string | undefined, repo?: string): (lead: Lead) => Fix[] {
  const byPr = new CommitIndex(history.commits, (commit) => [prOf(commit)]);
  const byIssue = new CommitIndex(history.commits, (commit) =>
    // A revert quotes the subject of what it undoes.
    closedIssues(`${commit.subject}\n${commit.body}`.replace(/^.*\brevert\b.*["“].*$/gim, ''), repo),
  );

  /** Backports keep their original's message, so the branch is asked first. */
  function preferBranch(commits: Commit[]): Commit[] {
    const onBranch = commits.filter((commit) => history.has(branch, commit));
    return onBranch.length > 0 ? onBranch : commits;
  }

  function named(pr: number): Fix[] {
    const all = preferBranch(byPr.get(pr));
    // `revert: a title (#12)` ends like the PR that it undoes.
    const commits = all.filter((commit, index) => index === 0 || !says(commit, REVERT_WORDS));
    const last = commits.findLast(({ subject }) => subject.startsWith('Merge pull request')) ?? commits.at(-1);
    if (!last) return [];
    const commit = last.parents.length > 1 ? last : (commits.find((each) => titleOf(each) === titleOf(last)) ?? last);
    const fix = fixAt(commit, { pr });
    const rival = commits.some((each) => titleOf(each) !== titleOf(commit) && !fix.parts.includes(each));
    return [{ ...fix, note: rival ? `several commits name #${pr}, and the last was taken` : undefined }];
  }

  function fixAt(commit: Commit, { pr = prOf(commit), title, commits = 1 }: Lead): Fix {
    if (commit.parents.length > 1) {
      const parts = history.mergedBy(commit, MAX_PARTS).filter(({ parents }) => parents.length === 1);
      return { ...spanOf(commit), pr, parts };
    }
    const parts = [commit];
    const squashed = prOf(commit) !== undefined || headline(commit) === title;
    while (!squashed && parts.length < commits) {
      const parent = history.get(parts[0]?.parents[0]);
      if (parent?.parents.length !== 1 || prOf(parent)) break;
      parts.unshift(parent);
    }
    return {
      commit,
      base: parts[0]?.parents[0],
      pr,
      parts: parts.length > 1 && parts.length <= MAX_PARTS ? parts : [],
    };
  }

  return (lead) => {
    const commit = history.get(lead.commit);
    const fixes = commit ? [fixAt(commit, lead)] : lead.pr ? named(lead.pr) : [];
    if (fixes.length > 0 || !lead.issue) return fixes;
    return preferBranch(byIssue.get(lead.issue)).map((each) => ({ ...fixAt(each, {}), closes: true }));
  };
}
