import { type AbstractBlock, convert, Html5Converter, LoggerManager, NullLogger } from '@asciidoctor/core';
import { AsciidocIncludes } from './asciidoc/includes.js';
import { LINE_ATTRIBUTE } from './elements.js';
import { assertFits } from './limits.js';
import type { Source } from './source.js';
import { anchorHtml, atLine } from './written-html.js';

/** A line's mark, a code block, or what Asciidoctor left as written: an attribute or macro that the site defines. */
const LEFT_AS_WRITTEN = new RegExp(
  String.raw`${LINE_ATTRIBUTE}="(\d+)"|<pre[\s\S]*?</pre>|(\{[a-z][\w-]*\}|(?<=<p>)[\w-]+::[^\s[]*\[)`,
  'g',
);

// A logger for each call would turn on Node's async hooks, which slow down every promise of the process.
LoggerManager.setLogger(new NullLogger());

export async function render(text: string, source: Source): Promise<string> {
  const includes = new AsciidocIncludes(source, text);
  const html = await convert(text, {
    // In this mode Asciidoctor itself opens no file and no address.
    safe: 'secure',
    sourcemap: true,
    extension_registry: includes.registry(),
    converter: new LineConverter(includes),
    attributes: { showtitle: '', 'skip-front-matter': '', 'experimental@': '', 'toc!': '' },
  }).catch((error: unknown) => {
    // Asciidoctor wraps what is thrown while it loads a page.
    throw error instanceof Error && error.cause instanceof Error ? error.cause : error;
  });
  let line = 1;
  for (const [, number, written] of String(html).matchAll(LEFT_AS_WRITTEN)) {
    if (number) line = Number(number);
    if (written) source.cannotExpand(line, written);
  }
  return String(html);
}

/** The text of a paragraph and the rows of a table, which the type of a block leaves out. */
interface Contents {
  source?: string;
  rows?: Record<'head' | 'body' | 'foot', AbstractBlock[][]>;
}

/** Writes Asciidoctor's own HTML, with the line of each block and row in it. */
class LineConverter extends Html5Converter {
  #depth = 0;

  constructor(private readonly includes: AsciidocIncludes) {
    super('html5');
  }

  override async convert(
    node: AbstractBlock & Contents,
    transform?: string | null,
    options?: object | null,
  ): Promise<string> {
    assertFits('blockDepth', ++this.#depth);
    if (node.context === 'paragraph') assertFits('paragraphKib', (node.source?.length ?? 0) / 1024);
    const html = String((await super.convert(node, transform, options)) ?? '');
    this.#depth--;
    if (!node.sourceLocation) return html;
    const marked = this.#withLines(html, /^<\w+/g, [node]);
    if (node.context === 'section') return withPlainId(marked, node.id ?? '');
    if (node.context === 'ulist' || node.context === 'olist') return this.#withLines(marked, /<li(?=>)/g, node.blocks);
    const { head = [], body = [], foot = [] } = node.rows ?? {};
    const firstCells = [...head, ...body, ...foot].map(([cell]) => cell);
    return node.context === 'table' ? this.#withLines(marked, /<tr(?=>)/g, firstCells) : marked;
  }

  /** The elements of nested blocks have their lines by now, so `tags` matches only those of these nodes. */
  #withLines(html: string, tags: RegExp, nodes: (AbstractBlock | undefined)[]): string {
    let index = 0;
    return html.replace(tags, (tag) => {
      const place = nodes[index++]?.sourceLocation;
      return place ? `${tag} ${atLine(this.includes.lineOf(place))}` : tag;
    });
  }
}

/** Many sites set `idprefix` and `idseparator` in their own config, so that `_read_write` is `read-write`. */
function withPlainId(section: string, id: string): string {
  return id.startsWith('_')
    ? section.replace(/<\/h\d>/, (end) => anchorHtml(id.slice(1).replaceAll('_', '-')) + end)
    : section;
}
