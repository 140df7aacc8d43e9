import type { Unreadable } from '../../base/errors.js';

/** What closed an issue: a PR of the same repository, a commit, or both. */
export interface Closer {
  pr?: number;
  commit?: string;
  title?: string;
  commits?: number;
}

/** An issue or PR as a tracker describes it. */
export interface Item {
  number: number;
  kind: 'issue' | 'pr';
  title?: string;
  state: 'open' | 'closed' | 'merged' | 'unknown';
  stateReason?: string;
  /** Undefined where a tracker's file leaves them out. */
  labels?: string[];
  createdAt?: string;
  closedAt?: string;
  mergedAt?: string;
  url?: string;
  /** Of a merged PR. After a rebase, it is the last of the PR's commits. */
  mergeCommit?: string;
  /** How many commits a PR has. */
  commits?: number;
  /** Of a closed issue. */
  closedBy?: Closer;
  /** Why the merge commit or the closer could not be looked up. */
  incomplete?: Unreadable;
}

export type Answers = Map<number, Item | Unreadable>;

/** Gives an answer for each of the numbers, or throws `Unreadable` for all of them. */
export type LookUp = (numbers: number[]) => Promise<Answers>;
