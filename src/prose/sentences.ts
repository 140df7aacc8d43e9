import { clip } from '../base/words.js';
import {
  type CodeBlock,
  type Inline,
  type Page,
  type Row,
  type Section,
  sectionUrl,
  type Table,
} from '../formats/markup/page.js';

/** One side of a contradiction. */
export interface Side {
  /** A docs page, a file of the repository, or a commit. */
  where: string;
  line?: number;
  url?: string;
  quote: string;
  value?: string;
}

/** A sentence of a paragraph or of a table's cell. Inline code is in backticks. */
export interface Sentence {
  text: string;
  /** The whole paragraph or cell, and the paragraph before it. */
  paragraph: string;
  previous?: string;
  links: string[];
  page: Page;
  section: Section;
  /** The index of its block in the section. */
  place: number;
  line?: number;
  cell?: { table: Table; row: Row; column: number };
}

export function marked({ text, code = [] }: Inline): string {
  let [result, at] = ['', 0];
  for (const [start, end] of code) {
    result += `${text.slice(at, start).replaceAll('`', "'")}\`${text.slice(start, end).replaceAll('`', "'")}\``;
    at = end;
  }
  return result + text.slice(at).replaceAll('`', "'");
}

export function unmarked(text: string): string {
  return text.replaceAll('`', '');
}

/** The text with its inline code blanked, for rules that go by the words around it. Offsets stay the same. */
export function proseOf(text: string): string {
  return text.replace(/`[^`]*`/g, (span) => '`'.repeat(span.length));
}

export function spansOf(text: string): { code: string; index: number }[] {
  return [...text.matchAll(/`([^`]*)`/g)].map(({ 1: code = '', index }) => ({ code, index }));
}

function split(paragraph: string): string[] {
  const ends = [...proseOf(paragraph).matchAll(/(?<!\b(?:e\.g|i\.e|vs|etc))[.!?] (?=[A-Z`(])/g)].map(
    ({ index }) => index + 1,
  );
  return [0, ...ends].map((start, place) => paragraph.slice(start, ends[place]).trim()).filter(Boolean);
}

export function sentencesOf(page: Page): Sentence[] {
  return page.sections.flatMap((section) =>
    section.blocks.flatMap((block, place): Sentence[] => {
      const of = (inline: Inline, more: Partial<Sentence>): Sentence[] => {
        const paragraph = marked(inline);
        return split(paragraph).map((text) => ({
          text,
          paragraph,
          links: inline.links ?? [],
          page,
          section,
          place,
          ...more,
        }));
      };
      if (block.kind === 'code') return [];
      if (block.kind === 'table') {
        return block.rows.flatMap((row) =>
          row.cells.flatMap((cell, column) => of(cell, { line: row.line, cell: { table: block, row, column } })),
        );
      }
      const before = section.blocks[place - 1];
      return of(block, { line: block.line, previous: before?.kind === 'text' ? marked(before) : undefined });
    }),
  );
}

/** A heading or a line of a code block, which stands for a sentence where it is cited. */
export function asSentence(
  { page, section, place }: Pick<Sentence, 'page' | 'section' | 'place'>,
  text: string,
  line?: number,
): Sentence {
  return { text, paragraph: text, links: [], page, section, place, line };
}

/** A code block with its lines as they are cited. */
export interface CitedBlock {
  block: CodeBlock;
  lines: Sentence[];
}

export function blocksOf(page: Page): CitedBlock[] {
  return page.sections.flatMap((section) =>
    section.blocks.flatMap((block, place) => {
      if (block.kind !== 'code') return [];
      // The block's own line is that of its fence.
      const cite = (text: string, offset: number): Sentence =>
        asSentence({ page, section, place }, text.trim(), block.line && block.line + 1 + offset);
      return { block, lines: block.text.split('\n').map(cite) };
    }),
  );
}

export function citeSentence({ page, section, line, text, cell }: Sentence, value?: string): Side {
  const first = cell && cell.column > 0 && cell.row.cells[0];
  return {
    where: page.path,
    line,
    url: sectionUrl(page, section),
    quote: clip(first ? `${marked(first)}: ${text}` : text),
    value,
  };
}

/** Where a sentence stands, as page evidence names it. */
export function placeOf({ page, section }: Pick<Sentence, 'page' | 'section'>): { page: string; section?: string } {
  return { page: page.path, ...(section.anchor && { section: section.anchor }) };
}
