import type { Release } from '../git/releases.js';
import type { Repository } from '../git/repository.js';
import { compareTags, numbersKey, parseTag } from '../git/tag-name.js';
import type { Version } from '../git/versions.js';

/** The releases after one version, up to and with another. */
interface Range {
  /** Those that have a tag, oldest first. */
  releases: Release[];
  /** Also knows a version that notes name and the clone has no tag of. */
  includes(release: string): boolean;
}

export async function rangeOf(repository: Repository, all: Release[], to: Version, from?: Version): Promise<Range> {
  const { tags } = await repository.refs();
  const places = new Map(all.map(({ name }, index) => [name, index]));
  const compare = (a: string, b: string): number | undefined =>
    places.has(a) && places.has(b) ? Number(places.get(a)) - Number(places.get(b)) : compareTags(a, b);
  const keyOf = (name: string): string | undefined => {
    const tag = parseTag(name);
    return tag && numbersKey(tag);
  };
  // A branch has no number, so it starts where its last release does, and ends nowhere.
  const start = from && (tags.has(from.name) ? from.name : await lastReleaseOf(repository, all, from));
  const isAfterStart = (name: string): boolean => !start || (compare(name, start) ?? 0) > 0;
  // The notes of a prerelease count towards its release.
  const isUpToEnd = (name: string): boolean =>
    !tags.has(to.name) ||
    (compare(name, to.name) ?? 1) <= 0 ||
    (!places.has(to.name) && keyOf(name) === keyOf(to.name));
  const includes = (name: string): boolean => isAfterStart(name) && isUpToEnd(name);
  const releases = all.filter(({ name }) => name !== to.name && includes(name));
  return { releases: places.has(to.name) ? [...releases, to] : releases, includes };
}

async function lastReleaseOf(repository: Repository, all: Release[], { commit }: Version): Promise<string | undefined> {
  const merged = await repository.git(['for-each-ref', '--format=%(refname:strip=2)', '--merged', commit, 'refs/tags']);
  const names = new Set(merged.split('\n'));
  return all.findLast(({ name }) => names.has(name))?.name;
}
