import type { Repository } from '../git/repository.js';
import { type Edits, parseEdits, type Span, spanKey } from './edits.js';
import { Patch } from './patch.js';

/** Bounds the text that is held at once. */
const FILES_AT_ONCE = 1500;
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
    for (const [index, key] of keys.entries()) this.#edits.set(key, parseEdits(listings[index] ?? ''));
  }

  edits(span: Span): Edits {
    return this.#edits.get(spanKey(span)) ?? new Map();
  }

  /** Does `work` on each item with the patches of its spans, which must be loaded. All blobs come in one fetch. */
  async withPatches<Item, Result>(
    items: Item[],
    spansOf: (item: Item) => Span[],
    work: (item: Item, patchOf: PatchOf) => Result,
  ): Promise<Result[]> {
    const distinct = new Map(items.flatMap(spansOf).map((span) => [spanKey(span), this.edits(span)]));
    const ids = [...new Set([...distinct.values()].flatMap(blobsOf))];
    await this.repository.blobs.prefetch(ids);
    const lacking = new Set(await this.repository.blobs.lacking(ids));
    const isWhole = (key: string): boolean => blobsOf(distinct.get(key)).every((id) => !lacking.has(id));

    const results: Result[] = [];
    while (results.length < items.length) {
      const [batch, wanted] = [[] as Item[], new Set<string>()];
      for (let files = 0; files < FILES_AT_ONCE && results.length + batch.length < items.length; ) {
        const item = items[results.length + batch.length] as Item;
        batch.push(item);
        for (const key of spansOf(item).map(spanKey)) {
          if (!wanted.has(key)) files += distinct.get(key)?.size ?? 0;
          wanted.add(key);
        }
      }
      const keys = [...wanted].filter(isWhole);
      const texts = await this.#diff(keys, AS_PATCH);
      const patches = new Map(keys.map((key, index) => [key, new Patch(texts[index] ?? '')]));
      for (const item of batch) results.push(work(item, (span) => patches.get(spanKey(span))));
    }
    return results;
  }

  async #diff(keys: string[], flags: string[]): Promise<string[]> {
    if (keys.length === 0) return [];
    const output = await this.repository.git([...DIFF, ...flags], { input: `${keys.join('\n')}\n` });
    return `\n${output}`.split(/\n[\da-f]{40,64}(?=\n)/).slice(1);
  }
}

function blobsOf(edits: Edits = new Map()): string[] {
  return [...edits.values()].flatMap(({ before, after, submodule }) =>
    submodule ? [] : [before ?? [], after ?? []].flat(),
  );
}
