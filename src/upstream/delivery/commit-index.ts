import { append } from '../../base/append.js';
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

  #build(): Map<Key, Commit[]> {
    const byKey = new Map<Key, Commit[]>();
    for (const commit of this.commits) {
      for (const key of new Set(this.keysOf(commit))) append(byKey, key, commit);
    }
    return byKey;
  }
}
