import { posix } from 'node:path';
import { CommitIndex } from './commit-index.js';
import type { Diffs, PatchOf } from './diffs.js';
import { corePaths, spanOf } from './edits.js';
import { type Commit, DAY, type History } from './history.js';
import { FixLines, HALF, Likeness, NEARLY_ALL } from './likeness.js';
import { prOf } from './messages.js';
import { mayHaveMerged, type Pull } from './pulls.js';

/** The commit that is most like a PR. Unless it `holds` the PR's whole change, it is only a cause for doubt. */
export interface Squash {
  commit: Commit;
  content: 'holds' | 'resembles' | 'unread';
}

/** How many of the likeliest commits are read: first a few, since a squash is nearly always among them. */
const ROUNDS = [3, 40];

/** Looks among `pool` for the commits that PRs were squashed into. A PR that no commit is like is left out. */
export async function findSquashes(
  history: History,
  diffs: Diffs,
  pulls: Pull[],
  pool: Commit[],
): Promise<Map<Pull, Squash>> {
  const since = pulls.reduce((least, { written }) => Math.min(least, written - DAY), Infinity);
  const commits = pool.filter(({ parents, committed }) => parents.length === 1 && committed >= since);
  await diffs.load([...pulls, ...commits.map(spanOf)]);
  // A file may have moved to another folder while the PR was open.
  const byName = new CommitIndex(commits, (commit) =>
    [...diffs.edits(spanOf(commit)).keys()].map((path) => posix.basename(path)),
  );

  function likeliest(pull: Pull): Commit[] {
    const edits = diffs.edits(pull);
    const names = new Set(corePaths(edits).map((path) => posix.basename(path)));
    return byName
      .withHalfOf([...names], (commit) => mayHaveMerged(history, pull, commit))
      .filter((commit) => !pull.own.some(({ id }) => id === commit.id))
      .map((commit) => {
        const other = diffs.edits(spanOf(commit));
        const shared = [...edits.keys()].filter((path) => other.has(path)).length;
        const delay = Math.abs(commit.committed - pull.commit.committed);
        return { commit, overlap: shared / (edits.size + other.size - shared), delay };
      })
      .sort((a, b) => b.overlap - a.overlap || a.delay - b.delay)
      .map(({ commit }) => commit);
  }

  function bestOf(pull: Pull, candidates: Commit[], patchOf: PatchOf): Squash | undefined {
    const patch = patchOf(pull);
    const own = patch && new FixLines(patch, corePaths(diffs.edits(pull)));
    const matches = candidates.flatMap((commit): Squash[] => {
      const other = patchOf(spanOf(commit));
      const content = own && other ? contentOf(new Likeness(own, other), commit) : 'unread';
      return content ? [{ commit, content }] : [];
    });
    // Of a squash and its backports, the PR's own follows what the PR was based on, and came first.
    const base = history.get(pull.base);
    const strays = ({ commit }: Squash): number =>
      Number(!(base && history.get(commit.id) && history.precedes(base, commit)));
    const whole = matches.filter(({ content }) => content === 'holds');
    return whole.sort((a, b) => strays(a) - strays(b) || a.commit.committed - b.commit.committed)[0] ?? matches[0];
  }

  const found = new Map<Pull, Squash>();
  const cases = pulls.map((pull) => ({ pull, candidates: likeliest(pull) }));
  for (const [round, limit] of ROUNDS.entries()) {
    const open = cases
      .filter(({ pull, candidates }) => found.get(pull)?.content !== 'holds' && candidates[ROUNDS[round - 1] ?? 0])
      .map(({ pull, candidates }) => ({ pull, candidates: candidates.slice(0, limit) }));
    const matches = await diffs.withPatches(
      open,
      ({ pull, candidates }) => [pull, ...candidates.map(spanOf)],
      ({ pull, candidates }, patchOf) => [pull, bestOf(pull, candidates, patchOf)] as const,
    );
    for (const [pull, match] of matches) if (match) found.set(pull, match);
  }
  return found;
}

function contentOf(likeness: Likeness, commit: Commit): Squash['content'] | undefined {
  // Two PRs can make the same small change, and then a commit with a number of its own is the other one.
  if (likeness.holdsAll() || (!prOf(commit) && likeness.exactly(1))) return 'holds';
  const anywhere = likeness.linesAnywhere(1);
  if (likeness.isUnmistakable && anywhere >= NEARLY_ALL) return 'holds';
  return anywhere >= HALF || likeness.resembles() ? 'resembles' : undefined;
}
