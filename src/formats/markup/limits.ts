/** A page that is refused. The message goes after its name. */
export class PastLimit extends Error {
  override name = 'PastLimit';
}

export const MAX_BLOCK_DEPTH = 100;

const LIMITS = {
  // Parsers slow down with depth, or stop reading without a word.
  elementDepth: [1000, 'has elements nested too deeply to read (the limit is # levels)'],
  blockDepth: [MAX_BLOCK_DEPTH, 'has blocks nested too deeply to read (the limit is # levels)'],
  // A long list or table is in memory as a whole, and each of its elements takes some 700 bytes.
  elements: [1_000_000, 'is over the limit of # elements for one page'],
  // Asciidoctor needs much memory for a page, and time that grows with the square of a paragraph's length.
  asciidocKib: [512, 'is over the limit of # KiB for one page of AsciiDoc'],
  paragraphKib: [64, 'is over the limit of # KiB for one paragraph of AsciiDoc'],
  // To number a repeated heading, Asciidoctor tries every number before it.
  repeats: [1000, 'is over the limit of # headings of one name for AsciiDoc'],
} as const;

export function assertFits(what: keyof typeof LIMITS, amount: number): void {
  const limit = LIMITS[what];
  if (amount > limit[0]) throw new PastLimit(limit[1].replace('#', String(limit[0])));
}
