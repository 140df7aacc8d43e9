import { sha256 } from '../../../base/digest.js';
import type { Content, ContentParser, Raw } from '../../../formats/markup/content.js';
import { linksOf } from '../../../formats/markup/links.js';

/** What is taken from a reply. */
export interface Extract {
  content?: Content;
  links?: string[];
  /** What a `<base>` element says that the links are relative to. */
  base?: string;
  /** The further sitemaps that a sitemap index or `robots.txt` names. */
  sitemaps?: string[];
}

export interface Extractor {
  /** Names what is taken, and how. */
  key: unknown;
  /** Replies with the same digest give the same extract. */
  prepare(raw: Raw): { digest: string; extract(): Promise<Extract> };
}

export const LINKS: Extractor = {
  key: 'links',
  prepare: (raw) => ({ digest: sha256(raw.bytes), extract: () => linksOf(raw) }),
};

export function contentExtractor(parser: ContentParser): Extractor {
  return {
    key: parser.selectors,
    prepare(raw) {
      const { digest, content } = parser.prepare(raw);
      return { digest, extract: async () => ({ content: await content() }) };
    },
  };
}

export function both(first: Extractor, second: Extractor): Extractor {
  return {
    key: [first.key, second.key],
    prepare(raw) {
      const [a, b] = [first.prepare(raw), second.prepare(raw)];
      return { digest: a.digest + b.digest, extract: async () => ({ ...(await a.extract()), ...(await b.extract()) }) };
    },
  };
}
