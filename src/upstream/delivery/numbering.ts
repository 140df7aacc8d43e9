import type { Commit, History } from './history.js';
import { prOf } from './messages.js';

/** How many PRs on each side show a new start. One that was open for years, or was picked from elsewhere, does not. */
const WINDOW = 9;
/** The numbers after a new start are at least this many times smaller. */
const DROP = 4;

/**
 * A fork, or a project that moved, numbers its PRs from 1 again. This tells the commits from before that, whose numbers
 * are another repository's.
 */
export function inheritedCommits(history: History): (commit: Commit) => boolean {
  const numbered = history.commits.flatMap((commit) => {
    const number = commit.joins === commit.order ? prOf(commit) : undefined;
    return number ? { commit, number } : [];
  });
  const median = (start: number): number =>
    numbered
      .slice(start, start + WINDOW)
      .map(({ number }) => number)
      .sort((a, b) => a - b)[Math.floor(WINDOW / 2)] ?? Infinity;
  const drops = ({ number }: { number: number }, index: number): boolean => {
    if (index < WINDOW) return false;
    const before = median(index - WINDOW);
    // The numbers of a repository soon get back to where they were, unless they really began anew.
    return [number, median(index), median(Math.min(index + WINDOW, numbered.length - WINDOW))].every(
      (after) => after * DROP < before,
    );
  };
  const last = numbered.findLastIndex(drops);
  const start = numbered.find((each, index) => index > last - WINDOW && drops(each, index))?.commit;
  return (commit) => !!start && commit.authored < start.committed && !history.precedes(start, commit);
}
