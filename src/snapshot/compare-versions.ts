import { compareTags, sameFamily } from '../upstream/git/tag-name.js';
import type { Succession } from './compare-claims.js';
import type { Change, Status, WatchedVersion } from './snapshot.js';
import { knownCommit, knownCommitOf, versionIn } from './versions.js';

/** Finds moved tags and a new release, and keeps the last commit of a version that cannot be read. */
export function compareVersions(
  stored: Status,
  status: Status,
): { versions: WatchedVersion[]; succession?: Succession; changes: Change[] } {
  const changes: Change[] = [];
  const versions = status.versions.map((version) => {
    const { name, commit, roles } = version;
    const before = knownCommitOf(stored, name);
    if (!commit) return { ...version, lastCommit: before };
    if (before && before !== commit && !roles.includes('branch')) {
      changes.push({ kind: 'tag-moved', subject: name, version: name, before, after: commit });
    }
    return version;
  });

  const latest = versionIn(status, 'latest');
  const before = versionIn(stored, 'latest')?.name;
  const [pin, oldPin] = [versionIn(status, 'release')?.name, versionIn(stored, 'release')?.name];
  // A release is no news where the user just pinned it or edited `tags`, or where git is read for the first time.
  const isEdit = stored.tags !== status.tags || (pin !== oldPin && (latest?.name === pin || !sameFamily(pin, oldPin)));
  const isFirstLook = !stored.versions.some(knownCommit);
  // The latest release sorts after every other, so only a predecessor whose tag is gone has to be compared with it.
  const isNewer =
    latest?.commit &&
    latest.name !== before &&
    (!before || !status.withdrawn?.includes(before) || (compareTags(latest.name, before) ?? 0) > 0);
  const isBack = knownCommitOf(stored, latest?.name) || stored.withdrawn?.includes(latest?.name ?? '');
  if (!latest || !isNewer || isBack || isEdit || isFirstLook) return { versions, changes };
  changes.push({
    kind: 'release',
    subject: latest.name,
    version: latest.name,
    before: before ?? null,
    after: latest.name,
  });
  return { versions, succession: before ? { before, after: latest.name } : undefined, changes };
}
