/** A page that is refused. The message goes after its name. */
export class PastLimit extends Error {
  override name = 'PastLimit';
}

/** Parsers slow down with depth, or stop reading without a word, so a page past these limits is refused. */
export const MAX_NESTING = { elements: 1000, blocks: 100 } as const;

export function assertNestingFits(what: keyof typeof MAX_NESTING, depth: number): void {
  const limit = MAX_NESTING[what];
  if (depth > limit) throw new PastLimit(`has ${what} nested too deeply to read (the limit is ${limit} levels)`);
}

/** A long list or table is in memory as a whole, and each of its elements takes some 700 bytes. */
const MAX_ELEMENTS = 1_000_000;

export function assertElementsFit(count: number): void {
  if (count > MAX_ELEMENTS) throw new PastLimit(`is over the limit of ${MAX_ELEMENTS} elements for one page`);
}

/** Asciidoctor needs much memory for a page, and time that grows with the square of a paragraph's length. */
const MAX_ASCIIDOC_KIB = { page: 512, paragraph: 64 };

export function assertAsciidocFits(what: keyof typeof MAX_ASCIIDOC_KIB, length: number): void {
  const limit = MAX_ASCIIDOC_KIB[what];
  if (length > limit * 1024) throw new PastLimit(`is over the limit of ${limit} KiB for one ${what} of AsciiDoc`);
}

/** To number a repeated heading, Asciidoctor tries every number before it. */
const MAX_ASCIIDOC_REPEATS = 1000;

export function assertRepeatsFit(repeats: number): void {
  if (repeats > MAX_ASCIIDOC_REPEATS) {
    throw new PastLimit(`is over the limit of ${MAX_ASCIIDOC_REPEATS} headings of one name for AsciiDoc`);
  }
}
