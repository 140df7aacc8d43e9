import { lineFinder } from '../lines.js';
import { brokenAt, type DataFormat, type FlatEntry, flatDocument, NO_BREAK } from './format.js';

export const properties: DataFormat = {
  name: 'properties',
  paths: /\.properties$/i,
  async parse(text) {
    const { parseLines, Pair } = (await import('dot-properties')).default;
    const pairs = parseLines(text, true).filter((node) => node instanceof Pair);
    const entries = pairs.map(({ key, value, range: [offset] }): FlatEntry => {
      // Java takes it for a part of the key.
      if (key.includes('\u00a0')) throw brokenAt(text, offset, NO_BREAK);
      return [key, value, offset];
    });
    return [flatDocument(lineFinder(text), entries)];
  },
};
