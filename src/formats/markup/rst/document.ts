import { assertFits } from '../limits.js';
import type { Source } from '../source.js';
import { anchorHtml, atLine } from '../written-html.js';
import { inlineHtml } from './inline.js';
import { Cursor, type Line } from './lines.js';
import { idOf, Names } from './names.js';

/** Reads the block that starts at `line`, if it is of this kind, and says whether it was. */
export type BlockReader = (line: Line, cursor: Cursor, document: Document) => boolean | Promise<boolean>;

/** The HTML of one page, as it is written. */
export class Document {
  readonly names: Names;
  /** What the `highlight` directive set. */
  language?: string;
  /** What the `program` directive set. */
  program?: string;
  /** How many includes led to the lines that are being read. */
  includeDepth = 0;
  /** Running text may use a name that is defined further down, so it is rendered at the end. */
  readonly #parts: (string | (() => string))[] = [];
  /** The styles of headings, in the order in which they were met, which gives their levels. */
  readonly #styles: string[] = [];
  #depth = 0;
  #elements = 0;

  constructor(
    readonly source: Source,
    private readonly readBlocks: (cursor: Cursor, document: Document) => Promise<void>,
  ) {
    this.names = new Names(source);
  }

  /** Writes the blocks in these lines, within an element if a `tag` is given. */
  async read(lines: Line[], tag?: string, attributes = ''): Promise<void> {
    assertFits('blockDepth', ++this.#depth);
    if (tag) {
      assertFits('elements', ++this.#elements);
      this.write(`<${tag} ${attributes}>`);
    }
    await this.readBlocks(new Cursor(lines), this);
    if (tag) this.write(`</${tag}>`);
    this.#depth--;
  }

  write(html: string): void {
    this.#parts.push(html);
  }

  /** Writes an element of running text. `lead` is HTML that stands before the text. */
  inline(tag: string, text: string, line: number, lead = ''): void {
    assertFits('elements', ++this.#elements);
    this.#parts.push(() => `<${tag} ${atLine(line)}>${lead}${inlineHtml(text, this.names, line)}</${tag}>`);
  }

  heading(title: string, style: string, line: number): void {
    if (!this.#styles.includes(style)) this.#styles.push(style);
    const level = Math.min(this.#styles.indexOf(style) + 1, 6);
    this.inline(`h${level}`, title, line, anchorHtml(this.names.addSection(title)));
  }

  label(name: string, next?: string): void {
    this.names.addLabel(name, next);
    this.write(anchorHtml(idOf(name)));
  }

  html(): string {
    return this.#parts.map((part) => (typeof part === 'string' ? part : part())).join('');
  }
}
