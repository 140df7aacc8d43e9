/** Parsers slow down with depth, or stop reading without a word, so a page past these limits is refused. */
export const MAX_NESTING = { elements: 1000, blocks: 100 } as const;

/** A page that is refused. The message goes after its name. */
export class PastLimit extends Error {
  override name = 'PastLimit';
}

export function tooDeep(what: keyof typeof MAX_NESTING): PastLimit {
  return new PastLimit(`has ${what} nested too deeply to read (the limit is ${MAX_NESTING[what]} levels)`);
}

/** Asciidoctor needs much memory for a page, and time that grows with the square of a paragraph's length. */
const MAX_ASCIIDOC_KIB = { page: 512, paragraph: 64 };

export function assertAsciidocFits(what: keyof typeof MAX_ASCIIDOC_KIB, length: number): void {
  const limit = MAX_ASCIIDOC_KIB[what];
  if (length > limit * 1024) throw new PastLimit(`is over the limit of ${limit} KiB for one ${what} of AsciiDoc`);
}
