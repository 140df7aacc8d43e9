import { posix } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { orUnreadable, Unreadable, VersionGone } from '../../../base/errors.js';
import { once } from '../../../base/once.js';
import { type ContentParser, PageText } from '../../../formats/markup/content.js';
import { markupOf } from '../../../formats/markup/markups.js';
import { blockLines, type Page, type Section } from '../../../formats/markup/page.js';
import { shownUrl } from '../../http/http.js';
import { isPageLink, pathBelow, plainAddress, urlOf } from '../paths.js';
import type { LinkTarget, VersionDocs } from '../version-docs.js';
import { Listing } from './listing.js';
import { type Listed, resolved } from './sitemaps.js';
import type { Visit, WebFolder } from './web-folder.js';

/** How many of the watch's other pages are asked for, to see whether the version is still there. */
const WITNESSES = 10;
/** It is the same in every run, so that the reply can be asked for conditionally. */
const NO_SUCH_PAGE = 'stilltrue-no-such-page';

export class WebDocs implements VersionDocs {
  readonly #listing: Listing;
  /** Paths that were read or listed, which are the first witnesses. */
  readonly #seen = new Set<string>();

  constructor(
    private readonly folder: WebFolder,
    private readonly parser: ContentParser,
    private readonly known: { index?: string; cited: string[] },
  ) {
    this.#listing = new Listing(folder, parser);
  }

  /** A page that is named by its source file is also looked for where the generators would serve it. */
  async page(path: string): Promise<Page | null> {
    const page = await this.#pageAt(path);
    if (page || !markupOf(path)) return page;
    const { servedPaths } = await import('../generators/generators.js');
    for (const served of servedPaths(path)) {
      const built = await this.#pageAt(served);
      if (built) return built;
    }
    return null;
  }

  async assertReal(asked: string, page: Page): Promise<void> {
    if (!(await this.#isNotFound(asked, page))) return;
    // Some sites answer an unknown address with their front page, which is real as long as the version is there.
    await this.confirm();
    if (plainAddress(asked) === '') return;
    throw new Unreadable('docs', `${shownUrl(urlOf(asked, this.folder.root))} is the site's "not found" page`);
  }

  /** One page's 404 is believed only when something else in the folder answers. */
  readonly confirm = once(async (): Promise<void> => {
    const { index, cited } = this.known;
    const usual = [index ?? '', '', 'index.html', ...cited.slice(0, WITNESSES), 'sitemap.xml'];
    let doubt: Unreadable | undefined;
    for (const path of new Set([...this.#seen, ...usual])) {
      const answers = await orUnreadable(this.#answers(path));
      if (answers === true) return;
      doubt ??= answers || undefined;
    }
    throw doubt ?? new VersionGone('docs', `there are no docs at ${shownUrl(this.folder.root)}`);
  });

  async list(): Promise<string[]> {
    return (await this.#listed()).pages;
  }

  async unlisted(): Promise<Unreadable[]> {
    return (await this.#listed()).gaps;
  }

  async address(path: string): Promise<string> {
    return plainAddress(path);
  }

  async link(from: Page, _path: string, href: string): Promise<LinkTarget | undefined> {
    const [path] = resolved([href], urlOf(from.path, this.folder.root)).map((url) => this.folder.pathOf(url));
    if (path === undefined || !isPageLink(path)) return undefined;
    const page = await this.#pageAt(path);
    if (page) await this.assertReal(path, page);
    return page ? { page } : { missing: path };
  }

  bytes(path: string): Promise<Buffer> {
    return this.folder.bytes(path);
  }

  readonly #listed = once(async (): Promise<Listed> => {
    const listed = await orUnreadable(this.#listing.pages(this.known.index, this.known.cited));
    for (const path of listed instanceof Unreadable ? [] : listed.pages.slice(0, WITNESSES)) this.#seen.add(path);
    // Following links lists a front page that cannot be read, which may be all that is left of the version.
    if (listed instanceof Unreadable || this.known.index === undefined) await this.confirm();
    if (listed instanceof Unreadable) throw listed;
    return listed;
  });

  readonly #visit = once(
    (path: string): Promise<Visit> => this.#listing.visited(path) ?? this.folder.visit(path, { parser: this.parser }),
  );

  async #pageAt(path: string): Promise<Page | null> {
    const visit = await this.#visit(path);
    const { url, status, content } = visit;
    if (content instanceof PageText) {
      this.#seen.add(path);
      return content.pageAt(pathBelow(url, this.folder.root) ?? path, shownUrl(url));
    }
    if (status === 404 || status === 410) return null;
    throw this.#unreadable(path, visit);
  }

  async #answers(path: string): Promise<boolean> {
    const visit = await this.#visit(path);
    const { content, left, status } = visit;
    if (content instanceof PageText) return !(await this.#isNotFound(path, content));
    const fault = content && 'fault' in content ? content.fault : undefined;
    if (left || status === 404 || status === 410 || fault === 'not-found') return false;
    // A list of pages need not have the content element, and a menu alone counts as no text.
    if (status === 200 && (!fault || fault === 'selector' || path === this.known.index)) return true;
    // Some servers refuse to list any folder, so this says nothing either way.
    if (path === '' && status === 403) return false;
    throw this.#unreadable(path, visit);
  }

  /** Whether a page is only the site's reply to an address that cannot exist. It throws if there is no such reply. */
  async #isNotFound(path: string, page: Pick<Page, 'sections'>): Promise<boolean> {
    // A server may answer for the names of files in one way, and for those of folders in another.
    const ending = /\.html?$/.exec(path)?.[0] ?? '/';
    const { content } = await this.#visit(NO_SUCH_PAGE + ending);
    if (!(content instanceof PageText)) return false;
    const [words, expected] = [wordsOf(page.sections), wordsOf(content.sections)];
    const name = wordsIn(posix.basename(percentDecoded(path), ending));
    return words === expected || words === expected.replaceAll(NO_SUCH_PAGE, () => name);
  }

  #unreadable(path: string, { url, status, left, content }: Visit): Unreadable {
    const asked = shownUrl(urlOf(path, this.folder.root));
    if (left) return new Unreadable('docs', `${asked} redirects out of this version, to ${shownUrl(url)}`);
    const cause = content && ('fault' in content ? content.cause : 'redirects to no valid address');
    const led = shownUrl(url) === asked ? '' : ` leads to ${shownUrl(url)}, which`;
    return new Unreadable('docs', `${asked}${led} ${cause ?? `answered ${status}`}`);
  }
}

function wordsOf(sections: Section[]): string {
  return wordsIn(sections.flatMap(({ heading, blocks }) => [heading, ...blocks.flatMap(blockLines)]).join(' '));
}

/** Such a reply may quote the address, the time or the id of the request, so words that could be those are left out. */
function wordsIn(text: string): string {
  const words = text.split(/\s+/);
  return words.filter((word) => word && !/[/\d]/.test(word)).join(' ');
}
