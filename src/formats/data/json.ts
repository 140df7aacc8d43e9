import { plainValue } from '../../base/value.js';
import { lineFinder } from '../lines.js';
import { type DataFormat, entriesAt } from './format.js';

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],]|[^\s"{}[\],:]+/g;

export const json: DataFormat = {
  name: 'JSON',
  paths: /\.json$/i,
  async find(text, key) {
    const entries = entriesAt(JSON.parse(text), key);
    const places = entries.length > 0 ? placesIn(text) : undefined;
    return entries.map((entry) => {
      const place = places?.(entry.path);
      // JSON.parse rounds a large number.
      return {
        ...entry,
        line: place?.line,
        ...(place && /^-?\d/.test(place.token) && { value: plainValue(place.token) }),
      };
    });
  },
};

/** For valid JSON, gives the line and the first token of the value at a path. */
export function placesIn(text: string): (path: string[]) => { line: number; token: string } | undefined {
  const places = new Map<string, [offset: number, token: string]>();
  /** A number within a list, a name within an object, and undefined where a name comes next. */
  const path: (string | number | undefined)[] = [];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    const last = path.at(-1);
    if (token === '}' || token === ']') path.pop();
    else if (token === ',') path[path.length - 1] = typeof last === 'number' ? last + 1 : undefined;
    else if (path.length > 0 && last === undefined) path[path.length - 1] = JSON.parse(token);
    else {
      places.set(path.join('\0'), [index, token]);
      if (token === '{' || token === '[') path.push(token === '[' ? 0 : undefined);
    }
  }
  const lineOf = lineFinder(text);
  return (wanted) => {
    const place = places.get(wanted.join('\0'));
    return place && { line: lineOf(place[0]), token: place[1] };
  };
}
