import { sha256 } from '../../../base/digest.js';
import type { Section } from '../page.js';
import type { StandIn } from './stand-in.js';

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

export function isMarkdown(path: string): boolean {
  return /\.(md|mdx|markdown)$/i.test(path);
}

export async function textOf({ path, bytes, type }: Raw): Promise<string> {
  const { decodeBuffer } = await import('encoding-sniffer');
  // In Markdown, a `<meta charset>` is an example.
  const label = /charset="?([\w-]+)/i.exec(type ?? '')?.[1] ?? (isMarkdown(path) ? 'utf-8' : undefined);
  return decodeBuffer(bytes, { transportLayerEncodingLabel: label, defaultEncoding: 'utf-8' });
}

/** Turns bytes into content. The parsers are loaded on first use, and pages with the same text are parsed once. */
export class ContentParser {
  readonly #parsed = new Map<string, Content>();

  constructor(readonly selectors: Selectors) {}

  async parse(raw: Raw): Promise<Content> {
    const text = await textOf(raw);
    if (!/\S/.test(text)) return { fault: 'empty', cause: 'is empty' };
    try {
      const markdown = isMarkdown(raw.path) || raw.type?.startsWith('text/markdown');
      // A site can answer a request for Markdown with its login page.
      if (markdown && !/^\s*<(!doctype|html)/i.test(text)) {
        return { sections: (await import('./markdown.js')).parseMarkdown(text) };
      }
      return await this.#html(text);
    } catch (error) {
      if (error instanceof RangeError) return { fault: 'depth', cause: 'has elements nested too deeply to read' };
      throw error;
    }
  }

  async #html(html: string): Promise<Content> {
    const { parseHtml } = await import('./html.js');
    const digest = sha256(html);
    const content = this.#parsed.get(digest) ?? parseHtml(html, this.selectors);
    this.#parsed.set(digest, content);
    return content;
  }
}
