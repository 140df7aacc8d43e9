import type { Repository } from '../git/repository.js';

export interface Commit {
  id: string;
  parents: string[];
  /** When it was written, in seconds. A rebase or cherry-pick keeps this, so it helps to find a copy. */
  authored: number;
  committed: number;
  subject: string;
  body: string;
  /** Its place in the history. Every ancestor has a lower one. */
  order: number;
  /** One bit for each tip that has this commit. */
  tips: bigint;
  /** The order of the first commit of the trunk that has this one, and of the last one that this one has. */
  joins: number;
  forks: number;
}

export const DAY = 24 * 60 * 60;

const LOG = ['log', '-z', '--topo-order', '--reverse', '--encoding=UTF-8', '--format=%H %at %ct %P%n%s%n%b', '--stdin'];

/** Every commit below some tips, read by one git process, so that ancestry needs no more of them. */
export class History {
  /** Oldest first. */
  readonly commits: Commit[];
  readonly #byId: Map<string, Commit>;
  readonly #bits: Map<string, bigint>;

  /** The first tip's chain of first parents is the trunk. What lies below `except` is left out. */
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
        const [id = '', authored, committed, ...parents] = head.trim().split(' ');
        const body = record.slice(head.length + subject.length + 2);
        return {
          id,
          parents,
          authored: Number(authored),
          committed: Number(committed),
          subject,
          body,
          order,
          tips: this.#bits.get(id) ?? 0n,
          joins: Infinity,
          forks: -1,
        };
      });
    this.#byId = new Map(this.commits.map((commit) => [commit.id, commit]));
    for (let commit = this.get(tips[0]); commit; commit = this.get(commit.parents[0])) {
      commit.joins = commit.forks = commit.order;
    }
    for (const commit of this.commits) {
      for (const parent of this.#parentsOf(commit)) commit.forks = Math.max(commit.forks, parent.forks);
    }
    for (const commit of this.commits.toReversed()) {
      for (const parent of this.#parentsOf(commit)) {
        // An only child's set is shared, which keeps a long history with many tags small.
        parent.tips = parent.tips === 0n ? commit.tips : parent.tips | commit.tips;
        parent.joins = Math.min(parent.joins, commit.joins);
      }
    }
  }

  get(id: string | undefined): Commit | undefined {
    return this.#byId.get(id ?? '');
  }

  /** Whether `commit` is `tip` or one of its ancestors. */
  has(tip: string | undefined, commit: Commit): boolean {
    return (commit.tips & (this.#bits.get(tip ?? '') ?? 0n)) !== 0n;
  }

  /** The same for a commit's id. */
  hasId(tip: string | undefined, id: string): boolean {
    const commit = this.get(id);
    return !!commit && this.has(tip, commit);
  }

  /** A commit and its ancestors, oldest first. */
  below(id: string): Commit[] {
    const reached = new Set([this.get(id) ?? []].flat());
    for (const commit of reached) for (const parent of this.#parentsOf(commit)) reached.add(parent);
    return [...reached].sort((a, b) => a.order - b.order);
  }

  /** Whether `older` is `newer` or one of its ancestors. */
  precedes(older: Commit, newer: Commit): boolean {
    if (older.joins <= newer.forks) return true;
    if (older.order > newer.order || older.joins > newer.joins || older.forks > newer.forks) return false;
    // No path between them leads over the trunk, so only side branches are left to walk.
    const reached = new Set([newer]);
    for (const commit of reached) {
      if (commit === older) return true;
      if (commit.order < older.order || commit.joins < older.joins || (older.tips & commit.tips) !== commit.tips)
        continue;
      for (const parent of this.#parentsOf(commit)) reached.add(parent);
    }
    return false;
  }

  /** The commits that a merge brought in, oldest first; none if there are more than `limit`. */
  mergedBy(merge: Commit, limit: number): Commit[] {
    const [base, ...sides] = this.#parentsOf(merge);
    const reached = new Set(sides);
    const merged: Commit[] = [];
    for (const commit of reached) {
      if (base && this.precedes(commit, base)) continue;
      if (merged.push(commit) > limit) return [];
      for (const parent of this.#parentsOf(commit)) reached.add(parent);
    }
    return merged.sort((a, b) => a.order - b.order);
  }

  #parentsOf(commit: Commit): Commit[] {
    return commit.parents.map((id) => this.#byId.get(id)).filter((parent) => parent !== undefined);
  }
}
