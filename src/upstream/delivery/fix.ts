import { type Span, spanOf } from './edits.js';
import type { Commit, History } from './history.js';
import { headline, prOf } from './messages.js';

/** What is known of a fix before the history is read. */
export interface Lead {
  /** The tracker's merge commit, or the commit that closed an issue. */
  commit?: string;
  pr?: number;
  /** The commit of `refs/pull/N/head`. */
  head?: string;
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
  /** How its commit is known, as a clause such as "the tracker names 1a2b3c4d5e". */
  proof: string;
  /** When the PR's first commit was written, if that is earlier than the history shows. */
  written?: number;
  /** It was found by a message that closes the issue. */
  closes?: boolean;
  /** Another PR brought in the change, so this one may never have been merged. */
  superseded?: boolean;
  note?: string;
}

const MAX_PARTS = 30;

/** The fix that ends in `commit`. */
export function fixAt(history: History, commit: Commit, lead: Lead, proof: string): Fix {
  const { pr = prOf(commit), title, commits = 1 } = lead;
  if (commit.parents.length > 1) {
    const parts = history.mergedBy(commit, MAX_PARTS).filter(({ parents }) => parents.length === 1);
    return { ...spanOf(commit), pr, parts, proof };
  }
  const parts = [commit];
  const squashed = prOf(commit) !== undefined || headline(commit) === title;
  while (!squashed && parts.length < commits) {
    const parent = history.get(parts[0]?.parents[0]);
    if (parent?.parents.length !== 1 || prOf(parent)) break;
    parts.unshift(parent);
  }
  const base = parts[0]?.parents[0];
  return { commit, base, pr, parts: parts.length > 1 && parts.length <= MAX_PARTS ? parts : [], proof };
}
