import { append } from '../../base/lists.js';
import type { Commit } from './history.js';

/** Commits by the keys that each one has, in their order. It is built when it is first asked. */
export class CommitIndex<Key> {
  #byKey?: Map<Key, Commit[]>;

  constructor(
    private readonly commits: Commit[],
    private readonly keysOf: (commit: Commit) => Key[],
  ) {}

  get(key: Key): Commit[] {
    this.#byKey ??= this.#build();
    return this.#byKey.get(key) ?? [];
  }

  /** The commits that pass the test, and have half of the keys or more. */
  withHalfOf(keys: Key[], test: (commit: Commit) => boolean): Commit[] {
    const counts = new Map<Commit, number>();
    for (const key of keys) {
      for (const commit of this.get(key)) if (test(commit)) counts.set(commit, (counts.get(commit) ?? 0) + 1);
    }
    return [...counts].flatMap(([commit, count]) => (count * 2 >= keys.length ? commit : []));
  }

  #build(): Map<Key, Commit[]> {
    const byKey = new Map<Key, Commit[]>();
    for (const commit of this.commits) {
      for (const key of new Set(this.keysOf(commit))) append(byKey, key, commit);
    }
    return byKey;
  }
}
