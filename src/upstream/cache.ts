import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILD_ID } from '../base/build.js';
import { sha256 } from '../base/digest.js';
import { DAY_MS } from '../base/limits.js';
import type { Gaps } from './gaps.js';

/** An older entry is removed even if it is in use, since working it out again is cheaper than noting each use. */
const KEPT_MS = 30 * DAY_MS;
const ENTRY_NAME = /^[\da-f]{32}$/;

/**
 * Results that can be worked out again, kept as JSON. An entry's key must name everything that it depends on.
 * Each entry starts with its own digest, so a torn or damaged one is a miss, as is a cache that cannot be written.
 * Once a run has failed to read something, it stores nothing more, since any later result may rest on that.
 */
export class Cache {
  readonly #prepared = new Set<string>();

  /** The same cache, for what no gap can spoil: a result that is made of its key alone, such as a parsed file. */
  readonly byContent: Cache;

  constructor(
    readonly folder: string,
    private readonly gaps?: Gaps,
  ) {
    this.byContent = gaps ? new Cache(folder) : this;
  }

  get<T>(kind: string, key: unknown): T | undefined {
    const bytes = this.getBytes(kind, key);
    return bytes && (JSON.parse(bytes.toString()) as T);
  }

  set(kind: string, key: unknown, value: unknown): void {
    if (value !== undefined) this.setBytes(kind, key, Buffer.from(JSON.stringify(value)));
  }

  getBytes(kind: string, key: unknown): Buffer | undefined {
    try {
      const path = this.#path(kind, key);
      // An error for each miss would cost a cold run more than this look does.
      if (!existsSync(path)) return undefined;
      const stored = readFileSync(path);
      const end = stored.indexOf('\n');
      const bytes = stored.subarray(end + 1);
      return stored.toString('latin1', 0, end) === sha256(bytes) ? bytes : undefined;
    } catch {
      return undefined;
    }
  }

  setBytes(kind: string, key: unknown, bytes: Buffer): void {
    if (this.gaps?.any) return;
    const path = this.#path(kind, key);
    try {
      this.#prepare(dirname(path));
      writeFileSync(path, Buffer.concat([Buffer.from(`${sha256(bytes)}\n`), bytes]));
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

  /** Makes a kind's folder and, once a day, clears its old entries. */
  #prepare(folder: string): void {
    if (this.#prepared.has(folder)) return;
    mkdirSync(folder, { recursive: true });
    this.#prepared.add(folder);
    // A time in the future was written under a wrong clock, and counts as long ago.
    const age = (name: string): number =>
      Math.abs(Date.now() - (statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0));
    if (age('.swept') < DAY_MS) return;
    writeFileSync(join(folder, '.swept'), '');
    for (const name of readdirSync(folder)) {
      if (ENTRY_NAME.test(name) && age(name) > KEPT_MS) rmSync(join(folder, name), { force: true });
    }
  }

  #path(kind: string, key: unknown): string {
    return join(this.folder, kind, sha256(JSON.stringify([BUILD_ID, key])).slice(0, 32));
  }
}
