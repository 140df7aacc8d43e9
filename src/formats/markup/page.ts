/** Running text, free of wrapping, markup and typography. */
export interface Inline {
  text: string;
  /** Where each inline code span starts and ends in `text`. */
  code?: [start: number, end: number][];
  /** The targets of its links, as written. */
  links?: string[];
}

/** `line` is where a part starts in a source file, or where it is included. HTML has none. */
export interface TextBlock extends Inline {
  kind: 'text';
  line?: number;
}

export interface CodeBlock {
  kind: 'code';
  /** With its line breaks. */
  text: string;
  language?: string;
  line?: number;
}

export interface Row {
  cells: Inline[];
  line?: number;
}

export interface Table {
  kind: 'table';
  headers: string[];
  rows: Row[];
}

export type Block = TextBlock | CodeBlock | Table;

/** An entry of a definition list or field list, or an option block. Its text is among the blocks of its section. */
export interface Definition {
  /** The names that it defines, as they are shown, such as `-p, --port <PORT>`. */
  terms: string[];
  /** `field` in a field list, or the Sphinx directive, such as `option`, `confval` or `envvar`. */
  kind?: string;
  /** These are also among the `aliases` of the section. */
  anchors: string[];
  /** Its blocks are `blocks.slice(start, end)`: one for each term, and then the text. Entries can lie within others. */
  start: number;
  end: number;
}

/** A heading and what follows it, up to the next heading of any level. Text before the first one has level 0. */
export interface Section {
  heading: string;
  /** The inline code spans of the heading. */
  headingCode?: string[];
  level: number;
  anchor?: string;
  /** Other anchors that lead into this section. */
  aliases: string[];
  line?: number;
  blocks: Block[];
  /** In the order in which they start. */
  definitions?: Definition[];
  /** What the source asks for here that could not be expanded, such as an include. The built page may say more. */
  unexpanded?: string[];
}

export interface Page {
  /** Relative to `docs.from`. It is where the page was found, which a redirect can make another than was asked for. */
  path: string;
  /** For docs in a folder, the file's path with `docs.from` as typed. */
  url?: string;
  /** Pages with the same digest have the same sections, which then need not be loaded. */
  digest?: string;
  sections: Section[];
}

export function sectionUrl(page: Page, section?: Section): string | undefined {
  return page.url && section?.anchor ? `${page.url}#${section.anchor.replaceAll(' ', '%20')}` : page.url;
}

/** The entries that pass the test, each as a section of its own, without its neighbours. */
export function entriesIn(sections: Section[], test: (definition: Definition) => boolean): Section[] {
  return sections.flatMap(({ level, anchor, blocks, definitions = [], unexpanded }) =>
    definitions.filter(test).map(({ anchors: [own = anchor, ...aliases], start, end }) => ({
      heading: '',
      level,
      anchor: own,
      aliases,
      blocks: blocks.slice(start, end),
      unexpanded,
    })),
  );
}

export function codeSpans({ text, code = [] }: Inline): string[] {
  return code.map(([start, end]) => text.slice(start, end));
}

export function rowText(row: Row): string {
  return row.cells.map(({ text }) => text).join(' | ');
}

/** A paragraph, a table's row or a code block each. */
export function blockLines(block: Block): string[] {
  if (block.kind === 'text') return [block.text];
  if (block.kind === 'code') return [block.text.replace(/\s{2,}|[^\S ]/g, ' ').trim()];
  return [...(block.headers.length > 0 ? [block.headers.join(' | ')] : []), ...block.rows.map(rowText)];
}

/** A heading, header or first cell without the badges and backticks around its name. */
export function bareName(text: string): string {
  return text
    .replace(/\p{Extended_Pictographic}|\ufe0f|\u200d|`/gu, '')
    .replace(/\s+/g, ' ')
    .trim();
}

/** The anchor that GitHub and mdBook give a heading. */
export function slugOf(heading: string): string {
  return heading
    .trim()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-');
}

/** Sphinx and Hugo set two hyphens in prose as a dash, and three as a long one. */
export function withDashes(text: string): string {
  return text.replace(/---?/g, (hyphens) => (hyphens === '--' ? '–' : '—'));
}
