import { spokenValue } from '../base/compare-values.js';
import { orUnreadable } from '../base/errors.js';
import { type Move, moveSentence, movesOf } from '../claims/moves/moves.js';
import { filledIn, isFound } from '../claims/reading.js';
import { changeOfMeaning } from '../snapshot/compare-pins.js';
import type { Status } from '../snapshot/snapshot.js';
import { knownCommit, versionIn } from '../snapshot/versions.js';
import type { Repository } from '../upstream/git/repository.js';
import { latestInDoubt } from '../upstream/git/versions.js';
import type { Watch } from '../watch/watch.js';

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

/** One sentence for each move that is new, however many versions it touches. */
export function moveNotices(status: Status, stored: Status | undefined): string[] {
  const nameOf = ({ claim, from, to }: Move): string => [claim, from, to].join('\n');
  const told = new Set(movesOf(stored?.claims ?? []).map(nameOf));
  return movesOf(status.claims)
    .filter((move) => !told.has(nameOf(move)))
    .map(moveSentence);
}

/** One sentence for each claim whose bare number counts in another unit now that the pin has moved. */
export function meaningNotices(status: Status, beforeMove: Status): string[] {
  const [oldPin, pin] = [beforeMove, status].map((each) => versionIn(each, 'release')?.name);
  const oldValues = new Map(beforeMove.claims.map(({ id, value }) => [id, value]));
  return status.claims.flatMap(({ id, value }) => {
    const meanings = value && value === oldValues.get(id) && changeOfMeaning(id, value, beforeMove, status);
    if (!meanings) return [];
    const [was, is] = meanings.map(spokenValue);
    return `${id}: its value ${value} meant ${was} at ${oldPin}, and means ${is} at ${pin}. Write the unit that you rely on into the watch.`;
  });
}

/** This is said on every run, since it stays true. */
export async function shallowNotice(repository: Repository): Promise<string[]> {
  const isShallow = repository.isLocal && (await orUnreadable(repository.isShallow())) === true;
  return isShallow ? ['The clone is shallow, so it may lack newer releases. Run: git fetch --unshallow --tags'] : [];
}

/** This is said on every run too, since the grid then has no column for a release that may be out. */
export async function latestNotice(repository: Repository): Promise<string[]> {
  const doubt = await orUnreadable(latestInDoubt(repository));
  return typeof doubt === 'string' ? [`The latest release is not known, since ${doubt}. Pin it, or set tags.`] : [];
}

/** Evidence that matches nowhere is likely mistyped, and a verdict then rests on less than its author thinks. */
export function unmatchedNotices({ claims }: Watch, status: Status): string[] {
  return claims.flatMap(({ id, evidence }, position) => {
    const rows = Object.values(status.claims[position]?.at ?? {}).map((judgement) => judgement.evidence.map(filledIn));
    if (!rows.flat().some(isFound)) return [];
    return evidence.flatMap((each, index) => {
      const isSought = ('page' in each || 'file' in each) && !each.refutes;
      if (!isSought || rows.some((row) => row[index]?.stance !== 'missing')) return [];
      return `${id}: ${rows[0]?.[index]?.label} matches at no version. To see why, run: stilltrue check --explain ${id}`;
    });
  });
}

function isArchived({ claims }: Status, version: string): boolean {
  return claims.some(({ at }) => at[version]?.evidence.some((reading) => filledIn(reading).archived));
}
