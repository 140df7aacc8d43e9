import { once } from '../../../base/once.js';
import { markupOf } from '../../../formats/markup/markups.js';
import type { Cache } from '../../cache.js';
import { markupIn } from '../layout.js';
import { filesFor, isHtml, mayBePage, plainAddress } from '../paths.js';
import type { DocsFiles } from './docs-files.js';

/** Knows which files are pages, and which of them a path or a reader's address names. */
export class Locator {
  constructor(
    private readonly files: DocsFiles,
    private readonly cache: Cache,
  ) {}

  /** The files that count as docs, whatever their format. */
  async counted(): Promise<string[]> {
    return this.files.detected?.files ?? this.files.paths();
  }

  /** Sorted. */
  readonly pages = once(async (): Promise<string[]> => {
    const layout = (await this.#isSource()) ? await this.files.layout() : {};
    return (await this.counted()).filter((path) => (isHtml(path) || markupIn(layout, path)) && mayBePage(path)).sort();
  });

  async address(path: string): Promise<string> {
    return (await this.#addresses()).get(path) ?? plainAddress(path);
  }

  /** A file's own name comes first, then the generator's address, since a slug can take the name of another file. */
  async locate(path: string): Promise<string | undefined> {
    if (await this.files.has(path)) return path;
    const served = markupOf(path) ? undefined : (await this.#servedAt()).get(plainAddress(path));
    const alike = filesFor(path);
    // `a.md` and `a/index.md` have one plain address, and the form that was typed tells them apart.
    if (served && !alike.includes(served)) return served;
    for (const file of alike) if (await this.files.has(file)) return file;
    return undefined;
  }

  /** A built site has no config to read, and its files are its addresses. */
  readonly #isSource = once(
    async (): Promise<boolean> => (await this.files.paths()).some((path) => markupOf(path) || path === 'conf.py'),
  );

  readonly #addresses = once(async (): Promise<Map<string, string>> => {
    if (!(await this.#isSource())) return new Map();
    return (await import('./addresses.js')).addressesOf(this.files, await this.pages(), this.cache);
  });

  readonly #servedAt = once(
    async (): Promise<Map<string, string>> =>
      new Map([...(await this.#addresses())].map(([path, address]) => [address, path])),
  );
}
