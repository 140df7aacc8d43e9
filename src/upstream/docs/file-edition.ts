import { Unreadable, VersionGone } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { count } from '../../base/words.js';
import type { Content } from '../../formats/markup/content.js';
import type { Page } from '../../formats/markup/page.js';
import { MAX_REDIRECTS } from '../http/http.js';
import { assertWithinLimit, type Edition } from './edition.js';
import { filesFor, isForeignPage, isPageFile, pathBelow, urlOf } from './paths.js';

/** The files of one version's docs, in a folder or in git. Paths are relative to the docs. */
export interface DocsFiles {
  /** `docs.from` with the version in it. */
  readonly name: string;
  has(path: string): Promise<boolean>;
  paths(): Promise<string[]>;
  content(path: string): Promise<Content>;
  url(path: string): Promise<string | undefined>;
  commit?(): Promise<string>;
  blob?(path: string): Promise<string | undefined>;
}

export class FileEdition implements Edition {
  /** `published` is the path at which a site would serve these files, such as `/v1.0.0/en/`. */
  constructor(
    private readonly files: DocsFiles,
    private readonly published: string,
  ) {}

  async page(asked: string): Promise<Page | null> {
    let path = await this.#locate(asked);
    for (let hop = 0; path !== undefined; hop++) {
      const content = await this.files.content(path);
      if ('sections' in content) return { path, url: await this.files.url(path), sections: content.sections };
      if ('fault' in content) throw this.#unreadable(path, content.cause);
      if (hop === MAX_REDIRECTS) throw this.#unreadable(asked, 'redirects without end');
      path = await this.#locate(this.#target(path, content.refresh));
    }
    return null;
  }

  async confirm(): Promise<void> {
    await this.#pages();
  }

  async list(): Promise<string[]> {
    const pages = await this.#pages();
    assertWithinLimit(pages.length, this.files.name);
    return pages;
  }

  async assertAllListed(): Promise<void> {
    const foreign = (await this.files.paths()).filter(isForeignPage).sort();
    if (foreign.length === 0) return;
    const which = `${count(foreign.length, 'page')}, such as ${foreign[0]}`;
    throw new Unreadable('docs', `only HTML and Markdown are read, which leaves out ${which}, in ${this.files.name}`);
  }

  async commit(): Promise<string | undefined> {
    return this.files.commit?.();
  }

  async blobs(asked: string): Promise<string[]> {
    const path = await this.#locate(asked);
    const blob = path && (await this.files.blob?.(path));
    return blob ? [blob] : [];
  }

  readonly #pages = once(async (): Promise<string[]> => {
    const pages = (await this.files.paths()).filter(isPageFile).sort();
    if (pages.length > 0) return pages;
    await this.assertAllListed();
    throw new VersionGone('docs', `there are no docs at ${this.files.name}`);
  });

  async #locate(path: string): Promise<string | undefined> {
    for (const file of filesFor(path)) if (await this.files.has(file)) return file;
    return undefined;
  }

  #target(from: string, refresh: string): string {
    const root = new URL(`file://${this.published}`);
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
