import { append } from '../base/lists.js';
import type { Trail } from '../claims/look.js';
import { filledIn, isFound, type Reading } from '../claims/reading.js';
import type { Status } from '../snapshot/snapshot.js';
import { knownCommitOf, versionIn } from '../snapshot/versions.js';
import type { Version } from '../upstream/git/versions.js';

interface StoredReading {
  /** The version that it is stored under. */
  at: string;
  /** The version that it was read at. That is an earlier release while a new one still waits to be compared with it. */
  name: string;
  reading: Reading;
}

/**
 * Tells from a snapshot where each piece of evidence has been. What is missing there is not searched for again,
 * unless `afresh` is set.
 */
export function trailsIn(stored: Status, afresh: boolean): (key: string, version: Version) => Trail {
  const byKey = new Map<string, StoredReading[]>();
  for (const [at, { evidence, pending }] of stored.claims.flatMap((claim) => Object.entries(claim.at))) {
    for (const reading of evidence.map(filledIn)) append(byKey, reading.key, { at, name: at, reading });
    for (const reading of pending?.evidence ?? [])
      append(byKey, reading.key, { at, name: pending?.version ?? at, reading });
  }
  const predecessor = (versionIn(stored, 'latest') ?? versionIn(stored, 'release'))?.name;
  return (key, version) => {
    const known = (byKey.get(key) ?? []).filter(({ reading }) => reading.stance !== 'unknown');
    const last = known.find(({ at }) => at === version.name) ?? known.find(({ at }) => at === predecessor);
    const isOwn = last?.name === version.name;
    const places = (isOwn ? [last] : known).flatMap(({ reading }) => reading.place ?? []).reverse();
    if (!last || !isFound(last.reading)) return { places, isLost: isOwn && !afresh };
    const { quote = '', place, section = '' } = last.reading;
    const from: Version = {
      name: last.name,
      roles: isOwn ? version.roles : [],
      commit: knownCommitOf(stored, last.name) ?? '',
    };
    return { places, origin: { version: from, quote, place, lines: stored.sections[last.at]?.[section]?.lines } };
  };
}
