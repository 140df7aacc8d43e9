import { type DataFormat, entriesAt } from './format.js';

export const toml: DataFormat = {
  name: 'TOML',
  paths: /\.toml$|(^|\/)(Cargo|poetry|uv)\.lock$/i,
  async find(text, key) {
    const { parse } = await import('smol-toml');
    const entries = entriesAt(parse(text, { integersAsBigInt: 'asNeeded' }), key);
    return entries.map((entry) => ({ ...entry, line: lineOf(text, entry.path.join('.')) }));
  },
};

/** The parser gives no positions. This is the line of the key, or of the nearest table or key that holds it. */
function lineOf(text: string, key: string): number | undefined {
  const dotted = (written: string): string =>
    written
      .replace(/\s*\.\s*/g, '.')
      .replace(/["']/g, '')
      .trim();
  const lines = text.replace(/("""|''')[\s\S]*?\1/g, (string) => string.replace(/[^\n]/g, '')).split('\n');
  const items = new Map<string, number>();
  let table = '';
  let nearest: { line: number; length: number } | undefined;
  for (const [index, line] of lines.entries()) {
    const [, brackets, header] = /^\s*(\[\[?)([^\],]+)\]\]?\s*(#.*)?$/.exec(line) ?? [];
    if (header) table = dotted(header);
    if (brackets === '[[') {
      items.set(table, (items.get(table) ?? -1) + 1);
      table += `.${items.get(table)}`;
    }
    const name = /^([^=#]+)=/.exec(line)?.[1];
    const here = header ? table : name && [table, dotted(name)].filter(Boolean).join('.');
    if (here && `${key}.`.startsWith(`${here}.`) && here.length > (nearest?.length ?? 0)) {
      nearest = { line: index + 1, length: here.length };
    }
  }
  return nearest?.line;
}
