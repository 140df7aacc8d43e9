import { orUnreadable, Unreadable } from '../../../base/errors.js';
import { shownUrl } from '../../http/http.js';
import { isPageLink, plainAddress } from '../paths.js';
import type { Extract, Visit, Wanted, WebFolder } from './web-folder.js';

const MAX_SITEMAPS = 50;
/** The most that the sitemap protocol allows. */
const MAX_UNPACKED_BYTES = 50 * 1024 * 1024;

/** The pages that a list names, and why there may be more. */
export interface Listed {
  pages: string[];
  gaps: Unreadable[];
}

const SITEMAP: Wanted = { list: { name: 'sitemap', read: ({ bytes }) => entriesOf(bytes) } };

/** The pages of a version by the first sitemap that has them: in its folder, named by `robots.txt`, or further up. */
export async function findInSitemaps(folder: WebFolder): Promise<Listed> {
  const { root } = folder;
  const parts = root.pathname.split('/').slice(1, -1);
  const above = parts.map((_, index) => `${'../'.repeat(index + 1)}sitemap.xml`);
  const places = ['sitemap.xml', 'sitemap.xml.gz', 'sitemap_index.xml', 'sitemap-index.xml', '/robots.txt', ...above];
  for (const [index, place] of places.entries()) {
    const listed = await orUnreadable(readSitemap(folder, new URL(place, root)));
    // The usual place is the only one whose failure says that the site has a list which could not be had.
    if (listed instanceof Unreadable && index === 0) throw listed;
    if (!listed || listed instanceof Unreadable) continue;
    // A sitemap of the whole site may name each version's front page, and nothing within it.
    if (listed.pages.some((path) => plainAddress(path) !== '') || (index === 0 && listed.gaps.length > 0))
      return listed;
  }
  return { pages: [], gaps: [] };
}

/** Reads a sitemap with all that it names. Undefined if there is none at `start`. */
export async function readSitemap(folder: WebFolder, start: URL): Promise<Listed | undefined> {
  const { root } = folder;
  const sitemaps = new Set([start.href]);
  const pages = new Set<string>();
  const gaps: Unreadable[] = [];
  let asked = 0;
  for (const href of sitemaps) {
    if (asked++ === MAX_SITEMAPS) {
      gaps.push(new Unreadable('docs', `${shownUrl(root)} has more sitemaps than the limit of ${MAX_SITEMAPS}`));
      break;
    }
    const visit = await orUnreadable(folder.follow(new URL(href), SITEMAP, ({ host }) => host === root.host));
    if (visit instanceof Unreadable || !visit.links) {
      if (asked === 1 && visit instanceof Unreadable) throw visit;
      if (asked === 1) return undefined;
      const cause = visit instanceof Unreadable ? `could not be read: ${visit.message}` : whyNoList(visit);
      gaps.push(new Unreadable('docs', `the list of pages may be partial, as ${shownUrl(new URL(href))} ${cause}`));
      continue;
    }
    // A sitemap names the site's main host, which need not be the one that is read.
    for (const { pathname, search } of resolved(visit.sitemaps, visit.url)) {
      sitemaps.add(Object.assign(new URL(root), { pathname, search }).href);
    }
    for (const path of resolved(visit.links, visit.url).flatMap((url) => folder.pathOf(url) ?? [])) {
      if (isPageLink(path)) pages.add(path);
    }
  }
  return { pages: [...pages], gaps };
}

export function resolved(links: string[] | undefined, base: URL): URL[] {
  return (links ?? []).filter((link) => URL.canParse(link, base.href)).map((link) => new URL(link, base));
}

export function whyNoList({ left, url, status }: Visit): string {
  if (left) return `redirects out of this version, to ${shownUrl(url)}`;
  return status === 200 ? 'is no whole sitemap' : `answered ${status}`;
}

/** Nothing, for a reply that is no sitemap or was cut short. */
async function entriesOf(bytes: Buffer): Promise<Extract> {
  const text = (await unzipped(bytes))?.toString().trim() ?? '';
  if (/^[^<]/.test(text)) {
    const lines = (pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, url = '']) => url);
    const [links, sitemaps] = [lines(/^(https?:\S+)/gim), lines(/^[ \t]*sitemap[ \t]*:[ \t]*(\S+)/gim)];
    return links.length + sitemaps.length > 0 ? { links, sitemaps } : {};
  }
  if (!isWholeSitemap(text)) return {};
  const { Parser } = await import('htmlparser2');
  const entries = { links: [] as string[], sitemaps: [] as string[] };
  let list = entries.links;
  let written = '';
  const handler = {
    onopentag(name: string): void {
      written = '';
      if (name === 'sitemap' || name === 'url') list = name === 'url' ? entries.links : entries.sitemaps;
    },
    ontext(piece: string): void {
      written += piece;
    },
    onclosetag: (name: string): unknown => name === 'loc' && list.push(written.trim()),
  };
  new Parser(handler, { xmlMode: true }).end(text);
  return entries;
}

/** Its first element is closed, where a reply that was cut short would lack the end. */
function isWholeSitemap(xml: string): boolean {
  const [, name = '', empty] = /<(urlset|sitemapindex|url|sitemap)(?:\s[^<>]*?)?(\/)?>/.exec(xml) ?? [];
  return name !== '' && (empty !== undefined || xml.includes(`</${name}>`));
}

async function unzipped(bytes: Buffer): Promise<Buffer | undefined> {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return (await import('node:zlib')).gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES });
  } catch {
    return undefined;
  }
}
