import { corePaths, deletesAll, type Edits } from './edits.js';
import { PARTLY_WORDS, RETIRE_WORDS, says } from './messages.js';
import { linesOf, type Patch, samePlace, share } from './patches.js';
import type { Suspect } from './suspects.js';

/** What a commit does to a fix. Only the first two change where the fix is. */
export type Effect =
  | 'lands'
  | 'undoes'
  | 'partly-undoes'
  /** It says that it reverts the whole fix, and undoes only the lesser part, which may be the part that mattered. */
  | 'disputes'
  /** It takes out a workaround that has served its turn. */
  | 'retires'
  /** It is called a backport, but its content does not bear that out. */
  | 'adapts'
  /** It is a second attempt, in other words or another place. */
  | 'redoes'
  /** Its content would decide, but is not in the clone. */
  | 'unread';

/** The share of a fix's lines that a commit must match. The more its message says, the less is needed. */
const A_TRACE = 0.1;
const HALF = 0.5;
const NEARLY_ALL = 0.8;

/** What blob ids alone prove. */
export function effectByBlobs(fix: Edits, suspect: Suspect): Effect | undefined {
  const { edits, linked, restores, saysRevert } = suspect;
  const all = (side: 'before' | 'after', ofFix: 'before' | 'after'): boolean =>
    [...fix].every(([path, blobs]) => edits.has(path) && edits.get(path)?.[side] === blobs[ofFix]);
  if (all('after', 'after') && (linked || all('before', 'before'))) return 'lands';
  if (edits.size === fix.size && all('after', 'before')) return undoing(suspect);
  return restores && saysRevert && !deletesAll(edits, fix) ? 'undoes' : undefined;
}

export function effectByLines(fix: Edits, fixPatch: Patch, suspect: Suspect, patch: Patch): Effect | undefined {
  const { commit, linked, saysRevert, saysCopy, saysRedo, announced, restores } = suspect;
  const core = corePaths(fix);
  const [lines, inPlace] = [linesOf(fixPatch, core), linesOf(patch, core)];
  const added = new Map([...lines].filter(([, times]) => times > 0));
  const touched = core.filter((path) => patch.has(path));
  const done = (direction: 1 | -1): number => share(lines, inPlace, direction);
  // Files move, so the lines are also looked for in the whole commit. There, a line that only moved cancels out.
  const doneAnywhere = (direction: 1 | -1): number => share(lines, linesOf(patch, patch.keys()), direction);
  const inBulk = (direction: 1 | -1): boolean => done(direction) >= NEARLY_ALL && samePlace(fixPatch, patch, core);
  const exactly = (direction: 1 | -1, paths: string[]): boolean => {
    const [own, other] = [linesOf(fixPatch, paths), linesOf(patch, paths)];
    return (
      share(own, other, direction) === 1 && share(other, own, direction) === 1 && samePlace(fixPatch, patch, paths)
    );
  };

  if (saysRevert && linked) {
    const undone = Math.max(done(-1), doneAnywhere(-1));
    const most = undone > HALF || (undone === HALF && touched.length === core.length);
    const partly = says(commit, PARTLY_WORDS);
    if (partly ? undone === 1 : announced || suspect.trailer ? most : undone >= NEARLY_ALL) return 'undoes';
    if (undone > Math.max(done(1), suspect.trailer ? 0 : A_TRACE))
      return suspect.trailer && !partly ? 'disputes' : 'partly-undoes';
  }
  // A rollback to before the fix's files existed, unless it takes the new lines along to other files.
  const others = [...patch.keys()].filter((path) => !fix.has(path));
  if (saysRevert && restores && added.size > 0 && share(added, linesOf(patch, others), 1) < HALF) return 'undoes';
  const doesNothingElse = others.length === 0;
  const reverses = restores || (saysRevert && inBulk(-1)) || exactly(-1, doesNothingElse ? core : [...fix.keys()]);
  // Files are deleted in bulk when a feature ends or moves, which is no revert of the PRs that made them.
  const sweeps = !saysRevert && !doesNothingElse && deletesAll(suspect.edits, fix);
  if (reverses && !sweeps && doneAnywhere(-1) >= NEARLY_ALL) return undoing(suspect);

  if (saysCopy) {
    // An older branch has other lines to replace, so a backport may share only the new ones.
    if (Math.max(done(1), doneAnywhere(1)) > HALF || share(added, inPlace, 1) >= NEARLY_ALL) return 'lands';
    return touched.length > 0 || doneAnywhere(1) > 0 ? 'adapts' : undefined;
  }
  if (linked ? done(1) >= NEARLY_ALL : announced ? inBulk(1) : exactly(1, core)) return 'lands';
  return saysRedo && doneAnywhere(1) > 0 ? 'redoes' : undefined;
}

function undoing({ commit, saysRevert }: Suspect): Effect {
  return !saysRevert && says(commit, RETIRE_WORDS) ? 'retires' : 'undoes';
}
