import { CommitIndex } from './commit-index.js';
import type { Diffs } from './diffs.js';
import { corePaths, deletesAll, type Edits, spanOf } from './edits.js';
import type { Commit, History } from './history.js';
import { namesOf, prOf, REVERT_WORDS, says, titleOf } from './messages.js';
import { isAnnounced, mentionsOf, type Original, SHORTLY, type Suspect, tiesOf } from './suspect.js';

/** How far before a fix, in commits, the state that a rollback restores may lie. */
const LOOK_BACK = 2000;
/** How many commits are compared for each weak sign, such as having the same files. */
const NEAREST = 20;

/** Narrows the history down to the few commits whose patches are worth reading, by messages and blob ids alone. */
export class Suspects {
  readonly #edits: Map<Commit, Edits>;
  readonly #byMention: CommitIndex<string>;
  readonly #byName: CommitIndex<string>;
  readonly #byTitle: CommitIndex<string>;
  readonly #byPath: CommitIndex<string>;
  readonly #byPathSet: CommitIndex<string>;
  /** By each blob that it replaces, and each path that it makes. */
  readonly #byReplaced: CommitIndex<string>;
  readonly #announced: Set<Commit>;

  static async survey(history: History, diffs: Diffs, originals: Original[]): Promise<Suspects> {
    const start = originals.reduce((least, { commit }) => Math.min(least, commit.order), Infinity) - LOOK_BACK;
    const tips = originals.reduce((all, { commit }) => all | commit.tips, 0n);
    // A merge that is no PR only repeats the changes of its commits.
    const commits = history.commits.filter(
      (commit) =>
        (commit.order >= start || (commit.tips & tips) !== tips) && (commit.parents.length < 2 || prOf(commit)),
    );
    await diffs.load([...commits.map(spanOf), ...originals]);
    return new Suspects(history, diffs, commits);
  }

  private constructor(
    private readonly history: History,
    private readonly diffs: Diffs,
    commits: Commit[],
  ) {
    this.#edits = new Map(commits.map((commit) => [commit, diffs.edits(spanOf(commit))]));
    this.#byMention = new CommitIndex(commits, mentionsOf);
    this.#byName = new CommitIndex(commits, (commit) => namesOf(commit));
    this.#byTitle = new CommitIndex(commits, (commit) => [titleOf(commit)]);
    this.#byPath = new CommitIndex(commits, (commit) => [...this.#editsOf(commit).keys()]);
    this.#byPathSet = new CommitIndex(commits, (commit) => [corePaths(this.#editsOf(commit)).join('\n')]);
    this.#byReplaced = new CommitIndex(commits, (commit) =>
      [...this.#editsOf(commit)].map(([path, { before }]) => before ?? path),
    );
    this.#announced = new Set(commits.filter(isAnnounced));
  }

  of(original: Original): Suspect[] {
    const { commit: origin, names } = original;
    const edits = this.diffs.edits(original);
    const core = corePaths(edits);
    if (core.length === 0) return [];
    const inRange = ({ order, tips }: Commit): boolean =>
      order >= origin.order - LOOK_BACK || (tips & origin.tips) !== origin.tips;
    const isElsewhere = (commit: Commit): boolean => inRange(commit) && !this.history.precedes(commit, origin);
    const elsewhere = (commits: Commit[]): Commit[] => commits.filter(isElsewhere);
    const distance = ({ authored }: Commit): number => Math.abs(authored - origin.authored);
    const nearest = (commits: Commit[]): Commit[] => {
      const taken: Commit[] = [];
      for (const commit of commits.toSorted((a, b) => distance(a) - distance(b))) {
        if (isElsewhere(commit) && taken.push(commit) === NEAREST) break;
      }
      return taken;
    };

    const naming = new Set(elsewhere(names.flatMap((name) => this.#byMention.get(name))));
    const named = new Set(elsewhere(mentionsOf(origin).flatMap((name) => this.#byName.get(name))));
    const touching = core.map((path) => this.#byPath.get(path)).reduce((a, b) => (b.length < a.length ? b : a));
    const repeats = (commit: Commit): boolean =>
      this.#sets(commit, edits, (path, blob) => blob === edits.get(path)?.after);
    const restores = (commit: Commit): boolean =>
      this.#sets(commit, edits, (path, blob) => this.#wasBefore(original, path, blob)) &&
      !repeats(commit) &&
      (says(commit, REVERT_WORDS, naming.has(commit) ? names : []) || !deletesAll(this.#editsOf(commit), edits));
    const all = new Set([
      ...naming,
      ...named,
      ...nearest(this.#byTitle.get(titleOf(origin))),
      ...elsewhere(touching.filter((commit) => repeats(commit) || restores(commit))),
      ...nearest(touching.filter((commit) => this.#announced.has(commit))),
      ...nearest(this.#byPathSet.get(core.join('\n'))),
      ...nearest(this.#onOtherLines(original, core)),
    ]);
    return [...all].map((commit) =>
      Object.assign(tiesOf(this.history, original, commit, { naming: naming.has(commit), named: named.has(commit) }), {
        commit,
        edits: this.#editsOf(commit),
        restores: restores(commit),
      }),
    );
  }

  /** The commits that touch half of the files or more, in a version that lacks the original. One may hold it among others. */
  #onOtherLines({ commit: origin, written }: Original, core: string[]): Commit[] {
    return this.#byPath
      .withHalfOf(core, ({ forks, committed }) => forks < origin.joins && committed >= written - SHORTLY)
      .filter(({ tips }) => (tips & origin.tips) !== tips);
  }

  #editsOf(commit: Commit): Edits {
    return this.#edits.get(commit) ?? new Map();
  }

  /** Whether the commit changes every one of the edited files, each to a blob that passes the test. */
  #sets(commit: Commit, edits: Edits, test: (path: string, blob?: string) => boolean): boolean {
    const own = this.#editsOf(commit);
    if (own.size < edits.size) return false;
    for (const path of edits.keys()) if (!own.has(path)) return false;
    return [...edits.keys()].every((path) => test(path, own.get(path)?.after));
  }

  #wasBefore(original: Original, path: string, blob?: string): boolean {
    if (blob === this.diffs.edits(original).get(path)?.before) return true;
    return this.#byReplaced
      .get(blob ?? path)
      .some(
        (commit) =>
          commit.order < original.commit.order &&
          commit.order >= original.commit.order - LOOK_BACK &&
          this.#editsOf(commit).has(path) &&
          this.#editsOf(commit).get(path)?.before === blob &&
          this.history.precedes(commit, this.history.get(original.base) ?? original.commit),
      );
  }
}
