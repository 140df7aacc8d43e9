import { plainValue } from '../../base/value.js';

/** One key of a data file. A table has no `value`. */
export interface DataEntry {
  path: string[];
  /** In plain form. */
  value?: string;
  line?: number;
}

export interface DataFormat {
  name: string;
  paths: RegExp;
  /** The entries of a dotted key. Throws when the text does not parse. */
  find(text: string, key: string): Promise<DataEntry[]>;
}

/** The entries that a dotted key names in parsed data. A name may hold dots itself. */
export function entriesAt(data: unknown, key: string, path: string[] = []): DataEntry[] {
  if (typeof data !== 'object' || data === null) return [];
  return Object.entries(data).flatMap(([name, inner]): DataEntry[] => {
    if (name === key) return [{ path: [...path, name], value: plainData(inner) }];
    return key.startsWith(`${name}.`) ? entriesAt(inner, key.slice(name.length + 1), [...path, name]) : [];
  });
}

/** The plain form of a scalar or of a list of them. */
export function plainData(data: unknown): string | undefined {
  const isScalar = (each: unknown): boolean => typeof each !== 'object' || each === null || each instanceof Date;
  if (data instanceof Date) return data.toISOString();
  if (isScalar(data)) return plainValue(String(data));
  if (!Array.isArray(data) || !data.every(isScalar)) return undefined;
  return plainValue(
    `[${data.map((item) => (typeof item === 'string' ? JSON.stringify(item) : String(item))).join(', ')}]`,
  );
}
