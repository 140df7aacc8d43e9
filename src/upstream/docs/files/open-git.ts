import { Unreadable, VersionGone } from '../../../base/errors.js';
import type { Cache } from '../../cache.js';
import type { Repository } from '../../git/repository.js';
import type { Version } from '../../git/versions.js';
import { filled, gitPlace } from '../address.js';
import { GitFiles, treeOf } from './git-files.js';

/** The files at `git:REF:FOLDER`. */
export async function namedGitFiles(
  address: string,
  version: Version,
  repository: Repository,
  cache: Cache,
): Promise<GitFiles> {
  const { ref = '', folder = '' } = gitPlace(address) ?? {};
  const commit = ref === '{version}' ? version.commit : await commitOf(ref, version, repository);
  const name = filled(`git:${ref}:${folder}`, version.name);
  return new GitFiles({ name, commit, folder: filled(folder, version.name) }, repository, cache);
}

/** The files of the docs that a version's own tree is found to have. */
export async function detectedGitFiles(version: Version, repository: Repository, cache: Cache): Promise<GitFiles> {
  const { commit } = version;
  const detected = await cache.memo('layouts', [commit], async () => {
    const { detectLayout } = await import('../detect/detect.js');
    return (await detectLayout(await treeOf(repository, commit))) ?? null;
  });
  if (!detected) throw new VersionGone('docs', `no docs were found at ${version.name}; name them with --docs`);
  const { folder } = detected;
  return new GitFiles({ name: `git:${version.name}:${folder}`, commit, folder, detected }, repository, cache);
}

async function commitOf(ref: string, version: Version, repository: Repository): Promise<string> {
  const name = filled(ref, version.name);
  const { branches, tags, stale } = await repository.refs();
  const commit = branches.get(name) ?? tags.get(name);
  if (commit) return commit;
  const message = `there is no branch or tag ${name} in the clone to read the docs from`;
  throw stale ?? (name === ref ? new Unreadable('docs', message) : new VersionGone('docs', message));
}
