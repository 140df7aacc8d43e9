import { clip } from '../../base/words.js';
import { dataText, isTable } from '../../formats/data/entries.js';
import type { DataDocument } from '../../formats/data/format.js';
import { lineFinder, quoteAt } from '../../formats/lines.js';
import { Collected } from '../collected.js';
import { type Citation, keyNamed, type Setting, type ValueType } from '../setting.js';

/** Each key of a file of defaults is a setting. Where tables `areMerged` with the user's, each entry of a map is one too. */
export function dataSettings(path: string, { data, lineOf }: DataDocument, areMerged = false): Setting[] {
  const found = new Collected();
  const visit = (value: unknown, names: string[]): void => {
    // Names such as those of labels and hosts are the user's to choose, so their table is one value.
    const isOfKeys =
      isTable(value) && (areMerged || names.length === 0 || Object.keys(value).every((name) => /^[\w-]+$/.test(name)));
    if (names.length > 0) {
      const key = names.join('.');
      const text = isOfKeys || value === null ? undefined : dataText(value);
      // Its quotes tell the version "1.30" from the number 1.3.
      const written = typeof value === 'string' && /^\d+\.\d+$/.test(value) ? JSON.stringify(value) : text;
      found.add({
        ...(areMerged ? keyNamed(names) : { key }),
        default: text === undefined ? { kind: 'none' } : { kind: 'value', value: text },
        type: typeOf(value),
        ...(typeOf(value) && !(isOfKeys && Object.keys(value).length > 0) && { opaque: true }),
        citation: { path, line: lineOf(names), quote: clip(`${key}: ${written ?? ''}`).trim() },
      });
    }
    if (isOfKeys) for (const [name, inner] of Object.entries(value)) visit(inner, [...names, name]);
  };
  visit(data, []);
  return found.list();
}

/** A scalar's type is left open, since a program that takes a number may take a word as well. */
function typeOf(value: unknown): ValueType | undefined {
  if (Array.isArray(value)) return 'list';
  return isTable(value) ? 'table' : undefined;
}

/** Cites the line of a file that has an offset. */
export function citing(path: string, text: string): (offset: number) => Citation {
  const lineAt = lineFinder(text);
  return (offset) => ({ path, line: lineAt(offset), quote: quoteAt(text, [offset, offset]) });
}
