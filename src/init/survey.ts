import { orUnreadable, Unreadable, UsageError } from '../base/errors.js';
import type { FoundDocs } from '../upstream/docs/found.js';
import type { Repository } from '../upstream/git/repository.js';
import { branchVersion, namedVersion, type Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { isCloneUrl, parseRepo, projectName, STAND_IN_OWNER } from '../watch/names.js';

/** The release that was asked for, or else the latest. */
export async function findRelease({ subject, repository }: Upstream): Promise<Version> {
  const { tags, stale } = await repository.refs();
  if (stale) throw stale;
  const version = await namedVersion(repository, subject.release ?? (await latestTag(repository)));
  if (!tags.has(version.name)) throw new UsageError(`--release takes a tag, and ${version.name} is a branch`);
  return version;
}

async function latestTag(repository: Repository): Promise<string> {
  const { releases, packages } = await repository.scheme();
  const latest = releases.at(-1);
  if (latest) return latest.name;
  throw new UsageError(
    packages.length === 0
      ? 'the repository has no stable release tag; name the tag that you run with --release'
      : `the repository has tags of several packages; choose with --release, such as ${packages.slice(0, 5).join(' or ')}`,
  );
}

export async function findBranch({ subject, repository }: Upstream): Promise<string> {
  if (subject.branch && !(await repository.refs()).branches.has(subject.branch)) {
    throw new UsageError(`there is no branch "${subject.branch}"; leave --branch out for the default one`);
  }
  return (await branchVersion(repository)).name;
}

/**
 * The `docs.from` for what was detected. It stays `auto` where naming the folder would add pages that detection left
 * out.
 */
export function docsAddress({ folder, leftOut }: FoundDocs): string {
  return folder && leftOut === 0 ? `git:{version}:${folder}` : 'auto';
}

/** The repository on GitHub, which a local clone names as its origin. */
export async function findRepo({ subject, repository }: Upstream): Promise<string | undefined> {
  if (subject.repo || isCloneUrl(subject.git ?? '')) return subject.repo;
  const origin = await orUnreadable(repository.git(['config', '--get', 'remote.origin.url'], { accept: [1] }));
  return origin instanceof Unreadable || !isCloneUrl(origin) ? undefined : parseRepo(origin.trim());
}

/** The `repo` of a repository that is not on GitHub. */
export function standInRepo(git: string): string {
  const name = projectName(git).replace(/[^\w.-]+/g, '-');
  return `${STAND_IN_OWNER}/${name.replace(/^[.-]+/, '') || 'upstream'}`;
}
