import type { CheckResult } from '../check/result.js';
import type { Reading } from '../claims/reading.js';
import { refOf } from '../upstream/docs/address.js';
import type { Watch } from '../watch/watch.js';

/** Why a check that ended was still no success: it read nothing at all, or could tell nobody. */
export function whyFailed(watch: Watch, result: CheckResult): string | undefined {
  const [first] = result.problems;
  if (first && !readSomething(watch, result)) return `nothing could be read: ${first.message}`;
  const unpublished = result.problems.find(({ source, skipped }) => source === 'publish' && !skipped);
  return unpublished?.message;
}

function readSomething(watch: Watch, { claims, tracked, versions, problems }: CheckResult): boolean {
  // A cached clone still answers when it could not be updated, which does not count as reading upstream. Neither does
  // having read the latest release alone.
  const readGit =
    versions.some(({ commit, roles }) => commit && roles.some((role) => role !== 'latest')) &&
    !problems.some(({ source, version }) => source === 'git' && !version);
  const fromGit = ({ basis }: Reading): boolean =>
    basis === 'source' || basis === 'tracker' || (basis === 'docs' && refOf(watch.docs?.from ?? '') !== undefined);
  // An observation was recorded earlier, so reading it shows nothing about upstream today.
  const readings = claims
    .flatMap(({ at }) => Object.values(at).flatMap(({ evidence }) => evidence))
    .filter(({ kind }) => kind !== 'seen' && kind !== 'run');
  if (readings.length === 0 && tracked.length === 0) return readGit;
  return (
    readings.some((reading) => reading.stance !== 'unknown' && (readGit || !fromGit(reading))) ||
    tracked.some(({ fromTracker, delivery }) => fromTracker || (readGit && delivery.status !== 'unknown'))
  );
}
