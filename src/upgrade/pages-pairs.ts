import type { Docs } from '../upstream/docs/docs.js';
import type { Version } from '../upstream/git/versions.js';

/** The paths of one page at the old and the new version. */
export interface PagePair {
  before: string;
  after: string;
}

interface List {
  version: Version;
  paths: string[];
}

/**
 * Pairs the pages of two versions, sorted by the new path. A file that was renamed and kept its address, as from
 * `1-setup.md` to `2-setup.mdx`, is one page. A path that only one list has is paired with itself, and so is asked for
 * at both versions, since a page can leave the menu and stay on the site.
 */
export async function pairPages(docs: Docs, old: List, now: List): Promise<PagePair[]> {
  const [left, come] = await Promise.all([onlyIn(docs, old, now), onlyIn(docs, now, old)]);
  const renamed = new Map(
    [...come].flatMap(([address, after]) => (left.has(address) ? [[after, left.get(address)]] : [])),
  );
  const paired = new Set([...renamed.values(), ...now.paths]);
  const paths = [...now.paths, ...old.paths.filter((path) => !paired.has(path))].sort();
  return paths.map((after) => ({ before: renamed.get(after) ?? after, after }));
}

/** The paths that the other list lacks, by address. */
async function onlyIn(docs: Docs, { version, paths }: List, other: List): Promise<Map<string, string>> {
  const shared = new Set(other.paths);
  const own = paths.filter((path) => !shared.has(path));
  return new Map(await Promise.all(own.map(async (path) => [await docs.address(version, path), path] as const)));
}
