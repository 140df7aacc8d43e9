import { fingerprint, sha256 } from '../../base/digest.js';
import { once } from '../../base/once.js';
import { PastLimit } from './limits.js';
import { htmlOf, type Markup, markupOf } from './markups.js';
import type { Section } from './page.js';
import { type Build, type Includes, Source } from './source.js';
import type { StandIn } from './stand-in.js';
import { withoutTemplate } from './template.js';

export interface Selectors {
  content?: string;
  ignore: string[];
}

/** What a file or reply turned out to hold: a page, a redirect by meta refresh, or something that is neither. */
export type Content =
  | { sections: Section[]; includes?: Includes }
  | { refresh: string }
  | { fault: StandIn | 'selector' | 'empty' | 'limit'; cause: string };

export interface HtmlPage {
  html: string;
  selectors: Selectors;
}

export interface Raw {
  path: string;
  bytes: Buffer;
  /** The `Content-Type` header. */
  type?: string;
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

/** Turns bytes into content. The parsers are loaded on first use, and pages with the same text are parsed once. */
export class ContentParser {
  readonly #parsed = new Map<string, Promise<Content>>();

  /** A caller may give a `read` that does the work of `readHtml` on another thread. */
  constructor(
    readonly selectors: Selectors,
    private readonly read = readHtml,
  ) {}

  /**
   * `digest` names all that the content depends on, so that a caller can look it up before it asks for `content`.
   * Content with `includes` also depends on those files, and is good only while `includesHold` says so.
   */
  prepare(raw: Raw, build: Build = {}): { digest: string; content(): Promise<Content> } {
    const markup =
      build.markup ?? markupOf(raw.path) ?? (raw.type?.startsWith('text/markdown') ? 'markdown' : undefined);
    const bytes = markup ? raw.bytes : withoutTemplate(raw.bytes, this.selectors);
    const how = markup && [markup, build.generator, build.project, build.files && raw.path];
    const digest = fingerprint([sha256(bytes), how, raw.type, this.selectors]);
    const content = async (): Promise<Content> => {
      const parse = (): Promise<Content> => this.#parse({ ...raw, bytes }, markup, build);
      const known = this.#parsed.get(digest);
      if (known) return 'includes' in (await known) ? parse() : known;
      const parsed = parse();
      this.#parsed.set(digest, parsed);
      return parsed;
    };
    return { digest, content };
  }

  async #parse(raw: Raw, markup: Markup | undefined, build: Build): Promise<Content> {
    const text = await textOf(raw);
    if (!/\S/.test(text)) return { fault: 'empty', cause: 'is empty' };
    // A site can answer a request for Markdown with its login page.
    if (!markup || /^\s*<(!doctype|html)/i.test(text)) return this.read({ html: text, selectors: this.selectors });
    return withinLimits(async () => {
      const source = new Source(raw.path, build);
      const sections = (await htmlModule()).parseRendered(await htmlOf(markup, text, source), source.unexpanded);
      return Object.keys(source.includes).length > 0 ? { sections, includes: source.includes } : { sections };
    });
  }
}

export function readHtml({ html, selectors }: HtmlPage): Promise<Content> {
  return withinLimits(async () => (await htmlModule()).parseHtml(html, selectors));
}

async function withinLimits(parse: () => Promise<Content>): Promise<Content> {
  try {
    return await parse();
  } catch (error) {
    if (error instanceof PastLimit) return { fault: 'limit', cause: error.message };
    // A library may run out of stack on nesting of a kind that is not counted.
    if (error instanceof RangeError) return { fault: 'limit', cause: 'has elements nested too deeply to read' };
    throw error;
  }
}
