import { corePaths, type Edits } from './edits.js';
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
  /** It drops the fix's files along with others, or drops a workaround that has served its turn. */
  | 'removes'
  /** It is called a backport, but its content does not bear that out. */
  | 'adapts'
  /** It is a second attempt, in other words or another place. */
  | 'redoes'
  /** Its content would decide, but is not in the clone. */
  | 'unread';

/** The share of a fix's lines that a commit must match. The more its message says, the less is needed. */
const HALF = 0.5;
const NEARLY_ALL = 0.8;

/** What blob ids alone prove. */
export function effectByBlobs(fix: Edits, suspect: Suspect): Effect | undefined {
  const { edits, restores, saysRevert } = suspect;
  const all = (side: 'before' | 'after', ofFix: 'before' | 'after'): boolean =>
    [...fix].every(([path, blobs]) => edits.has(path) && edits.get(path)?.[side] === blobs[ofFix]);
  if (all('before', 'before') && all('after', 'after')) return 'lands';
  if (edits.size === fix.size && all('after', 'before')) return undoing(suspect);
  return restores && saysRevert && !onlyDeletes(fix, suspect) ? 'undoes' : undefined;
}

export function effectByLines(fix: Edits, fixPatch: Patch, suspect: Suspect, patch: Patch): Effect | undefined {
  const { commit, later, linked, saysRevert, saysCopy, saysRedo, announced, restores } = suspect;
  const core = corePaths(fix);
  const [lines, inPlace] = [linesOf(fixPatch, core), linesOf(patch, core)];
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
    if (partly ? undone === 1 : most) return 'undoes';
    if (undone > done(1)) return suspect.trailer && !partly ? 'disputes' : 'partly-undoes';
  }
  const doesNothingElse = [...patch.keys()].every((path) => fix.has(path));
  const reverses = restores || (saysRevert && inBulk(-1)) || exactly(-1, doesNothingElse ? core : [...fix.keys()]);
  if (reverses && doneAnywhere(-1) >= NEARLY_ALL) {
    return !saysRevert && !doesNothingElse && onlyDeletes(fix, suspect) ? 'removes' : undoing(suspect);
  }

  if (saysCopy && !later) {
    // An older branch has other lines to replace, so a backport may share only the new ones.
    const added = new Map([...lines].filter(([, times]) => times > 0));
    if (Math.max(done(1), doneAnywhere(1)) > HALF || share(added, inPlace, 1) >= NEARLY_ALL) return 'lands';
    return touched.length > 0 || doneAnywhere(1) > 0 ? 'adapts' : undefined;
  }
  if (linked ? done(1) >= NEARLY_ALL : announced ? inBulk(1) : exactly(1, core)) return 'lands';
  return saysRedo && doneAnywhere(1) > 0 ? 'redoes' : undefined;
}

function undoing({ commit, saysRevert }: Suspect): Effect {
  return !saysRevert && says(commit, RETIRE_WORDS) ? 'removes' : 'undoes';
}

function onlyDeletes(fix: Edits, { edits }: Suspect): boolean {
  return [...fix.keys()].every((path) => edits.has(path) && !edits.get(path)?.after);
}
