import { fingerprint, sha256 } from '../../base/digest.js';
import { once, remembered } from '../../base/once.js';
import { PastLimit } from './limits.js';
import { htmlOf, type Markup, markupOf } from './markups.js';
import type { Page, Section } from './page.js';
import { type Build, type Includes, Source } from './source.js';
import type { StandIn } from './stand-in.js';
import { withoutTemplate } from './template.js';

export interface Selectors {
  content?: string;
  ignore: string[];
}

export interface Raw {
  path: string;
  bytes: Buffer;
  /** The `Content-Type` header. */
  type?: string;
}

/** What a file or reply turned out to hold: a page, a redirect by meta refresh, or something that is neither. */
export type Content =
  PageText | { refresh: string } | { fault: StandIn | 'selector' | 'empty' | 'limit'; cause: string };

/**
 * The sections of a page. Those that come from the cache stay JSON until they are asked for, since the
 * digest alone shows that most pages are the same at two versions.
 */
export class PageText {
  /** Pages with the same digest have the same sections. A page with `includes` has none. */
  digest?: string;
  includes?: Includes;
  #sections: Section[] | Buffer;

  constructor(sections: Section[] | Buffer) {
    this.#sections = sections;
  }

  get sections(): Section[] {
    if (!Array.isArray(this.#sections)) this.#sections = JSON.parse(String(this.#sections)) as Section[];
    return this.#sections;
  }

  pageAt(path: string, url: string | undefined): Page {
    const text = this;
    return {
      path,
      url,
      digest: this.digest,
      get sections() {
        return text.sections;
      },
    };
  }

  /** The sections as JSON, after `head`. */
  after(head: string): Buffer {
    const sections = this.#sections;
    return Array.isArray(sections)
      ? Buffer.from(head + JSON.stringify(sections))
      : Buffer.concat([Buffer.from(head), sections]);
  }
}

/** JSON data as bytes. If its `content` is a page, the sections follow on a line of their own. */
export function packed(data: { content?: Content }): Buffer {
  const head = `${JSON.stringify(data)}\n`;
  return data.content instanceof PageText ? data.content.after(head) : Buffer.from(head);
}

export function unpacked<T extends { content?: Content } = { content: Content }>(bytes: Buffer): T {
  const start = bytes.indexOf('\n') + 1;
  const data = JSON.parse(bytes.toString('utf8', 0, start)) as T;
  if (start < bytes.length) data.content = Object.assign(new PageText(bytes.subarray(start)), data.content);
  return data;
}

// Even a module that is loaded already takes time to resolve, which adds up over a site.
const sniffer = once(() => import('encoding-sniffer'));
const htmlModule = once(() => import('./html.js'));

export async function textOf({ path, bytes, type }: Raw): Promise<string> {
  const { decodeBuffer } = await sniffer();
  // In the source of a page, a `<meta charset>` is an example.
  const label = /charset="?([\w-]+)/i.exec(type ?? '')?.[1] ?? (markupOf(path) ? 'utf-8' : undefined);
  return decodeBuffer(bytes, { transportLayerEncodingLabel: label, defaultEncoding: 'utf-8' });
}

/**
 * Turns bytes into content. The parsers are loaded on first use, and pages with the same text are parsed once. Another
 * thread would spend what it saves on starting and on optimising the parser anew.
 */
export class ContentParser {
  readonly #parsed = new Map<string, Promise<Content>>();

  constructor(readonly selectors: Selectors) {}

  /**
   * `digest` names all that the content depends on, so that a caller can look it up before it asks for `content`.
   * Content with `includes` also depends on those files.
   */
  prepare(raw: Raw, build: Build = {}): { digest: string; content(): Promise<Content> } {
    const markup =
      build.markup ?? markupOf(raw.path) ?? (raw.type?.startsWith('text/markdown') ? 'markdown' : undefined);
    const bytes = markup ? raw.bytes : withoutTemplate(raw.bytes, this.selectors);
    const how = markup && [markup, build.generator, build.project, build.files ? raw.path : raw.path.endsWith('.mdx')];
    const digest = fingerprint([sha256(bytes), how, raw.type, this.selectors]);
    const parse = async (): Promise<Content> => {
      const content = await withinLimits(this.#read({ ...raw, bytes }, markup, build));
      if (content instanceof PageText && !content.includes) content.digest = digest;
      return content;
    };
    const content = async (): Promise<Content> => {
      const isKnown = this.#parsed.has(digest);
      const first = await remembered(this.#parsed, digest, parse);
      return isKnown && first instanceof PageText && first.includes ? parse() : first;
    };
    return { digest, content };
  }

  async #read(raw: Raw, markup: Markup | undefined, build: Build): Promise<Content> {
    const text = await textOf(raw);
    if (!/\S/.test(text)) return { fault: 'empty', cause: 'is empty' };
    const { parseHtml, parseRendered } = await htmlModule();
    // A site can answer a request for Markdown with its login page.
    if (!markup || /^\s*<(!doctype\s+)?html/i.test(text)) {
      const read = await parseHtml(text, this.selectors);
      return Array.isArray(read) ? new PageText(read) : read;
    }
    const source = new Source(raw.path, build);
    const page = new PageText(parseRendered(await htmlOf(markup, text, source), source.unexpanded));
    if (Object.keys(source.includes).length > 0) page.includes = source.includes;
    return page;
  }
}

async function withinLimits(parsing: Promise<Content>): Promise<Content> {
  try {
    return await parsing;
  } catch (error) {
    if (error instanceof PastLimit) return { fault: 'limit', cause: error.message };
    // A library may run out of stack on nesting of a kind that is not counted.
    if (error instanceof RangeError) return { fault: 'limit', cause: 'has elements nested too deeply to read' };
    throw error;
  }
}
