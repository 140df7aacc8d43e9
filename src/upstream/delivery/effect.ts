import { deletesAll, type Edits } from './edits.js';
import { A_TRACE, HALF, type Likeness, NEARLY_ALL } from './likeness.js';
import { PARTLY_WORDS, RETIRE_WORDS, says } from './messages.js';
import type { Suspect } from './suspect.js';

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
  /** It says nothing of the fix, and repeats too little of it to be called a backport, but too much to be chance. */
  | 'resembles'
  /** It is a second attempt, in other words or another place. */
  | 'redoes'
  /** Its content would decide, but is not in the clone. */
  | 'unread';

/** What blob ids alone prove. */
export function effectByBlobs(fix: Edits, suspect: Suspect): Effect | undefined {
  const { edits, linked, restores, saysRevert } = suspect;
  const all = (side: 'before' | 'after', ofFix: 'before' | 'after'): boolean =>
    [...fix].every(([path, blobs]) => edits.has(path) && edits.get(path)?.[side] === blobs[ofFix]);
  const isCopy = all('after', 'after') && (linked || all('before', 'before'));
  if (isCopy && suspect.timing === 'later') return 'lands';
  if (edits.size === fix.size && all('after', 'before')) return undoing(suspect);
  return restores && saysRevert && !deletesAll(edits, fix) ? 'undoes' : undefined;
}

export function effectByLines(fix: Edits, likeness: Likeness, suspect: Suspect): Effect | undefined {
  return asRevert(fix, likeness, suspect) ?? asCopy(likeness, suspect);
}

function asRevert(fix: Edits, likeness: Likeness, suspect: Suspect): Effect | undefined {
  const { commit, linked, saysRevert, announced, restores } = suspect;
  if (saysRevert && linked) {
    const undone = Math.max(likeness.lines(-1), likeness.linesAnywhere(-1));
    const most = undone > HALF || (undone === HALF && likeness.touched === 'all');
    const partly = says(commit, PARTLY_WORDS);
    if (partly ? undone === 1 : announced || suspect.trailer ? most : undone >= NEARLY_ALL) return 'undoes';
    if (undone > Math.max(likeness.lines(1), suspect.trailer ? 0 : A_TRACE))
      return suspect.trailer && !partly ? 'disputes' : 'partly-undoes';
  }
  // A rollback to before the fix's files existed, unless it takes the new lines along to other files.
  const others = [...suspect.edits.keys()].filter((path) => !fix.has(path));
  if (saysRevert && restores && likeness.addsLines && likeness.newLines(others) < HALF) return 'undoes';
  const doesNothingElse = others.length === 0;
  const reverses =
    restores ||
    (saysRevert && likeness.inBulk(-1)) ||
    likeness.exactly(-1, doesNothingElse ? undefined : [...fix.keys()]);
  // Files are deleted in bulk when a feature ends or moves, which is no revert of the PRs that made them.
  const sweeps = !saysRevert && !doesNothingElse && deletesAll(suspect.edits, fix);
  return reverses && !sweeps && likeness.linesAnywhere(-1) >= NEARLY_ALL ? undoing(suspect) : undefined;
}

function asCopy(likeness: Likeness, suspect: Suspect): Effect | undefined {
  const { linked, saysCopy, saysRedo, announced, beside, timing } = suspect;
  if (saysCopy) {
    // An older branch has other lines to replace, so a backport may share only the new ones, and those reworded.
    const bearsOut =
      likeness.lines(1) > HALF ||
      likeness.newLines() >= NEARLY_ALL ||
      likeness.linesAnywhere(1) > HALF ||
      (beside && likeness.newPhrases() > (suspect.picked ? A_TRACE : HALF));
    if (bearsOut) return 'lands';
    return likeness.touched !== 'none' || likeness.linesAnywhere(1) > 0 ? 'adapts' : undefined;
  }
  if (timing === 'earlier' || (timing === 'shortly-before' && !linked && likeness.isOneLine)) return undefined;
  if (linked ? likeness.lines(1) >= NEARLY_ALL : announced ? likeness.inBulk(1) : likeness.exactly(1)) return 'lands';
  if (beside && (linked ? likeness.phrases() >= NEARLY_ALL : likeness.holdsAll())) return 'lands';
  if (saysRedo && likeness.linesAnywhere(1) > 0) return 'redoes';
  return beside && likeness.resembles() ? 'resembles' : undefined;
}

function undoing({ commit, saysRevert }: Suspect): Effect {
  return !saysRevert && says(commit, RETIRE_WORDS) ? 'retires' : 'undoes';
}
