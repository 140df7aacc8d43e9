import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { sha256, sortedJson } from '../base/digest.js';
import { PACKAGE_VERSION } from '../base/package-version.js';

/**
 * Results that can be worked out again, kept as JSON. An entry's key must name everything that it depends on.
 * Each entry starts with its own digest, so a torn or damaged one is a miss, as is a cache that cannot be written.
 */
export class Cache {
  constructor(readonly folder: string) {}

  get<T>(kind: string, key: unknown): T | undefined {
    try {
      const stored = readFileSync(this.#path(kind, key), 'utf8');
      const json = stored.slice(stored.indexOf('\n') + 1);
      return stored.startsWith(sha256(json)) ? (JSON.parse(json) as T) : undefined;
    } catch {
      return undefined;
    }
  }

  set(kind: string, key: unknown, value: unknown): void {
    const path = this.#path(kind, key);
    const json = JSON.stringify(value);
    try {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, `${sha256(json)}\n${json}`);
    } catch {
      // The next run works it out again.
    }
  }

  async memo<T>(kind: string, key: unknown, compute: () => Promise<T> | T): Promise<T> {
    const stored = this.get<T>(kind, key);
    if (stored !== undefined) return stored;
    const value = await compute();
    this.set(kind, key, value);
    return value;
  }

  #path(kind: string, key: unknown): string {
    return join(this.folder, kind, sha256(sortedJson([PACKAGE_VERSION, key])).slice(0, 32));
  }
}
