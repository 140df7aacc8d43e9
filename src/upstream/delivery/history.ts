import type { Repository } from '../git/repository.js';

export interface Commit {
  id: string;
  parents: string[];
  /** When it was written. A rebase or cherry-pick keeps this, so it helps to find a copy. It never decides. */
  authored: number;
  subject: string;
  body: string;
  /** Its place in the history. Every ancestor has a lower one. */
  order: number;
  /** One bit for each tip that has this commit. */
  tips: bigint;
  /** The same for commits of one chain of first parents. */
  chain?: number;
}

const LOG = ['log', '-z', '--topo-order', '--reverse', '--encoding=UTF-8', '--format=%H %at %P%n%s%n%b', '--stdin'];

/** Every commit below some tips, read by one git process, so that ancestry needs no more of them. */
export class History {
  /** Oldest first. */
  readonly commits: Commit[];
  readonly #byId: Map<string, Commit>;
  readonly #bits: Map<string, bigint>;

  /** Leaves out what lies below `except`. */
  static async read(repository: Repository, tips: string[], except: string[] = []): Promise<History> {
    const input = [...tips, ...except.map((id) => `^${id}`), ''].join('\n');
    return new History(tips.length > 0 ? await repository.git(LOG, { input }) : '', tips);
  }

  private constructor(log: string, tips: string[]) {
    this.#bits = new Map([...new Set(tips)].map((id, index) => [id, 1n << BigInt(index)]));
    this.commits = log
      .split('\0')
      .filter(Boolean)
      .map((record, order) => {
        const [head = '', subject = ''] = record.split('\n', 2);
        const [id = '', authored, ...parents] = head.trim().split(' ');
        const body = record.slice(head.length + subject.length + 2);
        return { id, parents, authored: Number(authored), subject, body, order, tips: this.#bits.get(id) ?? 0n };
      });
    this.#byId = new Map(this.commits.map((commit) => [commit.id, commit]));
    for (const commit of this.commits.toReversed()) {
      const parents = this.parentsOf(commit);
      commit.chain ??= commit.order;
      if (parents[0]) parents[0].chain ??= commit.chain;
      for (const parent of parents) parent.tips |= commit.tips;
    }
  }

  get(id: string | undefined): Commit | undefined {
    return this.#byId.get(id ?? '');
  }

  parentsOf(commit: Commit): Commit[] {
    return commit.parents.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** Whether `commit` is `tip` or one of its ancestors. */
  has(tip: string | undefined, commit: Commit): boolean {
    return (commit.tips & (this.#bits.get(tip ?? '') ?? 0n)) !== 0n;
  }

  /** Whether `older` is `newer` or one of its ancestors. */
  precedes(older: Commit, newer: Commit): boolean {
    const reached = new Set([newer]);
    for (const commit of reached) {
      // An ancestor comes earlier, and is in every tip that its descendant is in.
      if (commit.order < older.order || (older.tips & commit.tips) !== commit.tips) continue;
      if (commit.chain === older.chain) return true;
      for (const parent of this.parentsOf(commit)) reached.add(parent);
    }
    return false;
  }

  /** The commits that a merge brought in, oldest first; none if there are more than `limit`. */
  mergedBy(merge: Commit, limit: number): Commit[] {
    const [base, ...sides] = this.parentsOf(merge);
    const reached = new Set(sides);
    const merged: Commit[] = [];
    for (const commit of reached) {
      if (base && this.precedes(commit, base)) continue;
      if (merged.push(commit) > limit) return [];
      for (const parent of this.parentsOf(commit)) reached.add(parent);
    }
    return merged.sort((a, b) => a.order - b.order);
  }
}
