import { Unreadable } from '../base/errors.js';
import { type Touch, touchingCommits } from '../upstream/git/touching.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { RawReading } from './evidence/reader.js';
import { readRaw } from './read-evidence.js';

export function versionAt(commit: string): Version {
  return { name: commit.slice(0, 10), roles: [], commit };
}

/**
 * Bisects for the commit at which `hasTurned` first holds of the evidence. Undefined if there is none, or if a commit
 * on the way cannot be read.
 */
export async function turningCommit(
  upstream: Upstream,
  evidence: Evidence,
  pathOrGlob: string,
  [from, to]: [string, string],
  hasTurned: (seen: RawReading) => boolean,
): Promise<Required<Touch> | undefined> {
  const touches = await upstream.access.cache.memo('touches', [from, to, pathOrGlob], async () => {
    const span = { from: versionAt(from), to: versionAt(to) };
    return touchingCommits(upstream.repository, span, [pathOrGlob]);
  });
  const turnedAt = async (commit: string | undefined): Promise<boolean | undefined> => {
    const seen = commit === undefined ? undefined : await readRaw(evidence, { upstream, version: versionAt(commit) });
    return !seen || seen instanceof Unreadable ? undefined : hasTurned(seen);
  };
  let [low, high] = [0, touches.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const turned = await turnedAt(touches[middle]?.commit);
    if (turned === undefined) return undefined;
    [low, high] = turned ? [low, middle] : [middle + 1, high];
  }
  const touch = touches[low];
  return touch?.parent && (await turnedAt(touch.parent)) === false ? { ...touch, parent: touch.parent } : undefined;
}
