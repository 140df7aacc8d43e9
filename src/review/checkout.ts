import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join, posix, resolve, sep } from 'node:path';
import { orUnreadable, Unreadable, UsageError } from '../base/errors.js';
import { LIMITS } from '../base/limits.js';
import { groupBy } from '../base/lists.js';
import { once } from '../base/once.js';
import { Deployment } from '../deployment/deployment.js';
import { diskFiles, type Files, NOT_THERE, OUTSIDE, rootOf } from '../deployment/files.js';
import { mayHoldPins } from '../deployment/find-pins.js';
import { type AccessOptions, createAccess } from '../upstream/access.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import { Repository } from '../upstream/git/repository.js';
import { subjectFromFlags } from '../watch/load.js';

/** The deployment repository that a folder lies in. A folder in none has only a working tree. */
export class Checkout {
  readonly #top: string;
  readonly #repository?: Repository;

  constructor(folder: string, { cache, env }: AccessOptions) {
    this.#top = rootOf(join(resolve(folder), 'any'));
    if (!existsSync(join(this.#top, '.git'))) return;
    this.#repository = new Repository(subjectFromFlags({ git: this.#top }), createAccess({ cache, env }));
  }

  get #git(): Repository {
    if (this.#repository) return this.#repository;
    throw new UsageError('this folder is in no git repository, so no pin has moved; use --latest or --list');
  }

  async commit(revision: string): Promise<string> {
    const args = ['rev-parse', '-q', '--verify', '--end-of-options', `${revision}^{commit}`];
    const id = (await this.#git.git(args, { accept: [1] })).trim();
    if (id) return id;
    const hint = (await this.#git.isShallow()) ? '; the clone is shallow, so fetch more, as with fetch-depth: 0' : '';
    throw new UsageError(`there is no commit "${revision}" in this repository${hint}`);
  }

  /** Where a branch left its base, since what the base has gained since then is no change of the branch's. */
  async fork(base: string, head: string): Promise<string> {
    const shared = (await this.#git.git(['merge-base', base, head], { accept: [1] })).trim();
    return shared && shared !== head ? shared : base;
  }

  /** The paths that differ between two commits, or between one and the working tree. */
  async changed(base: string, head?: string): Promise<string[]> {
    const commits = head ? [base, head] : [base];
    const paths = await this.#paths(['diff', '--name-only', '--no-renames', '--no-ext-diff', '-z', ...commits, '--']);
    return head ? paths : [...paths, ...(await this.#paths(['ls-files', '-zo', '--exclude-standard']))];
  }

  readonly workingTree = once(async (): Promise<Deployment> => {
    const paths = this.#repository
      ? await this.#paths(['ls-files', '-zco', '--exclude-standard'])
      : (await readdir(this.#top, { recursive: true })).map((path) => path.replaceAll(sep, '/'));
    const present = [...new Set(paths)].filter((path) => !mayHoldPins(path) || existsSync(join(this.#top, path)));
    return new Deployment(diskFiles(this.#top, [this.#top]), present);
  });

  /** The files of a commit. A file that git ignores, such as `.env`, is taken from `beside`, which has the only copy. */
  async at(commit: string, beside?: Deployment): Promise<Deployment> {
    const { blobs } = this.#git;
    const [tree, links] = await Promise.all([this.#git.tree(commit), this.#git.links(commit)]);
    const folders = groupBy([...tree.keys(), ...links.keys()], posix.dirname);
    const likely = [...tree.values()].filter(({ path }) => mayHoldPins(path));
    const together = once(async () => {
      const contents = await blobs.read(likely, LIMITS.userFileBytes);
      return new Map(likely.map((entry, index) => [entry, contents[index]]));
    });
    const textOf = async (entry: TreeEntry): Promise<string> => {
      const content = (await together()).get(entry) ?? (await blobs.read([entry], LIMITS.userFileBytes))[0];
      if (content instanceof Unreadable) throw content;
      if (content?.includes(0)) throw new Unreadable('source', 'it is not UTF-8 text');
      return String(content);
    };
    const read: Files['read'] = async (path) => {
      const link = links.get(path);
      const real = link?.kind === 'symbolic link' ? posix.join(posix.dirname(path), await textOf(link)) : path;
      const entry = tree.get(real);
      if (entry) return textOf(entry);
      const ignored = beside && !beside.paths.includes(path) ? await orUnreadable(beside.files.read(path)) : undefined;
      if (typeof ignored === 'string') return ignored;
      throw new Unreadable('source', real.startsWith('../') ? OUTSIDE : NOT_THERE);
    };
    const list: Files['list'] = async (folder) => folders.get(folder.replace(/(.)\/$/, '$1')) ?? [];
    return new Deployment({ read, list }, [...tree.keys()]);
  }

  async #paths(args: string[]): Promise<string[]> {
    return (await this.#git.git(args)).split('\0').filter(Boolean);
  }
}
