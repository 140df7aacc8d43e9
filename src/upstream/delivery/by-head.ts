import { CommitIndex } from './commit-index.js';
import { type Fix, fixAt } from './fix.js';
import type { Commit, History } from './history.js';
import { prOf, shortId } from './messages.js';
import type { Pull } from './pulls.js';

/** A rebase keeps both. */
function identityOf({ authored, subject }: Commit): string {
  return `${authored} ${subject}`;
}

/** Makes the finder of a PR whose own commits are in the history, as they were pushed or rebased. */
export function headFinder(history: History): (pr: number, pull: Pull) => Fix | undefined {
  const twins = new CommitIndex(history.commits, (commit) => [identityOf(commit)]);
  const merges = new CommitIndex(history.commits, ({ parents }) => parents.slice(1));

  function pushed(pr: number, head: Commit): Fix | undefined {
    // A PR that was emptied points at someone else's commit.
    if (prOf(head)) return undefined;
    // A merge that some version lacks, though it has the head, merged a whole branch and not this PR.
    const merge = merges.get(head.id).find(({ tips }) => tips === head.tips && head.joins !== head.order);
    const proof = merge ? `${shortId(merge)} merges the head of #${pr}` : `${shortId(head)} is the head of #${pr}`;
    return fixAt(history, merge ?? head, { pr }, proof);
  }

  return (pr, pull) => {
    if (pull.own.length === 0) return pushed(pr, pull.commit);
    // A backport has twins on two branches, and its own are those that follow what it was based on.
    const base = history.get(pull.base);
    const own = pull.own.filter(({ parents }) => parents.length === 1);
    const rebased = own.map((commit) => {
      const all = twins.get(identityOf(commit));
      return all.find((twin) => base && history.precedes(base, twin)) ?? all[0];
    });
    const last = rebased.at(-1);
    if (!last || !rebased.every(Boolean)) return undefined;
    return fixAt(history, last, { pr, commits: own.length }, `${shortId(last)} is the head of #${pr}, rebased`);
  };
}
