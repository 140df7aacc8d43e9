import { sortedJson } from '../../base/digest.js';
import { plainValue } from '../../base/value.js';

export type Table = Record<string, unknown>;

export function isTable(data: unknown): data is Table {
  return typeof data === 'object' && data !== null && !Array.isArray(data);
}

/** The keys of a table or the items of a list. Anything else has none. */
export function childrenOf(data: unknown): [name: string, child: unknown][] {
  return typeof data === 'object' && data !== null ? Object.entries(data) : [];
}

/** What a dotted key names in parsed data. A name may hold dots itself. */
export function entriesAt(data: unknown, key: string, path: string[] = []): { path: string[]; data: unknown }[] {
  if (typeof data !== 'object' || data === null) return [];
  return [...key.matchAll(/\.|$/g)].flatMap(({ index }) => {
    const name = key.slice(0, index);
    if (!Object.prototype.propertyIsEnumerable.call(data, name)) return [];
    const inner: unknown = Reflect.get(data, name);
    return name === key
      ? [{ path: [...path, name], data: inner }]
      : entriesAt(inner, key.slice(index + 1), [...path, name]);
  });
}

/** The plain form of a scalar or of a list of them. */
export function plainData(data: unknown): string | undefined {
  const isScalar = (each: unknown): boolean => typeof each !== 'object' || each === null;
  if (isScalar(data)) return plainValue(String(data));
  if (!Array.isArray(data) || !data.every(isScalar)) return undefined;
  return plainValue(
    `[${data.map((item) => (typeof item === 'string' ? JSON.stringify(item) : String(item))).join(', ')}]`,
  );
}

/** Any data as text, which is the same for equal data. */
export function dataText(data: unknown): string {
  return plainData(data) ?? sortedJson(data);
}
