import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { append } from '../../base/lists.js';
import { once } from '../../base/once.js';
import type { Language } from '../../code/language.js';
import type { Inclusion } from '../../code/outline.js';
import { isTestPath } from '../../code/paths.js';
import type { Cache } from '../cache.js';
import type { TreeEntry } from '../git/blobs.js';
import type { Repository } from '../git/repository.js';
import type { Files } from './files.js';

const { dirname, basename, join } = posix;
const OWNS_FOLDER = /(^|\/)(mod|lib|main)\.rs$/;
const CRATE_ROOT = /(^|\/)((lib|main|build)|(bin|examples)\/[^/]+)\.rs$/;

/** Tells which whole files are tests: by their path or, in Rust, by how another file declares them. */
export class TestFiles {
  constructor(
    private readonly repository: Repository,
    private readonly files: Files,
    private readonly cache: Cache,
  ) {}

  /** The files that `isTest` may have to read. */
  async needs(commit: string, path: string): Promise<TreeEntry[]> {
    const neighbours = await this.#neighbours(commit, path);
    return neighbours.length > 0 && this.cache.get('test-file', keyOf(path, neighbours)) === undefined
      ? neighbours
      : [];
  }

  readonly isTest = once(async (commit: string, path: string): Promise<boolean> => {
    const neighbours = await this.#neighbours(commit, path);
    if (neighbours.length === 0) return isTestPath(path);
    return this.cache.memo('test-file', keyOf(path, neighbours), () => this.#isTestModule(path, neighbours));
  });

  readonly #rustByFolder = once(async (commit: string): Promise<Map<string, TreeEntry[]>> => {
    const folders = new Map<string, TreeEntry[]>();
    for (const entry of (await this.repository.tree(commit)).values()) {
      if (entry.path.endsWith('.rs')) append(folders, dirname(entry.path), entry);
    }
    return folders;
  });

  /** The Rust files that could declare this one: those in its folder and the folders above, up to its crate's. */
  async #neighbours(commit: string, path: string): Promise<TreeEntry[]> {
    if (!path.endsWith('.rs') || isTestPath(path) || CRATE_ROOT.test(path)) return [];
    const [tree, folders] = await Promise.all([this.repository.tree(commit), this.#rustByFolder(commit)]);
    const neighbours: TreeEntry[] = [];
    for (let folder = dirname(path); ; folder = dirname(folder)) {
      neighbours.push(...(folders.get(folder) ?? []));
      if (folder === '.' || tree.has(join(folder, 'Cargo.toml')))
        return neighbours.filter((each) => each.path !== path);
    }
  }

  async #isTestModule(path: string, neighbours: TreeEntry[]): Promise<boolean> {
    if (isTestPath(path)) return true;
    if (CRATE_ROOT.test(path)) return false;
    const module = path.replace(/(\/mod)?\.rs$/, '');
    const isUsual = (each: TreeEntry): boolean => folderOf(each.path) === dirname(module);
    // The usual parent nearly always has the answer, which spares reading all the others.
    for (const candidates of [neighbours.filter(isUsual), neighbours.filter((each) => !isUsual(each))]) {
      const answers = await Promise.all(candidates.map((each) => orUnreadable(this.#declares(each, path, neighbours))));
      if (answers.includes('code')) return false;
      if (answers.includes('test')) return true;
      const failure = answers.find((answer) => answer instanceof Unreadable);
      if (failure) throw new Unreadable('source', `cannot tell whether ${path} is a test: ${failure.message}`);
    }
    return false;
  }

  async #declares(parent: TreeEntry, path: string, neighbours: TreeEntry[]): Promise<'code' | 'test' | undefined> {
    const file = await this.files.open(parent);
    const name = basename(path.replace(/(\/mod)?\.rs$/, '')).replace(/\W/g, '.');
    if (!new RegExp(`\\bmod\\s+(r#)?${name}\\s*;|path\\s*=\\s*"[^"]*${name}`).test(file.text)) return undefined;
    const { inclusions } = await this.files.outline(file, file.language as Language);
    const declarations = inclusions.filter((each) => targetsOf(parent.path, each).includes(path));
    if (declarations.length === 0) return undefined;
    if (declarations.every(({ inTest }) => inTest)) return 'test';
    const others = neighbours.filter((each) => each !== parent);
    return (await this.#isTestModule(parent.path, others)) ? 'test' : 'code';
  }
}

function keyOf(path: string, neighbours: TreeEntry[]): string {
  return [path, ...neighbours.map((each) => `${each.id} ${each.path}`)].join('\n');
}

/** The folder that holds a file's own modules. */
function folderOf(path: string): string {
  return OWNS_FOLDER.test(path) || CRATE_ROOT.test(path) ? dirname(path) : path.replace(/\.rs$/, '');
}

function targetsOf(parent: string, { name, within, path }: Inclusion): string[] {
  const folder = join(folderOf(parent), ...within);
  if (path) return [join(within.length > 0 ? folder : dirname(parent), path)];
  return [join(folder, `${name}.rs`), join(folder, name, 'mod.rs')];
}
