import { once } from '../../base/once.js';
import { closedIssues } from '../tracker/closing-words.js';
import { CommitIndex } from './commit-index.js';
import type { Diffs } from './diffs.js';
import { isCore, type Span, spanOf } from './edits.js';
import { type Fix, fixAt } from './fix.js';
import { type Commit, DAY, type History } from './history.js';
import { prOf, REVERT_WORDS, says, shortId, titleOf } from './messages.js';
import { inheritedCommits } from './numbering.js';
import { mayHaveMerged, type Pull } from './pulls.js';
import type { Scope } from './scope.js';

/** A commit that follows a PR up under its number does so within this time. */
const FOLLOW_UP = 365 * DAY;

/** Finds fixes by the numbers in commit messages. */
export class ByMessage {
  readonly #byPr: CommitIndex<number | undefined>;
  readonly #byIssue: CommitIndex<number>;
  readonly #inherited = once(() => inheritedCommits(this.history));

  constructor(
    private readonly history: History,
    private readonly diffs: Diffs,
    private readonly scope: Scope,
  ) {
    this.#byPr = new CommitIndex(history.commits, (commit) => [prOf(commit)]);
    this.#byIssue = new CommitIndex(history.commits, (commit) =>
      // A revert quotes the subject of what it undoes.
      closedIssues(`${commit.subject}\n${commit.body}`.replace(/^.*\brevert\b.*["“].*$/gim, ''), scope.repo),
    );
  }

  isInherited(commit: Commit): boolean {
    return this.#inherited()(commit);
  }

  /** Whether only the history of the repository that this one came from has the number. */
  isInheritedNumber(pr: number): boolean {
    const commits = this.#byPr.get(pr);
    return commits.length > 0 && commits.every((commit) => this.isInherited(commit));
  }

  /** What must be loaded before `pr` is asked: the files settle which of several commits is the PR. */
  spansFor(pr: number, pull: Pull | undefined): Span[] {
    const commits = this.#naming(pr, pull);
    return new Set(commits.map(titleOf)).size > 1 ? [...commits.map(spanOf), ...(pull?.base ? [pull] : [])] : [];
  }

  pr(pr: number, pull: Pull | undefined): Fix | undefined {
    const all = this.#preferBranch(this.#ofThisPr(this.#naming(pr, pull), pull));
    // `revert: a title (#12)` ends like the PR that it undoes.
    const commits = all.filter((commit, index) => index === 0 || !says(commit, REVERT_WORDS));
    const last = commits.findLast(({ subject }) => subject.startsWith('Merge pull request')) ?? commits.at(-1);
    if (!last) return undefined;
    const commit = last.parents.length > 1 ? last : (commits.find((each) => titleOf(each) === titleOf(last)) ?? last);
    const fix = fixAt(this.history, commit, { pr }, `the subject of ${shortId(commit)} names #${pr}`);
    const rival = commits.some((each) => titleOf(each) !== titleOf(commit) && !fix.parts.includes(each));
    return { ...fix, note: rival ? `several commits name #${pr}, and the last was taken` : undefined };
  }

  /** One fix for each commit that claims to close the issue. */
  issue(issue: number): Fix[] {
    const commits = this.#byIssue.get(issue).filter((commit) => !this.isInherited(commit));
    return this.#preferBranch(commits).map((commit) => ({
      ...fixAt(this.history, commit, {}, `${shortId(commit)} says that it closes #${issue}`),
      closes: true,
    }));
  }

  #naming(pr: number, pull: Pull | undefined): Commit[] {
    return this.#byPr
      .get(pr)
      .filter((commit) => (pull ? mayHaveMerged(this.history, pull, commit) : !this.isInherited(commit)));
  }

  /** Leaves out the commits of another PR with the same number. */
  #ofThisPr(commits: Commit[], pull: Pull | undefined): Commit[] {
    const pathsOf = (span: Span): string[] => [...this.diffs.edits(span).keys()];
    const touches = (commit: Commit, paths: string[]): boolean =>
      paths.some((path) => this.diffs.edits(spanOf(commit)).has(path));
    const ownFiles = pull ? commits.filter((commit) => touches(commit, pathsOf(pull))) : [];
    if (ownFiles.length > 0) return ownFiles;
    const replaces = (newer: Commit, older: Commit): boolean => {
      if (titleOf(newer) === titleOf(older) || says(newer, REVERT_WORDS)) return false;
      if (newer.authored - older.authored > FOLLOW_UP) return true;
      const core = pathsOf(spanOf(newer)).filter(isCore);
      return this.history.precedes(older, newer) && core.length > 0 && !touches(older, core);
    };
    return commits.filter((older) => !commits.some((newer) => replaces(newer, older)));
  }

  /** Backports keep their original's message, so the branch is asked first. */
  #preferBranch(commits: Commit[]): Commit[] {
    const onBranch = commits.filter((commit) => this.history.has(this.scope.branch, commit));
    return onBranch.length > 0 ? onBranch : commits;
  }
}
