import { fingerprint, sha256 } from '../../base/digest.js';
import { once } from '../../base/once.js';
import type { Section } from './page.js';
import type { StandIn } from './stand-in.js';
import { withoutTemplate } from './template.js';

export interface Selectors {
  content?: string;
  ignore: string[];
}

/** What a file or reply turned out to hold: a page, a redirect by meta refresh, or something that is neither. */
export type Content =
  { sections: Section[] } | { refresh: string } | { fault: StandIn | 'selector' | 'empty' | 'depth'; cause: string };

export interface Raw {
  path: string;
  bytes: Buffer;
  /** The `Content-Type` header. */
  type?: string;
}

// Even a module that is loaded already takes time to resolve, which adds up over a site.
const sniffer = once(() => import('encoding-sniffer'));
const htmlModule = once(() => import('./html.js'));

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(path);
}

export async function textOf({ path, bytes, type }: Raw): Promise<string> {
  const { decodeBuffer } = await sniffer();
  // In Markdown, a `<meta charset>` is an example.
  const label = /charset="?([\w-]+)/i.exec(type ?? '')?.[1] ?? (isMarkdown(path) ? 'utf-8' : undefined);
  return decodeBuffer(bytes, { transportLayerEncodingLabel: label, defaultEncoding: 'utf-8' });
}

/** Turns bytes into content. The parsers are loaded on first use, and pages with the same text are parsed once. */
export class ContentParser {
  readonly #parsed = new Map<string, Promise<Content>>();

  constructor(readonly selectors: Selectors) {}

  /** `digest` names all that the content depends on, so that a caller can look it up before it asks for `content`. */
  prepare(raw: Raw): { digest: string; content(): Promise<Content> } {
    const markdown = isMarkdown(raw.path) || Boolean(raw.type?.startsWith('text/markdown'));
    const bytes = markdown ? raw.bytes : withoutTemplate(raw.bytes, this.selectors);
    const digest = fingerprint([sha256(bytes), markdown, raw.type, this.selectors]);
    const content = (): Promise<Content> => {
      if (!this.#parsed.has(digest)) this.#parsed.set(digest, this.#parse({ ...raw, bytes }, markdown));
      return this.#parsed.get(digest) as Promise<Content>;
    };
    return { digest, content };
  }

  async #parse(raw: Raw, markdown: boolean): Promise<Content> {
    const text = await textOf(raw);
    if (!/\S/.test(text)) return { fault: 'empty', cause: 'is empty' };
    try {
      // A site can answer a request for Markdown with its login page.
      if (markdown && !/^\s*<(!doctype|html)/i.test(text)) {
        return { sections: (await import('./markdown.js')).parseMarkdown(text) };
      }
      return await (await htmlModule()).parseHtml(text, this.selectors);
    } catch (error) {
      if (error instanceof RangeError) return { fault: 'depth', cause: 'has elements nested too deeply to read' };
      throw error;
    }
  }
}
