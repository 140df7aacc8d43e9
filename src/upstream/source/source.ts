import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { isTestPath } from '../../code/paths.js';
import type { Access } from '../access.js';
import type { TreeEntry } from '../git/blobs.js';
import type { Repository } from '../git/repository.js';
import { Files } from './files.js';
import type { Match, Query } from './query.js';
import { languages } from './task.js';
import { TestFiles } from './test-files.js';

export interface Found extends Match {
  path: string;
  /** The other files that were read to work out its value. */
  through?: string[];
}

export interface Search {
  /** In the order of paths. What stands in a test file is in `tests`, unless it is a comment. */
  found: Found[];
  /** Why some of the files could not be searched. */
  failures: Unreadable[];
}

/** The code and data files of the repository, at any commit. */
export class Source {
  readonly files: Files;
  readonly tests: TestFiles;
  readonly #stored = once((key: string): Match[] | undefined => this.access.cache.get('matches', key));

  constructor(
    readonly repository: Repository,
    private readonly access: Access,
  ) {
    this.files = new Files(repository.blobs, access.cache);
    this.tests = new TestFiles(repository, this.files, access.cache);
  }

  /** The ids of the blobs that `search` may read. */
  async needs(commit: string, entries: TreeEntry[], query: Query): Promise<string[]> {
    const needed = await Promise.all(
      entries.map(async (entry) => {
        const known = this.#stored(keyOf(entry, query));
        return [...(known ? [] : [entry]), ...(known?.length === 0 ? [] : await this.tests.needs(commit, entry.path))];
      }),
    );
    return [...new Set(needed.flat().map(({ id }) => id))];
  }

  /** Fetches, in one request, these files and those that tell whether they are tests. */
  async prefetch(commit: string, entries: TreeEntry[]): Promise<void> {
    const neighbours = await Promise.all(entries.map(({ path }) => this.tests.needs(commit, path)));
    await this.repository.blobs.prefetch([...entries, ...neighbours.flat()].map(({ id }) => id));
  }

  async search(commit: string, entries: TreeEntry[], query: Query): Promise<Search> {
    const results = await Promise.all(entries.map((entry) => orUnreadable(this.#searchFile(commit, entry, query))));
    return {
      found: results.flatMap((result) => (result instanceof Unreadable ? [] : result)),
      failures: results.filter((result) => result instanceof Unreadable),
    };
  }

  async #searchFile(commit: string, entry: TreeEntry, query: Query): Promise<Found[]> {
    const { path } = entry;
    const key = keyOf(entry, query);
    const search = async (): Promise<Match[]> => query.search(await this.files.open(entry), this.files);
    const alone = this.#stored(key) ?? (await this.access.cache.memo('matches', key, search));
    const { matches, through } = alone.some(({ needs }) => needs)
      ? await this.#withImports(commit, entry, query)
      : { matches: alone };
    const hasCode = (await languages()).languageOf(path) && matches.some(({ part }) => part === 'code');
    const isTest = hasCode && (await this.tests.isTest(commit, path));
    return matches.map((match) => ({
      ...match,
      path,
      through,
      part: isTest && match.part === 'code' ? 'tests' : match.part,
    }));
  }

  /** Searches again with the files that this one imports. Each round fetches those that the last one asked for. */
  async #withImports(
    commit: string,
    entry: TreeEntry,
    query: Query,
  ): Promise<{ matches: Match[]; through?: string[] }> {
    const [file, { belongsTo }] = await Promise.all([this.files.open(entry), languages()]);
    const isPart = ({ path }: TreeEntry): boolean =>
      path !== entry.path && file.language !== undefined && belongsTo(file.language, path) && !isTestPath(path);
    const others = [...(await this.repository.tree(commit)).values()].filter(isPart);
    const texts = new Map<string, string>();
    for (let round = 0; ; round++) {
      const matches = await query.search(
        file,
        this.files,
        others.map(({ path }) => [path, texts.get(path)]),
      );
      const needs = new Set(matches.flatMap((match) => match.needs ?? []));
      if (needs.size === 0 || round === MAX_IMPORT_ROUNDS) return { matches, through: [...texts.keys()] };
      const needed = others.filter(({ path }) => needs.has(path));
      for (const { path, text } of await Promise.all(needed.map((each) => this.files.open(each))))
        texts.set(path, text);
    }
  }
}

const MAX_IMPORT_ROUNDS = 8;

function keyOf({ id, path }: TreeEntry, query: Query): string {
  return JSON.stringify([id, posix.extname(path), query.identity]);
}
