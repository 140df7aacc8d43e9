import { posix } from 'node:path';
import { orUnreadable, Unreadable, VersionGone } from '../../../base/errors.js';
import { LIMITS } from '../../../base/limits.js';
import { once } from '../../../base/once.js';
import { markupOf } from '../../../formats/markup/markups.js';
import type { Cache } from '../../cache.js';
import type { TreeEntry } from '../../git/blobs.js';
import type { Repository } from '../../git/repository.js';
import type { Version } from '../../git/versions.js';
import { filled, gitPlace } from '../address.js';
import type { DetectedLayout, DocsFiles, FileTree, Layout } from '../layout.js';
import { pathsIn } from '../paths.js';

interface Place {
  name: string;
  commit: string;
  folder: string;
  detected?: DetectedLayout;
}

/** The files at `git:REF:FOLDER`, or for `auto` those of the docs that a version's own tree is found to have. */
export async function gitFiles(
  address: string,
  version: Version,
  repository: Repository,
  cache: Cache,
): Promise<DocsFiles> {
  const { ref, folder = '' } = gitPlace(address) ?? {};
  if (ref) {
    const commit = ref === '{version}' ? version.commit : await commitOf(ref, version, repository);
    const name = filled(`git:${ref}:${folder}`, version.name);
    return new GitFiles({ name, commit, folder: filled(folder, version.name) }, repository, cache);
  }
  const { commit } = version;
  const detected = await cache.memo('layouts', [commit], async () => {
    const { detectLayout } = await import('../detect/detect.js');
    return (await detectLayout(await treeOf(repository, commit))) ?? null;
  });
  if (!detected) throw new VersionGone('docs', `no docs were found at ${version.name}; name them with --docs`);
  const name = `git:${version.name}:${detected.folder}`;
  return new GitFiles({ name, commit, folder: detected.folder, detected }, repository, cache);
}

async function commitOf(ref: string, version: Version, repository: Repository): Promise<string> {
  const name = filled(ref, version.name);
  const { branches, tags, stale } = await repository.refs();
  const commit = branches.get(name) ?? tags.get(name);
  if (commit) return commit;
  const message = `there is no branch or tag ${name} in the clone to read the docs from`;
  throw stale ?? (name === ref ? new Unreadable('docs', message) : new VersionGone('docs', message));
}

async function treeOf(repository: Repository, commit: string): Promise<FileTree> {
  const entries = await repository.tree(commit);
  const read = repository.blobs.reader(LIMITS.sourceFileBytes);
  return { paths: await pathsOf(repository, commit), read: (path) => read({ path, id: entries.get(path)?.id ?? '' }) };
}

/** The files, and the links that are named like a page. */
async function pathsOf(repository: Repository, commit: string, folder?: string): Promise<string[]> {
  const links = [...(await repository.links(commit, folder)).keys()].filter((path) => markupOf(path));
  return [...(await repository.tree(commit, folder)).keys(), ...links];
}

/** Docs in a folder of a commit. */
class GitFiles implements DocsFiles {
  readonly name: string;
  readonly detected?: DetectedLayout;
  readonly git: NonNullable<DocsFiles['git']>;
  readonly #prefix: string;
  readonly #read: (entry: TreeEntry) => Promise<Buffer>;

  constructor(
    private readonly place: Place,
    private readonly repository: Repository,
    private readonly cache: Cache,
  ) {
    const { name, commit, folder, detected } = place;
    this.name = name;
    this.#read = repository.blobs.reader(LIMITS.pageBytes);
    this.detected = detected;
    this.#prefix = folder && `${folder}/`;
    this.git = { commit, file: (path) => posix.join(folder, path), names: (path) => this.#names(path) };
  }

  async has(path: string): Promise<boolean> {
    if (await this.id(path)) return true;
    if (path) await this.repository.assertNotBehindLink(this.git.commit, this.#prefix + path, this.#prefix);
    return false;
  }

  /** A symbolic link to a file is followed, as many a front page is one to the README. */
  async id(path: string): Promise<string | undefined> {
    const { repository, git } = this;
    const file = git.file(path);
    const folder = file.startsWith(this.#prefix) ? this.#prefix : undefined;
    const link = (await repository.links(git.commit, folder)).get(file);
    if (link?.kind !== 'symbolic link') return (await repository.tree(git.commit, folder)).get(file)?.id;
    const target = await this.cache.memo('links', link.id, async () => String(await this.#read(link)));
    if (posix.isAbsolute(target)) return undefined;
    return (await repository.tree(git.commit)).get(posix.join(posix.dirname(file), target))?.id;
  }

  async read(path: string): Promise<Buffer> {
    return this.#read({ path: this.git.file(path), id: (await this.id(path)) ?? '' });
  }

  async paths(): Promise<string[]> {
    return pathsIn(this.place.folder, await pathsOf(this.repository, this.git.commit, this.#prefix));
  }

  readonly layout = once(async (): Promise<Layout> => {
    const { commit, folder, detected } = this.place;
    if (detected) return detected;
    return this.cache.memo('layouts', [commit, folder], async () => {
      const { layoutOf } = await import('../detect/configured.js');
      return layoutOf(await treeOf(this.repository, commit), folder);
    });
  });

  async url(path: string): Promise<string | undefined> {
    return this.repository.fileUrl(this.git.commit, this.git.file(path));
  }

  async #names(path: string): Promise<boolean> {
    const files = await orUnreadable(this.repository.files(this.git.commit, this.git.file(path)));
    return files instanceof Unreadable || files.length > 0;
  }
}
