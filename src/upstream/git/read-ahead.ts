import { isCode } from '../../code/paths.js';
import type { Repository } from './repository.js';

/** Past so many, files are fetched as they are needed, since the few that are read would not pay for the rest. */
const MOST_FILES = 10_000;

const TEXT =
  /\.(mdx?|rst|adoc|txt|html?|ya?ml|toml|json[c5]?|ini|conf|cfg|env|properties|xml|mod|example|sample|dist|template|tmpl|gitignore)$|(^|\/)([^./]+|Dockerfile[^/]*)$/;
const LOCK_FILE = /[.-]lock\.(json|yaml)$/;

/**
 * Tells a cached clone that a job will read most of the text files that pass `isRead` at these commits. They then come with the first
 * file that it lacks, in one round trip. A run that finds all in the cache still fetches nothing.
 */
export function expectFiles(repository: Repository, commits: string[], isRead: (path: string) => boolean): void {
  const isLikely = (path: string): boolean =>
    (isCode(path) || TEXT.test(path)) && !LOCK_FILE.test(path) && isRead(path);
  repository.blobs.expect(async () => {
    const trees = await Promise.all(commits.map((commit) => repository.tree(commit)));
    const ids = new Set(
      trees.flatMap((tree) => [...tree.values()].flatMap(({ path, id }) => (isLikely(path) ? id : []))),
    );
    return ids.size <= MOST_FILES ? [...ids] : [];
  });
}
