import { orUnreadable, Unreadable } from '../../base/errors.js';
import { shownUrl } from '../http/http.js';
import { assertWithinLimit } from './edition.js';
import { both, type Extractor, LINKS } from './extractors.js';
import { isPageLink, pathBelow, urlOf } from './paths.js';
import type { Site, Visit } from './site.js';

const MAX_SITEMAPS = 50;

/** Finds the pages of one version of a site. */
export class SiteListing {
  readonly #visits = new Map<string, Promise<Visit>>();

  constructor(
    private readonly site: Site,
    private readonly content: Extractor,
  ) {}

  /** From the index, else the sitemap, else by following links from the front page and the pages in `starts`. */
  async pages(index: string | undefined, starts: string[]): Promise<string[]> {
    const listed = await this.#listedIn(index ?? 'sitemap.xml', index !== undefined);
    const paths = listed.length > 0 || index !== undefined ? listed : await this.#crawl(starts);
    const where = shownUrl(urlOf(index ?? '', this.site.root));
    assertWithinLimit(paths.length, where);
    if (paths.length === 0)
      throw new Unreadable('docs', `${where} leads to no pages; name a list of them in docs.index`);
    return paths.sort();
  }

  /** A page that was read while following links, which need not be asked for again. */
  visited(path: string): Promise<Visit> | undefined {
    return this.#visits.get(path);
  }

  async #listedIn(index: string, required: boolean): Promise<string[]> {
    const lists = new Set([index]);
    const pages = new Set<string>();
    for (const list of lists) {
      const visit = await this.site.visit(list, LINKS);
      if (!visit.links && (required || list !== index)) {
        const cause = visit.left
          ? `redirects out of this version, to ${shownUrl(visit.url)}`
          : `answered ${visit.status}`;
        throw new Unreadable('docs', `the list of pages at ${shownUrl(urlOf(list, this.site.root))} ${cause}`);
      }
      const isSitemap = list.endsWith('.xml');
      for (const path of this.#targets(visit, isSitemap)) {
        if (isSitemap && path.endsWith('.xml')) lists.add(path);
        else if (isPageLink(path)) pages.add(path);
      }
      if (lists.size > MAX_SITEMAPS) {
        throw new Unreadable('docs', `${shownUrl(this.site.root)} has more sitemaps than the limit of ${MAX_SITEMAPS}`);
      }
    }
    return [...pages];
  }

  async #crawl(starts: string[]): Promise<string[]> {
    const pages: string[] = [];
    const follow = async (path: string): Promise<void> => {
      // mdBook keeps its menu in toc.html, which is no page but leads to all of them.
      if (this.#visits.has(path) || !(isPageLink(path) || path === 'toc.html')) return;
      assertWithinLimit(this.#visits.size + 1, shownUrl(this.site.root));
      const visit = await orUnreadable(this.#visit(path));
      if (!(visit instanceof Unreadable) && (visit.status === 404 || visit.status === 410)) return;
      // A page that cannot be read is listed, so that whoever reads the pages reports it.
      if (isPageLink(path)) pages.push(path);
      if (!(visit instanceof Unreadable)) await Promise.all(this.#targets(visit, false).map(follow));
    };
    await Promise.all(['index.html', ...starts].map(follow));
    if (!pages.includes('index.html')) await follow('');
    // `guide/` and `guide/index.html` are one page.
    const found = new Set(pages);
    return pages.filter((path) => !(/(^|\/)$/.test(path) && found.has(`${path}index.html`)));
  }

  #visit(path: string): Promise<Visit> {
    const visit = this.site.visit(path, both(this.content, LINKS));
    this.#visits.set(path, visit);
    return visit;
  }

  /** A sitemap names the site's main host, which need not be the one that is read. */
  #targets({ url, links = [] }: Visit, anyHost: boolean): string[] {
    return links.flatMap((link) => {
      const target = URL.canParse(link, url.href) ? new URL(link, url) : undefined;
      const isOurs = target && (anyHost || target.host === url.host || target.host === this.site.root.host);
      return (isOurs ? pathBelow(target, this.site.root) : undefined) ?? [];
    });
  }
}
