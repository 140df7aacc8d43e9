import { posix } from 'node:path';
import { orUnreadable, Unreadable, VersionGone } from '../../../base/errors.js';
import { once } from '../../../base/once.js';
import { count } from '../../../base/words.js';
import { type Content, type ContentParser, PageText, packed, unpacked } from '../../../formats/markup/content.js';
import type { Page } from '../../../formats/markup/page.js';
import type { Build } from '../../../formats/markup/source.js';
import type { Cache } from '../../cache.js';
import { MAX_REDIRECTS } from '../../http/http.js';
import type { FoundDocs } from '../found.js';
import { type DocsFiles, markupIn } from '../layout.js';
import { isForeignPage, isHtml, pathBelow, urlOf } from '../paths.js';
import { assertWithinLimit, type LinkTarget, type VersionDocs } from '../version-docs.js';
import { Locator } from './locator.js';

interface Serving {
  version: string;
  /** The path at which a site would serve these files, such as `/v1.0.0/en/`. */
  root: string;
  isOtherVersion(path: string): boolean;
}

export class FileDocs implements VersionDocs {
  readonly git: DocsFiles['git'];
  readonly #locator: Locator;

  constructor(
    private readonly files: DocsFiles,
    private readonly serving: Serving,
    private readonly parser: ContentParser,
    private readonly cache: Cache,
  ) {
    this.git = files.git;
    this.#locator = new Locator(files, cache);
  }

  async page(asked: string): Promise<Page | null> {
    let path = await this.#locator.locate(asked);
    for (let hop = 0; path !== undefined; hop++) {
      const content = await this.#content(path);
      if (content instanceof PageText) return content.pageAt(path, await this.files.url(path));
      if ('fault' in content) throw this.#unreadable(path, content.cause);
      if (hop === MAX_REDIRECTS) throw this.#unreadable(asked, 'redirects without end');
      path = await this.#locator.locate(this.#target(path, content.refresh));
    }
    return null;
  }

  async confirm(): Promise<void> {
    if ((await this.#locator.pages()).length > 0) return;
    throw (await this.unlisted())[0] ?? new VersionGone('docs', `there are no docs at ${this.files.name}`);
  }

  readonly list = once(async (): Promise<string[]> => {
    await this.confirm();
    const paths = (await this.#locator.pages()).filter((path) => !this.serving.isOtherVersion(path));
    assertWithinLimit(paths.length, this.files.name);
    const isFiller = await Promise.all(paths.map((path) => this.#isFiller(path)));
    // Where nothing else is left, the build has failed, and whoever reads the pages is told so.
    return isFiller.every(Boolean) ? paths : paths.filter((_, index) => !isFiller[index]);
  });

  async unlisted(): Promise<Unreadable[]> {
    const foreign = (await this.#locator.counted()).filter(isForeignPage).sort();
    if (foreign.length === 0) return [];
    const which = `${count(foreign.length, 'page')}, such as ${foreign[0]}`;
    return [new Unreadable('docs', `a format that is not read leaves out ${which}, in ${this.files.name}`)];
  }

  address(path: string): Promise<string> {
    return this.#locator.address(path);
  }

  async link(from: Page, path: string): Promise<LinkTarget | undefined> {
    const target = await this.#locator.follow(from.path, path);
    if (typeof target !== 'string') return target && { ...target, file: this.git?.file(target.missing) };
    const page = await this.page(target);
    return page ? { page } : undefined;
  }

  bytes(path: string): Promise<Buffer> {
    return this.files.read(path);
  }

  async found(): Promise<FoundDocs | undefined> {
    if (!this.files.detected) return undefined;
    const { folder, generator, config, leftOut, others } = this.files.detected;
    const pages = (await this.#locator.pages()).length;
    return { version: this.serving.version, folder, generator, config, pages, leftOut, others };
  }

  async blobs(asked: string): Promise<string[]> {
    const path = this.git && (await this.#locator.locate(asked));
    const blob = path && (await this.files.id(path));
    return blob ? [blob] : [];
  }

  /** A file is parsed only if it, or a file that it includes, is new. */
  readonly #content = once(async (path: string): Promise<Content> => {
    const { files, parser, cache } = this;
    const build = isHtml(path) ? {} : await this.#buildOf(path);
    const { generator, project, markup } = build;
    const prepare = once(async () => parser.prepare({ path, bytes: await files.read(path) }, build));
    // Git names a file's content without reading it.
    const key: unknown[] = files.git
      ? [await files.id(path), markup && [path, markup, generator, project], parser.selectors]
      : [(await prepare()).digest];
    // Versions can share a page and differ in what it includes. Each other reading is kept under the ids that differ.
    for (let bytes = cache.getBytes('contents', key); bytes; bytes = cache.getBytes('contents', key)) {
      const { content } = unpacked(bytes);
      const includes = Object.entries((content instanceof PageText && content.includes) || {});
      const ids = await Promise.all(includes.map(([included]) => files.id(included)));
      if (includes.every(([, id], index) => id === (ids[index] ?? null))) return content;
      key.push(ids);
    }
    const parsed = await (await prepare()).content();
    // A source file that was committed empty is no failed download or build.
    const content = files.git && markup && 'fault' in parsed && parsed.fault === 'empty' ? new PageText([]) : parsed;
    cache.setBytes('contents', key, packed({ content }));
    return content;
  });

  async #buildOf(path: string): Promise<Build> {
    const layout = await this.files.layout();
    const { generator, folder, project } = layout;
    const toProject = project === undefined ? undefined : posix.relative(`/${folder}`, `/${project}`) || '.';
    return { generator, project: toProject, markup: markupIn(layout, path), files: this.files };
  }

  /** A site's own "not found" page, or an index with no text, which only starts a script or hides a listing. */
  async #isFiller(path: string): Promise<boolean> {
    const [, name] = /(?:^|\/)(404|index)\.html?$/.exec(path) ?? [];
    const content = name && (await orUnreadable(this.#content(path)));
    if (!content || !('fault' in content)) return false;
    return name === '404' || content.fault === 'empty';
  }

  #target(from: string, refresh: string): string {
    const root = new URL(`file://${this.serving.root}`);
    const base = urlOf(from, root).href;
    const url = URL.canParse(refresh, base) ? new URL(refresh, base) : undefined;
    // The site may serve the version below some other folder, so the part before it is passed over.
    const start = url && (root.pathname !== '/' || url.protocol === 'file:') ? url.pathname.indexOf(root.pathname) : -1;
    const path = url && start >= 0 ? pathBelow(new URL(`file://${url.pathname.slice(start)}`), root) : undefined;
    if (path === undefined || path.split('/').includes('..')) {
      throw this.#unreadable(from, `redirects out of this version, to ${refresh}`);
    }
    return path;
  }

  #unreadable(path: string, cause: string): Unreadable {
    return new Unreadable('docs', `${path} in ${this.files.name} ${cause}`);
  }
}
