import { orUnreadable } from '../base/errors.js';
import { filledIn } from '../claims/reading.js';
import { knownCommit, type Status, versionIn } from '../snapshot/snapshot.js';
import type { Repository } from '../upstream/git/repository.js';

/** What is worth saying once, although it is neither a change nor a problem. */
export async function noticesOf(repository: Repository, stored: Status, status: Status): Promise<string[]> {
  const notices = status.versions
    .filter(({ name }) => isArchived(status, name) && !isArchived(stored, name))
    .map(({ name }) => `The docs site has dropped ${name}. Its stored readings stand, marked as archived.`);

  if (!stored.versions.some(knownCommit) && status.versions.some(({ commit }) => commit)) {
    notices.push('No earlier check could read git, so this is the first reading of the claims. Look at the grid.');
  }

  const [branch, before] = [versionIn(status, 'branch'), versionIn(stored, 'branch')];
  const oldHead = before?.name === branch?.name ? knownCommit(before) : undefined;
  if (!branch?.commit) return notices;
  if (
    oldHead &&
    oldHead !== branch.commit &&
    (await orUnreadable(repository.isAncestor(oldHead, branch.commit))) !== true
  ) {
    // A shallow clone lacks old commits anyway.
    if ((await orUnreadable(repository.isShallow())) === false) {
      notices.push(
        `${branch.name} was force-pushed: it no longer holds ${oldHead.slice(0, 8)}, where it was last read.`,
      );
    }
  }
  const latest = versionIn(stored, 'latest');
  if (latest && !latest.roles.includes('release') && !(await repository.refs()).tags.has(latest.name)) {
    notices.push(`The tag ${latest.name}, which was the latest release, was deleted or is not in this clone.`);
  }
  return notices;
}

/** Said on every run, since it stays true. */
export async function shallowNotice(repository: Repository): Promise<string[]> {
  const isShallow = repository.isLocal && (await orUnreadable(repository.isShallow())) === true;
  return isShallow ? ['The clone is shallow, so it may lack newer releases. Run: git fetch --unshallow --tags'] : [];
}

function isArchived({ claims }: Status, version: string): boolean {
  return claims.some(({ at }) => at[version]?.evidence.some((reading) => filledIn(reading).archived));
}
