/** Parsers slow down with depth, or stop reading without a word, so a page past these limits is refused. */
export const MAX_NESTING = { elements: 1000, blocks: 100 } as const;

export class TooDeep extends Error {
  override name = 'TooDeep';

  constructor(what: keyof typeof MAX_NESTING) {
    super(`has ${what} nested too deeply to read (the limit is ${MAX_NESTING[what]} levels)`);
  }
}
