import type { Repository } from '../git/repository.js';
import { CommitIndex } from './commit-index.js';
import { spanOf } from './edits.js';
import { findEvents } from './events.js';
import { type Fix, fixFinder, type Lead } from './fixes.js';
import { type Commit, History } from './history.js';
import { namesOf, prOf } from './messages.js';
import type { Original } from './suspects.js';
import { agreedTrace, type Scope, type Trace, traceOf } from './trace.js';

/** The history of a scope, and what can be learnt from it. The number of git processes is the same for any number of leads. */
export class Survey {
  static async open(repository: Repository, scope: Scope, fetchesBlobs: boolean): Promise<Survey> {
    return new Survey(
      repository,
      scope,
      await History.read(repository, [scope.branch ?? [], scope.tips].flat()),
      fetchesBlobs,
    );
  }

  private constructor(
    private readonly repository: Repository,
    private readonly scope: Scope,
    private readonly history: History,
    private readonly fetchesBlobs: boolean,
  ) {}

  async trace(leads: Lead[]): Promise<(Trace | null)[]> {
    const { repository, history, scope } = this;
    const cases = leads.map(fixFinder(history, scope.branch, scope.repo)).map((fixes) => fixes.map(withOriginals));
    const originals = cases.flat().flatMap(({ whole, parts }) => [whole, ...parts]);
    const events = await findEvents(repository, history, originals, this.fetchesBlobs);
    return cases.map((fixes, index) => {
      const traces = fixes.map(({ fix, whole, parts }) =>
        traceOf(
          fix,
          events.get(whole) ?? [],
          parts.map((part) => events.get(part) ?? []),
          history,
          scope,
        ),
      );
      return agreedTrace(traces, leads[index]?.issue);
    });
  }

  /** Where the commits of each PR's head went, for a PR that was pushed or rebased and so left no number behind. */
  async placeHeads(heads: string[]): Promise<(Lead | null)[]> {
    const outside = await History.read(this.repository, heads, this.scope.tips);
    const identity = ({ authored, subject }: Commit): string => `${authored} ${subject}`;
    const twins = new CommitIndex(this.history.commits, (commit) => [identity(commit)]);
    return heads.map((head) => {
      const pushed = this.history.get(head);
      // A PR that was emptied points at someone else's commit.
      if (pushed) return prOf(pushed) ? null : { commit: head };
      const own = outside.commits.filter((commit) => outside.has(head, commit) && commit.parents.length === 1);
      // A backport has twins on two branches, and its own are those that follow what it was based on.
      const base = this.history.get(own[0]?.parents[0]);
      const rebased = own.map((commit) => {
        const all = twins.get(identity(commit));
        return all.find((twin) => base && this.history.precedes(base, twin)) ?? all[0];
      });
      const last = rebased.at(-1);
      return last && rebased.every(Boolean) ? { commit: last.id, commits: own.length } : null;
    });
  }

  /** The PRs that commits name on branches which are not asked about. */
  async prsElsewhere(branches: string[]): Promise<number[]> {
    return (await History.read(this.repository, branches, this.scope.tips)).commits.flatMap(
      (commit) => prOf(commit) ?? [],
    );
  }
}

function withOriginals(fix: Fix): { fix: Fix; whole: Original; parts: Original[] } {
  // The only commit of a merged PR is the whole of it, under another name.
  const aliases = fix.parts.length === 1 ? fix.parts.flatMap((part) => namesOf(part)) : [];
  return {
    fix,
    whole: { commit: fix.commit, base: fix.base, names: [...namesOf(fix.commit, fix.pr), ...aliases] },
    parts: fix.parts.map((part) => ({ ...spanOf(part), names: namesOf(part) })),
  };
}
