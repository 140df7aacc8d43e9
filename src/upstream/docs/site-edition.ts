import { orUnreadable, Unreadable, VersionGone } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Page } from '../../formats/markup/page.js';
import { shownUrl } from '../http/http.js';
import type { Edition } from './edition.js';
import type { Extractor } from './extractors.js';
import { pathBelow, urlOf } from './paths.js';
import type { Site, Visit } from './site.js';
import { SiteListing } from './site-listing.js';

/** How many of the watch's other pages are asked for, to see whether the version is still there. */
const WITNESSES = 10;

export class SiteEdition implements Edition {
  readonly #listing: SiteListing;
  #answered = false;

  constructor(
    private readonly site: Site,
    private readonly extractor: Extractor,
    private readonly known: { index?: string; cited: string[] },
  ) {
    this.#listing = new SiteListing(site, extractor);
  }

  async page(path: string): Promise<Page | null> {
    const visit = await this.#visit(path);
    const { url, status, content } = visit;
    if (content && 'sections' in content) {
      this.#answered = true;
      return { path: pathBelow(url, this.site.root) ?? path, url: shownUrl(url), sections: content.sections };
    }
    if (status === 404 || status === 410) return null;
    throw this.#unreadable(path, visit);
  }

  /** One page's 404 is believed only when something else in the folder answers. */
  readonly confirm = once(async (): Promise<void> => {
    const { index, cited } = this.known;
    let doubt: Unreadable | undefined;
    for (const path of new Set([index ?? '', '', 'index.html', ...cited.slice(0, WITNESSES), 'sitemap.xml'])) {
      const answers = this.#answered || (await orUnreadable(this.#answers(path)));
      if (answers === true) return;
      doubt ??= answers || undefined;
    }
    throw doubt ?? new VersionGone('docs', `there are no docs at ${shownUrl(this.site.root)}`);
  });

  async list(): Promise<string[]> {
    const paths = await orUnreadable(this.#listing.pages(this.known.index, this.known.cited));
    // Following links lists a front page that cannot be read, which may be all that is left of the version.
    if (paths instanceof Unreadable || this.known.index === undefined) await this.confirm();
    if (paths instanceof Unreadable) throw paths;
    return paths;
  }

  readonly #visit = once(
    (path: string): Promise<Visit> => this.#listing.visited(path) ?? this.site.visit(path, this.extractor),
  );

  async #answers(path: string): Promise<boolean> {
    const visit = await this.#visit(path);
    const fault = visit.content && 'fault' in visit.content ? visit.content.fault : undefined;
    if (visit.left || visit.status === 404 || visit.status === 410 || fault === 'not-found') return false;
    // A list of pages need not have the content element, and a menu alone counts as no text.
    if (visit.status === 200 && (!fault || fault === 'selector' || path === this.known.index)) return true;
    // Some servers refuse to list any folder, so this says nothing either way.
    if (path === '' && visit.status === 403) return false;
    throw this.#unreadable(path, visit);
  }

  #unreadable(path: string, { url, status, left, content }: Visit): Unreadable {
    const asked = shownUrl(urlOf(path, this.site.root));
    if (left) return new Unreadable('docs', `${asked} redirects out of this version, to ${shownUrl(url)}`);
    const cause = content && ('fault' in content ? content.cause : 'redirects to no valid address');
    const led = shownUrl(url) === asked ? '' : ` leads to ${shownUrl(url)}, which`;
    return new Unreadable('docs', `${asked}${led} ${cause ?? `answered ${status}`}`);
  }
}
