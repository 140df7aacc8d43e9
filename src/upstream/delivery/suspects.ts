import type { Repository } from '../git/repository.js';
import { CommitIndex } from './commit-index.js';
import { corePaths, deletesAll, type Edits, readEdits, type Span, spanOf } from './edits.js';
import type { Commit, History } from './history.js';
import {
  COPY_WORDS,
  mentions,
  namesOf,
  prOf,
  REDO_WORDS,
  REVERT_WORDS,
  revertedInTrailers,
  says,
  titleOf,
} from './messages.js';

/** A whole fix or one commit of it, to be looked for elsewhere. */
export interface Original extends Span {
  /** What a message may call it. */
  names: string[];
}

/** A commit that may bring the original again, or undo it. Its content decides. */
export interface Suspect {
  commit: Commit;
  edits: Edits;
  /** One of the two messages names the other, or they have one title. */
  linked: boolean;
  saysRevert: boolean;
  /** It has the line that git or GitHub writes when it reverts the original. */
  trailer: boolean;
  /** One of the two is called a backport of the other, or it has the marks of a cherry-pick. */
  saysCopy: boolean;
  saysRedo: boolean;
  /** Its headline speaks of a revert or a backport, so it may hold several at once. */
  announced: boolean;
  /** It gives each of the original's files a content from before the original. */
  restores: boolean;
}

/** How far before a fix, in commits, the state that a rollback restores may lie. */
const LOOK_BACK = 2000;
/** How many commits are compared for each weak sign, such as having the same files. */
const NEAREST = 20;

/** Narrows the history down to the few commits whose patches are worth reading, by messages and blob ids alone. */
export class Suspects {
  readonly #byMention: CommitIndex<string>;
  readonly #byName: CommitIndex<string>;
  readonly #byTitle: CommitIndex<string>;
  readonly #byPath: CommitIndex<string>;
  readonly #byPathSet: CommitIndex<string>;
  readonly #announced: Set<Commit>;

  static async survey(repository: Repository, history: History, originals: Original[]): Promise<Suspects> {
    const start = originals.reduce((least, { commit }) => Math.min(least, commit.order), Infinity) - LOOK_BACK;
    const tips = originals.reduce((all, { commit }) => all | commit.tips, 0n);
    // A merge that is no PR only repeats the changes of its commits.
    const commits = history.commits.filter(
      (commit) =>
        (commit.order >= start || (commit.tips & tips) !== tips) && (commit.parents.length < 2 || prOf(commit)),
    );
    const edits = await readEdits(repository, [...commits.map(spanOf), ...originals]);
    return new Suspects(
      history,
      commits,
      new Map([...commits, ...originals].map((each, index) => [each, edits[index] as Edits])),
    );
  }

  private constructor(
    private readonly history: History,
    commits: Commit[],
    private readonly edits: Map<Commit | Span, Edits>,
  ) {
    this.#byMention = new CommitIndex(commits, ({ subject, body }) => mentions(`${subject}\n${body}`));
    this.#byName = new CommitIndex(commits, (commit) => namesOf(commit));
    this.#byTitle = new CommitIndex(commits, (commit) => [titleOf(commit)]);
    this.#byPath = new CommitIndex(commits, (commit) => [...this.editsOf(commit).keys()]);
    this.#byPathSet = new CommitIndex(commits, (commit) => [corePaths(this.editsOf(commit)).join('\n')]);
    this.#announced = new Set(
      commits.filter((commit) => [REVERT_WORDS, COPY_WORDS].some((words) => says(commit, words))),
    );
  }

  editsOf(change: Commit | Span): Edits {
    return this.edits.get(change) ?? new Map();
  }

  of(original: Original): Suspect[] {
    const { commit: origin, names } = original;
    const edits = this.editsOf(original);
    const core = corePaths(edits);
    if (core.length === 0) return [];
    const inRange = ({ order, tips }: Commit): boolean =>
      order >= origin.order - LOOK_BACK || (tips & origin.tips) !== origin.tips;
    const elsewhere = (commits: Commit[]): Commit[] =>
      commits.filter((each) => inRange(each) && !this.history.precedes(each, origin));
    const distance = ({ authored }: Commit): number => Math.abs(authored - origin.authored);
    const nearest = (commits: Commit[]): Commit[] =>
      elsewhere(commits)
        .sort((a, b) => distance(a) - distance(b))
        .slice(0, NEAREST);

    const naming = new Set(elsewhere(names.flatMap((name) => this.#byMention.get(name))));
    const named = new Set(
      elsewhere(mentions(`${origin.subject}\n${origin.body}`).flatMap((name) => this.#byName.get(name))),
    );
    const linked = new Set([...naming, ...named, ...nearest(this.#byTitle.get(titleOf(origin)))]);
    const touching = core.map((path) => this.#byPath.get(path)).reduce((a, b) => (b.length < a.length ? b : a));
    const repeats = (commit: Commit): boolean =>
      this.#sets(commit, edits, (path, blob) => blob === edits.get(path)?.after);
    const restores = (commit: Commit): boolean =>
      this.#sets(commit, edits, (path, blob) => this.#wasBefore(original, path, blob)) &&
      !repeats(commit) &&
      (says(commit, REVERT_WORDS, names) || !deletesAll(this.editsOf(commit), edits));
    // A cherry-pick keeps the subject and the author's date. One that has a PR of its own adds that number at the end.
    const isPicked = (commit: Commit): boolean =>
      titleOf(commit) === titleOf(origin) &&
      !says(commit, REVERT_WORDS) &&
      (commit.authored === origin.authored || mentions(commit.subject).some((name) => names.includes(name)));
    // Words count only beside the original, as later commits merely tell its story.
    const saysCopy = (commit: Commit): boolean =>
      (commit.subject === origin.subject && prOf(commit) !== undefined) ||
      (!this.history.precedes(origin, commit) &&
        (isPicked(commit) ||
          (naming.has(commit) && says(commit, COPY_WORDS, names)) ||
          (named.has(commit) && says(origin, COPY_WORDS, namesOf(commit)))));
    const all = new Set([
      ...linked,
      ...elsewhere(touching.filter((commit) => repeats(commit) || restores(commit))),
      ...nearest(touching.filter((commit) => this.#announced.has(commit))),
      ...nearest(this.#byPathSet.get(core.join('\n'))),
    ]);
    return [...all].map((commit) => ({
      commit,
      edits: this.editsOf(commit),
      linked: linked.has(commit),
      saysRevert: says(commit, REVERT_WORDS, names),
      saysCopy: saysCopy(commit),
      trailer: revertedInTrailers(commit).some((name) => names.includes(name)),
      saysRedo: naming.has(commit) && says(commit, REDO_WORDS),
      announced: this.#announced.has(commit),
      restores: restores(commit),
    }));
  }

  /** Whether the commit changes every one of the edited files, each to a blob that passes the test. */
  #sets(commit: Commit, edits: Edits, test: (path: string, blob?: string) => boolean): boolean {
    const own = this.editsOf(commit);
    if (own.size < edits.size) return false;
    const paths = [...edits.keys()];
    return paths.every((path) => own.has(path)) && paths.every((path) => test(path, own.get(path)?.after));
  }

  #wasBefore(original: Original, path: string, blob?: string): boolean {
    if (blob === this.editsOf(original).get(path)?.before) return true;
    return this.#byPath
      .get(path)
      .some(
        (commit) =>
          commit.order < original.commit.order &&
          commit.order >= original.commit.order - LOOK_BACK &&
          this.editsOf(commit).get(path)?.before === blob &&
          this.history.precedes(commit, this.history.get(original.base) ?? original.commit),
      );
  }
}
