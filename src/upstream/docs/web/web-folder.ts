import type { IncomingHttpHeaders } from 'node:http';
import { Unreadable } from '../../../base/errors.js';
import type { Access } from '../../access.js';
import { MAX_REDIRECTS, redirectOf, shownUrl } from '../../http/http.js';
import { filled, hasPlaceholder, namesVersion } from '../address.js';
import { pathBelow, urlOf } from '../paths.js';
import type { Extract, Extractor } from './extractors.js';
import { storedReply, storeReply } from './replies.js';

/** Where a request ended, and what was there. Only status 200 has an extract. */
export interface Visit extends Extract {
  url: URL;
  status: number;
  digest?: string;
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
  visit(path: string, extractor: Extractor): Promise<Visit> {
    const holds = (url: URL): boolean =>
      hasPlaceholder(this.address) ? namesVersion(url, this.address, this.version) : this.pathOf(url) !== undefined;
    return this.follow(urlOf(path, this.root), extractor, holds);
  }

  /** Follows the redirects that `isAllowed`. */
  async follow(start: URL, extractor: Extractor, isAllowed: (url: URL) => boolean): Promise<Visit> {
    let url = start;
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const result = await this.#ask(url, extractor);
      if (!(result instanceof URL)) return result;
      if (!isAllowed(result)) return { url: result, status: 302, left: true };
      url = result;
    }
    throw new Unreadable('docs', `${shownUrl(start)} redirects without end`);
  }

  async #ask(url: URL, { key, prepare }: Extractor): Promise<Visit | URL> {
    const { cache } = this.access;
    const entry = [shownUrl(url), url.search, key];
    let stored = storedReply(cache, entry);
    const reply = await this.access.http.get(url, { source: 'docs', headers: stored?.validators });
    if (reply.status !== 304 || !stored) {
      if (reply.status !== 200) return redirectOf(reply, url) ?? { url, status: reply.status };
      const raw = { path: url.pathname, bytes: reply.body, type: reply.headers['content-type'] };
      const { digest, extract } = prepare(raw);
      const taken = stored?.digest === digest ? stored.extract : await extract();
      // A proxy can put its own page under the validators of the real one.
      const isSound = !(taken.content && 'fault' in taken.content);
      stored = { validators: isSound ? validatorsOf(reply.headers) : {}, digest, extract: taken };
      storeReply(cache, entry, stored);
    }
    const { content } = stored.extract;
    if (content && 'refresh' in content && URL.canParse(content.refresh, url.href))
      return new URL(content.refresh, url);
    return { url, status: 200, digest: stored.digest, ...stored.extract };
  }
}

function validatorsOf({ etag, date = '', 'last-modified': modified }: IncomingHttpHeaders): Record<string, string> {
  if (etag) return { 'if-none-match': etag };
  // Dates count whole seconds, so a page that was edited just now can be edited again under the same one.
  return modified && Date.parse(date) - Date.parse(modified) > 1000 ? { 'if-modified-since': modified } : {};
}
