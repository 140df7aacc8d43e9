import { posix } from 'node:path';
import { orUnreadable, Unreadable } from '../../../base/errors.js';
import { once } from '../../../base/once.js';
import { markupOf } from '../../../formats/markup/markups.js';
import type { Cache } from '../../cache.js';
import type { DocsFiles } from '../layout.js';
import { markupIn } from '../layout.js';
import { filesFor, isHtml, isPageLink, mayBePage, plainAddress, withoutExtension } from '../paths.js';

/** Knows which files are pages, and which of them a path, a reader's address or a link names. */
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

  /**
   * The file that a link's path leads to, or the one that it names in vain. Generators take a link to a source file as
   * relative to the page's file, and leave any other to the browser, which takes it as relative to the page's address.
   * That address may or may not end in a slash, so a link is missing only when no way of reading it finds a page.
   */
  async follow(from: string, link: string): Promise<string | { missing: string } | undefined> {
    const isAbsolute = link.startsWith('/');
    const address = await this.address(from);
    const below = (folder: string): string => posix.join(folder, link);
    const asSource = isHtml(from) ? [] : [below(address), below(posix.dirname(address)), ...fromTheTop(link)];
    const readings = isAbsolute ? fromTheTop(link) : [below(posix.dirname(from)), ...asSource];
    const [missing = ''] = readings;
    const { git } = this.files;
    const isBesideDocs = isOutside(missing) && git && markupOf(link) && !isOutside(git.file(missing));
    // A file of the repository that is named outright is meant, though another reading may find a namesake in the docs.
    if (isBesideDocs && (await git.names(missing))) return undefined;
    const inside = readings.filter((path) => !isOutside(path)).map((path) => path.replace(/^\.\/?$/, ''));
    for (const path of isPageLink(link.replace(/^[./]+/, '')) ? inside : []) {
      const file = await this.locate(path);
      if (file) return file;
    }
    // The site's other parts, and the place of the docs within it, are not known. But they have no source files.
    if ((isAbsolute && !(git && markupOf(link))) || !isPageLink(posix.basename(link))) return undefined;
    if (isAbsolute && (await this.locate(missing.replace(/^[^/]*\//, '')))) return undefined;
    if (isOutside(missing) && !isBesideDocs) return undefined;
    return (await (git ? git.names(missing) : this.files.has(missing))) ? undefined : { missing };
  }

  /** A built site has no config to read, and its files are its addresses. */
  readonly #isSource = once(
    async (): Promise<boolean> => (await this.files.paths()).some((path) => markupOf(path) || path === 'conf.py'),
  );

  /** Where the generator serves each page, as a plain address. */
  readonly #addresses = once(async (): Promise<Map<string, string>> => {
    if (!(await this.#isSource())) return new Map();
    const [layout, { GENERATORS }] = await Promise.all([this.files.layout(), import('../generators/generators.js')]);
    const { address = withoutExtension, hasSlugs } = layout.generator ? GENERATORS[layout.generator] : {};
    const entries = (await this.pages()).map(async (path): Promise<[string, string]> => {
      const matter = hasSlugs && markupIn(layout, path) ? await orUnreadable(this.#matterOf(path)) : {};
      // Whoever reads the page itself is told that it cannot be read.
      return [path, plainAddress(address(path, matter instanceof Unreadable ? {} : matter).replace(/^\/+/, ''))];
    });
    return new Map(await Promise.all(entries));
  });

  async #matterOf(path: string): Promise<Record<string, unknown>> {
    const id = await this.files.id(path);
    if (!id) return {};
    return this.cache.memo('front-matter', id, async () => {
      const { frontMatterOf } = await import('../../../formats/markup/front-matter.js');
      return frontMatterOf(new TextDecoder().decode(await this.files.read(path)));
    });
  }

  readonly #servedAt = once(
    async (): Promise<Map<string, string>> =>
      new Map([...(await this.#addresses())].map(([path, address]) => [address, path])),
  );
}

function isOutside(path: string): boolean {
  return path.split('/')[0] === '..';
}

/** Some generators also look from the top. `/docs/a` is then `docs/a`, or `a` where the docs are served at `/docs/`. */
function fromTheTop(link: string): string[] {
  const path = posix.normalize(link).replace(/^\//, '');
  return [path, path.replace(/^docs?(\/|$)/, '')];
}
