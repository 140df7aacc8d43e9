import type { Repository } from '../git/repository.js';

export interface Commit {
  id: string;
  parents: string[];
  subject: string;
  body: string;
  /** Its place in the history. Every ancestor has a lower one. */
  order: number;
  /** One bit for each tip that has this commit. */
  tips: bigint;
}

/** Every commit below some tips, read by one git process, so that ancestry needs no more of them. */
export class History {
  /** Oldest first. */
  readonly commits: Commit[];
  readonly #byId: Map<string, Commit>;
  readonly #bits: Map<string, bigint>;

  static async read(repository: Repository, tips: string[]): Promise<History> {
    const args = ['log', '-z', '--topo-order', '--reverse', '--encoding=UTF-8', '--format=%H %P%n%s%n%b', '--stdin'];
    return new History(tips.length > 0 ? await repository.git(args, { input: `${tips.join('\n')}\n` }) : '', tips);
  }

  private constructor(log: string, tips: string[]) {
    this.#bits = new Map([...new Set(tips)].map((id, index) => [id, 1n << BigInt(index)]));
    this.commits = log
      .split('\0')
      .filter(Boolean)
      .map((record, order) => {
        const [head = '', subject = ''] = record.split('\n', 2);
        const [id = '', ...parents] = head.trim().split(' ');
        const body = record.slice(head.length + subject.length + 2);
        return { id, parents, subject, body, order, tips: this.#bits.get(id) ?? 0n };
      });
    this.#byId = new Map(this.commits.map((commit) => [commit.id, commit]));
    for (const commit of this.commits.toReversed()) {
      for (const parent of this.parentsOf(commit)) parent.tips |= commit.tips;
    }
  }

  get(id: string): Commit | undefined {
    return this.#byId.get(id);
  }

  parentsOf(commit: Commit): Commit[] {
    return commit.parents.flatMap((id) => this.#byId.get(id) ?? []);
  }

  /** Whether `commit` is `tip` or one of its ancestors. */
  has(tip: string, commit: Commit): boolean {
    return (commit.tips & (this.#bits.get(tip) ?? 0n)) !== 0n;
  }
}
