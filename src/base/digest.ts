import { hash } from 'node:crypto';

/** JSON with sorted keys, so that equal data gives equal text. */
export function sortedJson(data: unknown, indent = 0): string {
  return JSON.stringify(
    data,
    (_key, value: unknown) =>
      value && typeof value === 'object' && !Array.isArray(value)
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value,
    indent,
  );
}

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

/** A short identity for JSON data. */
export function fingerprint(data: unknown): string {
  return sha256(sortedJson(data)).slice(0, 16);
}
