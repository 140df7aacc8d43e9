import { lineFinder } from '../lines.js';
import { brokenAt, type DataFormat, type FlatEntry, filledLines, flatDocument } from './format.js';

const ASSIGNMENT = /^(?:export\s+)?([\w.-]+)\s*(?:=|:\s|$)/;
const QUOTED_VALUE = /^([ \t]*(?:export[ \t]+)?[\w.-]+[ \t]*=[ \t]*)("(?:\\[\s\S]|[^"\\])*"|'[^']*'|`[^`]*`)/gm;

export const env: DataFormat = {
  name: '.env',
  paths: /(^|[/\\.])env(rc)?$/i,
  async parse(text) {
    const values = (await import('dotenv')).default.parse(text);
    // The library passes over a line that it cannot read, whose key would go unseen. A value may span lines.
    const outline = text.replace(
      QUOTED_VALUE,
      (_all, start: string, value: string) => start + '.'.repeat(value.length),
    );
    const entries = filledLines(outline, /^#/).map(([line, offset]): FlatEntry => {
      const name = ASSIGNMENT.exec(line)?.[1];
      if (!name) throw brokenAt(text, offset, 'expected NAME=value');
      if (/^[^=]*=\s*["']/.test(line)) throw brokenAt(text, offset, 'a quote is not closed');
      // A bare name passes on the variable of the shell.
      return [name, Object.hasOwn(values, name) ? values[name] : '', offset];
    });
    return [flatDocument(lineFinder(text), entries)];
  },
};
