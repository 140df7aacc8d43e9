import { orUnreadable, Unreadable } from '../../../base/errors.js';
import type { ContentParser } from '../../../formats/markup/content.js';
import { linksOf } from '../../../formats/markup/links.js';
import { shownUrl } from '../../http/http.js';
import { isPageLink, urlOf } from '../paths.js';
import { assertWithinLimit } from '../version-docs.js';
import { findInSitemaps, type Listed, readSitemap, resolved, whyNoList } from './sitemaps.js';
import type { Visit, WebFolder } from './web-folder.js';

/** mdBook keeps its menu in this file, which is no page but leads to all of them. */
const MENU = 'toc.html';
const LINKS = { name: 'links', read: linksOf };

/** Finds the pages of one version of a site. */
export class Listing {
  readonly #visits = new Map<string, Promise<Visit>>();

  constructor(
    private readonly folder: WebFolder,
    private readonly parser: ContentParser,
  ) {}

  /** From the index, else a sitemap, else by following links from the front page and the pages in `starts`. */
  async pages(index: string | undefined, starts: string[]): Promise<Listed> {
    const listed = index === undefined ? await findInSitemaps(this.folder) : await this.#listedIn(index);
    const crawled = listed.pages.length > 0 || index !== undefined ? undefined : await this.#crawl(starts);
    const { pages } = crawled ?? listed;
    const where = shownUrl(urlOf(index ?? '', this.folder.root));
    assertWithinLimit(pages.length, where);
    if (pages.length === 0) {
      throw new Unreadable('docs', `${where} leads to no pages; name a list of them in docs.index`);
    }
    return { pages: pages.sort(), gaps: [...listed.gaps, ...(crawled?.gaps ?? [])] };
  }

  /** A page that was read while following links, which need not be asked for again. */
  visited(path: string): Promise<Visit> | undefined {
    return this.#visits.get(path);
  }

  async #listedIn(index: string): Promise<Listed> {
    const url = urlOf(index, this.folder.root);
    const sitemap = /\.(xml|gz|txt)$/.test(index) ? await readSitemap(this.folder, url) : undefined;
    if (sitemap) return sitemap;
    const visit = await this.folder.visit(index, { list: LINKS });
    if (!visit.links) throw new Unreadable('docs', `the list of pages at ${shownUrl(url)} ${whyNoList(visit)}`);
    return { pages: [...new Set(this.#targets(visit))].filter(isPageLink), gaps: [] };
  }

  async #crawl(starts: string[]): Promise<Listed> {
    const pages: string[] = [];
    const gaps: Unreadable[] = [];
    const follow = async (path: string): Promise<void> => {
      if (this.#visits.has(path) || !(isPageLink(path) || path === MENU)) return;
      assertWithinLimit(this.#visits.size + 1, shownUrl(this.folder.root));
      const visit = await orUnreadable(this.#visit(path));
      if (visit instanceof Unreadable) {
        // A page that cannot be read is listed, so that whoever reads the pages reports it.
        if (path === MENU) gaps.push(visit);
        else pages.push(path);
        return;
      }
      if (visit.status === 404 || visit.status === 410) return;
      const targets = this.#targets(visit);
      const isMenu = visit.content && 'fault' in visit.content && visit.content.fault === 'empty' && targets.length > 0;
      if (path !== MENU && !(isMenu && /(^|\/)(index\.html)?$/.test(path))) pages.push(path);
      await Promise.all(targets.map(follow));
    };
    await Promise.all(['index.html', ...starts].map(follow));
    if (!pages.includes('index.html')) await follow('');
    // `guide/` and `guide/index.html` are one page.
    const found = new Set(pages);
    return { pages: pages.filter((path) => !(/(^|\/)$/.test(path) && found.has(`${path}index.html`))), gaps };
  }

  #visit(path: string): Promise<Visit> {
    const visit = this.folder.visit(path, { parser: this.parser, list: LINKS });
    this.#visits.set(path, visit);
    return visit;
  }

  #targets({ url, links, base }: Visit): string[] {
    const [start = url] = resolved(base === undefined ? [] : [base], url);
    return resolved(links, start)
      .filter(({ host }) => [url.host, start.host, this.folder.root.host].includes(host))
      .flatMap((target) => this.folder.pathOf(target) ?? []);
  }
}
