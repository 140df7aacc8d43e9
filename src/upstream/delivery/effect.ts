import { corePaths, type Edits } from './edits.js';
import { linesOf, type Patch, samePlace, share } from './patches.js';
import type { Suspect } from './suspects.js';

/**
 * What a commit does to a fix. `adapts` is a declared backport whose content does not bear it out, `redoes` is a
 * second attempt in other words, and `unread` is a commit whose content would decide but is not there.
 */
export type Effect = 'lands' | 'undoes' | 'partly-undoes' | 'adapts' | 'redoes' | 'unread';

/** The share of a fix's lines that a commit must match, by how much its message has said. */
const MOST = 0.5;
const NEARLY_ALL = 0.8;

/** What blob ids alone prove. */
export function effectByBlobs(fix: Edits, { edits, repeats, restores, saysRevert }: Suspect): Effect | undefined {
  // Any commit that removes a folder "repeats" the removal of a file in it, so that is no copy.
  if (repeats && [...fix.values()].some(({ after }) => after)) return 'lands';
  if (!restores) return undefined;
  const exact = [...fix].every(([path, { before }]) => edits.get(path)?.after === before);
  const deletesOnly = [...fix.keys()].every((path) => !edits.get(path)?.after);
  return (exact && edits.size === fix.size) || (saysRevert && !deletesOnly) ? 'undoes' : undefined;
}

export function effectByLines(fix: Edits, fixPatch: Patch, suspect: Suspect, patch: Patch): Effect | undefined {
  const { later, linked, saysRevert, saysCopy, saysRedo } = suspect;
  const core = corePaths(fix);
  const lines = linesOf(fixPatch, core);
  const touched = core.filter((path) => patch.has(path));
  const inPlace = linesOf(patch, core);
  const done = (direction: 1 | -1): number => share(lines, inPlace, direction);
  // Files move, so the lines are also looked for in the whole commit. There, a line that only moved cancels out.
  const doneAnywhere = (direction: 1 | -1): number =>
    share(lines, linesOf(patch, touched.length === core.length && direction === 1 ? core : patch.keys()), direction);
  const exactly = (direction: 1 | -1): boolean =>
    done(direction) === 1 && share(inPlace, lines, direction) === 1 && samePlace(fixPatch, patch, core);

  if (saysRevert && linked) {
    const undone = Math.max(done(-1), doneAnywhere(-1));
    if (undone >= (touched.length === core.length ? MOST : NEARLY_ALL)) return 'undoes';
    if (undone > done(1)) return 'partly-undoes';
  }
  const undoes =
    (saysRevert && done(-1) >= NEARLY_ALL && samePlace(fixPatch, patch, core)) ||
    (suspect.restores && (saysRevert || [...fix.keys()].some((path) => suspect.edits.get(path)?.after))) ||
    exactly(-1);
  if (undoes && doneAnywhere(-1) >= NEARLY_ALL) return 'undoes';

  if (saysCopy && !later) {
    if (Math.max(done(1), doneAnywhere(1)) > MOST) return 'lands';
    return touched.length > 0 || doneAnywhere(1) > 0 ? 'adapts' : undefined;
  }
  if (done(1) >= NEARLY_ALL && (linked || (done(1) === 1 && samePlace(fixPatch, patch, core)))) return 'lands';
  return saysRedo && doneAnywhere(1) > 0 ? 'redoes' : undefined;
}
