import type { IncomingHttpHeaders } from 'node:http';
import { sha256 } from '../../../base/digest.js';
import { Unreadable } from '../../../base/errors.js';
import { type Content, type ContentParser, packed, type Raw, unpacked } from '../../../formats/markup/content.js';
import type { Access } from '../../access.js';
import { MAX_REDIRECTS, redirectOf, shownUrl } from '../../http/http.js';
import { filled, hasPlaceholder, namesVersion } from '../address.js';
import { pathBelow, urlOf } from '../paths.js';

/** What is taken from a reply. */
export interface Extract {
  content?: Content;
  links?: string[];
  /** What a `<base>` element says that the links are relative to. */
  base?: string;
  /** The further sitemaps that a sitemap index or `robots.txt` names. */
  sitemaps?: string[];
}

/** What to take: the content by a `parser`, a `list` of links, or both. A list is told from others by its name. */
export interface Wanted {
  parser?: ContentParser;
  list?: { name: string; read(raw: Raw): Promise<Extract> };
}

/** The validators are stored with what was read under them, so a 304 can never stand for text that we lack. */
interface StoredReply extends Extract {
  validators: Record<string, string>;
  /** Replies with the same digest give the same extract. */
  digest: string;
}

/** Where a request ended, and what was there. Only status 200 has an extract. */
export interface Visit extends Extract {
  url: URL;
  status: number;
  /** A redirect led to `url`, which is out of the version and was not asked. */
  left?: boolean;
}

/** One version's folder on a site. */
export class WebFolder {
  readonly root: URL;

  constructor(
    private readonly address: string,
    private readonly version: string,
    private readonly access: Access,
    private readonly isOtherVersion: (path: string) => boolean,
  ) {
    this.root = new URL(filled(address, version, (part) => part.replace(/[%#?]/g, encodeURIComponent)));
    this.root.pathname = this.root.pathname.replace(/\/?(index\.html)?$/, '/');
  }

  /** The path of a URL within the version, on whatever host. */
  pathOf(url: URL): string | undefined {
    const path = pathBelow(url, this.root);
    return path === undefined || this.isOtherVersion(path) ? undefined : path;
  }

  /** Follows redirects, by status or meta refresh, for as long as they stay within the version. */
  visit(path: string, wanted: Wanted): Promise<Visit> {
    const holds = (url: URL): boolean =>
      hasPlaceholder(this.address) ? namesVersion(url, this.address, this.version) : this.pathOf(url) !== undefined;
    return this.follow(urlOf(path, this.root), wanted, holds);
  }

  /** What is at a path now. */
  async bytes(path: string): Promise<Buffer> {
    const url = urlOf(path, this.root);
    const { status, body } = await this.access.http.follow(url, { source: 'docs' });
    if (status !== 200) throw new Unreadable('docs', `${shownUrl(url)} answered ${status}`);
    return body;
  }

  /** Follows the redirects that `isAllowed`. */
  async follow(start: URL, wanted: Wanted, isAllowed: (url: URL) => boolean): Promise<Visit> {
    let url = start;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const result = await this.#ask(url, wanted);
      if (!(result instanceof URL)) return result;
      if (!isAllowed(result)) return { url: result, status: 302, left: true };
      url = result;
    }
    throw new Unreadable('docs', `${shownUrl(start)} redirects without end`);
  }

  async #ask(url: URL, { parser, list }: Wanted): Promise<Visit | URL> {
    const { cache, http } = this.access;
    const key = [shownUrl(url), url.search, parser?.selectors, list?.name];
    const bytes = cache.getBytes('replies', key);
    let stored = bytes && unpacked<StoredReply>(bytes);
    const reply = await http.get(url, { source: 'docs', headers: stored?.validators });
    if (reply.status !== 304 || !stored) {
      if (reply.status !== 200) return redirectOf(reply, url) ?? { url, status: reply.status };
      const raw = { path: url.pathname, bytes: reply.body, type: reply.headers['content-type'] };
      const page = parser?.prepare(raw);
      const digest = `${page?.digest} ${list && sha256(raw.bytes)}`;
      const taken = stored?.digest === digest ? stored : { content: await page?.content(), ...(await list?.read(raw)) };
      // A proxy can put its own page under the validators of the real one.
      const isSound = !(taken.content && 'fault' in taken.content);
      stored = { ...taken, validators: isSound ? validatorsOf(reply.headers) : {}, digest };
      cache.setBytes('replies', key, packed(stored));
    }
    const { content } = stored;
    const isMoved = content && 'refresh' in content && URL.canParse(content.refresh, url.href);
    return isMoved ? new URL(content.refresh, url) : { ...stored, url, status: 200 };
  }
}

function validatorsOf({ etag, date = '', 'last-modified': modified }: IncomingHttpHeaders): Record<string, string> {
  if (etag) return { 'if-none-match': etag };
  // Dates count whole seconds, so a page that was edited just now can be edited again under the same one.
  return modified && Date.parse(date) - Date.parse(modified) > 1000 ? { 'if-modified-since': modified } : {};
}
