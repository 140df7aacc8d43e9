import type { Repository } from '../git/repository.js';
import { type Edits, parseEdits, type Span, spanKey } from './edits.js';
import { Patch } from './patch.js';

/** Bounds the text that is held at once. */
const FILES_AT_ONCE = 400;
/** Bounds what is kept parsed: a patch that so many items in a row did not use is parsed again if a later one does. */
const ITEMS_AN_AGE = 20;
const DIFF = ['diff-tree', '--stdin', '--always', '--root', '-r', '--no-renames', '--ignore-submodules=none'];
/** Without `--text`, a checkout's `.gitattributes` could hide the lines of a file. */
const AS_PATCH = ['--patch', '--text', '--unified=2', '--full-index', '--no-ext-diff', '--no-textconv'];

/** Undefined where the clone lacks a blob of the span. */
export type PatchOf = (span: Span) => Patch | undefined;

/** What spans change, read by few git processes. */
export class Diffs {
  readonly #edits = new Map<string, Edits>();

  constructor(private readonly repository: Repository) {}

  /** Makes `edits` answer for these spans. It compares trees alone, so it needs no blob. */
  async load(spans: Span[]): Promise<void> {
    const keys = [...new Set(spans.map(spanKey))].filter((key) => !this.#edits.has(key));
    const listings = await this.#diff(keys, ['--raw']);
    for (const [index, key] of keys.entries()) this.#edits.set(key, parseEdits(String(listings[index])));
  }

  edits(span: Span): Edits {
    return this.#edits.get(spanKey(span)) ?? new Map();
  }

  /**
   * Does `work` on each item with the patches of its spans, which must be loaded. All blobs come in one fetch. Each
   * patch is read once, shortly before the first item that needs it, and is let go after the last.
   */
  async withPatches<Item, Result>(
    items: Item[],
    spansOf: (item: Item) => Span[],
    work: (item: Item, patchOf: PatchOf) => Result,
  ): Promise<Result[]> {
    const lastUse = new Map<string, number>();
    for (const [index, item] of items.entries()) for (const span of spansOf(item)) lastUse.set(spanKey(span), index);
    const waiting = await this.#readable([...lastUse.keys()]);
    const patches = new Map<string, Patch>();
    const results: Result[] = [];
    for (const [index, item] of items.entries()) {
      const keys = spansOf(item).map(spanKey);
      if (index % ITEMS_AN_AGE === 0) for (const patch of patches.values()) patch.age();
      while (keys.some((key) => waiting.has(key))) {
        const batch = this.#takeBatch(waiting);
        for (const [place, output] of (await this.#diff(batch, AS_PATCH)).entries()) {
          patches.set(batch[place] ?? '', new Patch(output));
        }
      }
      results.push(work(item, (span) => patches.get(spanKey(span))));
      for (const key of keys) if (lastUse.get(key) === index) patches.delete(key);
    }
    return results;
  }

  /** Those of the spans whose blobs are all there, or can be fetched. */
  async #readable(keys: string[]): Promise<Set<string>> {
    const blobs = (key: string): string[] => blobsOf(this.#edits.get(key));
    const ids = [...new Set(keys.flatMap(blobs))];
    await this.repository.blobs.prefetch(ids);
    const lacking = new Set(await this.repository.blobs.lacking(ids));
    return new Set(keys.filter((key) => blobs(key).every((id) => !lacking.has(id))));
  }

  #takeBatch(waiting: Set<string>): string[] {
    const batch: string[] = [];
    let files = 0;
    for (const key of waiting) {
      if (files >= FILES_AT_ONCE) break;
      waiting.delete(key);
      batch.push(key);
      files += this.#edits.get(key)?.size ?? 0;
    }
    return batch;
  }

  /** What git prints for each span. Each starts with a line that holds the commit's id alone. */
  async #diff(keys: string[], flags: string[]): Promise<Buffer[]> {
    if (keys.length === 0) return [];
    const output = await this.repository.gitBytes([...DIFF, ...flags], { input: `${keys.join('\n')}\n` });
    let start = 0;
    return keys.map((_, index) => {
      const next = keys[index + 1]?.split(' ')[0];
      const end = next ? output.indexOf(`\n${next}\n`, start) + 1 : output.length;
      const own = output.subarray(start, end);
      start = end;
      return own;
    });
  }
}

function blobsOf(edits: Edits = new Map()): string[] {
  return [...edits.values()].flatMap(({ before, after, submodule }) =>
    submodule ? [] : [before ?? [], after ?? []].flat(),
  );
}
