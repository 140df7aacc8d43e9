import { lineFinder } from '../lines.js';
import { assertShallow, brokenAt, type DataFormat, type DataPath, documentOf, filledLines } from './format.js';

const SECTION = /^\[([^[\]]+)\]\s*(?:[#;].*)?$/;
const ENTRY = /^([^\s=:[][^=:]*)(?:[=:](.*))?$/;

export const ini: DataFormat = {
  name: 'INI',
  paths: /\.(ini|cnf)$/i,
  async parse(text) {
    const offsets: [DataPath, number][] = [];
    const lines: string[] = [];
    let section: string[] = [];
    let indent = Number.POSITIVE_INFINITY;
    // The library takes any line for a key, and knows neither `key: value` nor Python's continued values.
    for (const [line, offset] of filledLines(text, /^[#;!]/)) {
      const own = text.indexOf(line, offset) - offset;
      const header = SECTION.exec(line)?.[1]?.trim();
      if (own > indent && !header && !/^[\w.-]+ ?= /.test(line)) continue;
      const [, name, value] = ENTRY.exec(line) ?? [];
      const key = name?.trim();
      if (header) section = header.split('.');
      else if (!key || (value === undefined && /\s/.test(key))) {
        throw brokenAt(text, offset, 'expected [section] or key = value');
      }
      assertShallow(section.length, text, offset);
      indent = header ? Number.POSITIVE_INFINITY : own;
      offsets.push([header ? section : [...section, key ?? ''], offset]);
      lines.push(header ? `[${header}]` : `${key}=${value ?? 'true'}`);
    }
    const data = (await import('ini')).default.parse(lines.join('\n'));
    return [documentOf(data, lineFinder(text), () => offsets)];
  },
};
