import { posix } from 'node:path';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Blobs } from './blobs.js';
import { pathPattern } from './path-pattern.js';
import { LIST_TREE, Repository } from './repository.js';

/**
 * A repository whose trees hold only what some paths or globs can name, and the files of the folders above them. It
 * keeps no tree in the cache, so reading many commits costs what those files cost, however large the project is.
 */
export class NarrowRepository extends Repository {
  readonly #bases: string[];

  constructor(subject: Subject, access: Access, blobs: Blobs, globs: string[]) {
    super(subject, access, blobs);
    this.#bases = [...new Set(globs.map((glob) => pathPattern(glob).base))];
  }

  protected override async list(commit: string): Promise<string> {
    const above = await this.git([...LIST_TREE, commit, '--', '.', ...new Set(this.#bases.flatMap(foldersAbove))]);
    const folders = this.#bases.filter((base) => !base || isFolder(above, base)).map((base) => base || '.');
    // What lies below comes first, so that the files of a glob are in git's order.
    return folders.length > 0 ? (await this.git([...LIST_TREE, '-r', commit, '--', ...folders])) + above : above;
  }
}

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' || folder === path ? [] : [`${folder}/`, ...foldersAbove(folder)];
}

function isFolder(listing: string, path: string): boolean {
  return !listing.split('\0').some((entry) => entry.endsWith(`\t${path}`) && !entry.startsWith('040000'));
}
