import type { Role, Version } from '../upstream/git/versions.js';
import type { Status, WatchedVersion } from './snapshot.js';

export function versionIn(status: Pick<Status, 'versions'>, role: Role): WatchedVersion | undefined {
  return status.versions.find(({ roles }) => roles.includes(role));
}

/** The version as readers take it. One that could not be read has an empty commit. */
export function toVersion({ name, roles, commit }: WatchedVersion): Version {
  return { name, roles, commit: commit ?? '' };
}

export function knownCommit(version: WatchedVersion | undefined): string | undefined {
  return version?.commit ?? version?.lastCommit;
}

/** The commit at which a status has, or last had, the version of this name. */
export function knownCommitOf(status: Status | undefined, name: string | undefined): string | undefined {
  return knownCommit(status?.versions.find((version) => version.name === name));
}
