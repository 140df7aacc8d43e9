import { lineFinder } from '../lines.js';
import { brokenAt, type DataFormat, type FlatEntry, filledLines, flatDocument } from './format.js';

/** A name and its value on each line, with a space between them. */
export const keyValue: DataFormat = {
  name: '"key value" lines',
  paths: /\.(conf|cfg)$/i,
  async parse(text) {
    const entries = filledLines(text, /^[#;]/).map(([line, offset]): FlatEntry => {
      const [, name, value = ''] = /^([a-z_][\w.-]*)(?:(?:\s*=\s*|\s+)(.*))?$/i.exec(line) ?? [];
      if (!name) throw brokenAt(text, offset, 'expected a key, a space and a value');
      if (/(^|\s)\{$/.test(value)) throw brokenAt(text, offset, 'blocks in braces are not read');
      return [name, value, offset];
    });
    return [flatDocument(lineFinder(text), entries)];
  },
};
