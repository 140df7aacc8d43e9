import { orUnreadable, TooLarge, Unreadable } from '../../base/errors.js';
import { inMiB } from '../../base/limits.js';
import type { CachedClone } from './cached-clone.js';
import { runGit } from './run-git.js';

const LFS_POINTER = Buffer.from('version https://git-lfs.github.com/spec/');

export interface TreeEntry {
  path: string;
  /** The id of the blob, which is a digest of its content. */
  id: string;
}

/** The content of files, read and fetched in batches. */
export class Blobs {
  readonly #present = new Set<string>();
  /** Why each blob that was looked for in vain could not be fetched. */
  readonly #absent = new Map<string, Unreadable | undefined>();
  #queue: Promise<void> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly clone?: CachedClone,
  ) {}

  /** Fetches, in one request, those of the blobs that a cached clone lacks. `read` reports the ones still absent. */
  async prefetch(ids: string[]): Promise<void> {
    if (this.clone) await orUnreadable(this.#locate(ids));
  }

  /** The bytes of each entry, in order, or why it cannot be read. */
  async read(entries: TreeEntry[], maxBytes: number): Promise<(Buffer | Unreadable)[]> {
    await this.#locate(entries.map(({ id }) => id));
    const present = [...new Set(entries.map(({ id }) => id))].filter((id) => this.#present.has(id));
    const sizes = await this.#sizes(present);
    const contents = await this.#contents(present.filter((id) => (sizes.get(id) ?? 0) <= maxBytes));
    if (present.some((id) => Number.isNaN(sizes.get(id)))) await this.clone?.markDamaged();
    return entries.map(({ id, path }) => {
      const size = sizes.get(id) ?? 0;
      if (size > maxBytes)
        return new TooLarge('git', `${path} is ${inMiB(size)}, over the limit of ${inMiB(maxBytes)}`);
      const content = contents.get(id);
      if (content?.subarray(0, LFS_POINTER.length).equals(LFS_POINTER))
        return new Unreadable('git', `${path} is kept in Git LFS, which is not read`);
      return content ?? this.#absent.get(id) ?? new Unreadable('git', `the clone lacks the content of ${path}`);
    });
  }

  /** One at a time, so that callers who want the same blob do not both fetch it. */
  #locate(ids: string[]): Promise<void> {
    const located = this.#queue.then(async () => {
      const lacking = await this.lacking([...new Set(ids)].filter((id) => !this.#absent.has(id)));
      if (lacking.length === 0) return;
      const failure = this.clone && (await orUnreadable(this.clone.fetchBlobs(lacking)));
      for (const id of await this.lacking(lacking)) this.#absent.set(id, failure ?? undefined);
    });
    this.#queue = located.catch(() => {});
    return located;
  }

  /** Those of the blobs that the clone does not have. */
  async lacking(ids: string[]): Promise<string[]> {
    const unsure = ids.filter((id) => !this.#present.has(id));
    if (unsure.length === 0) return [];
    // Unlike cat-file, rev-list passes over what a partial clone lacks.
    const args = ['rev-list', '--objects', '--no-object-names', '--missing=allow-any', '--ignore-missing', '--stdin'];
    for (const id of (await this.#ask(args, unsure)).toString().split('\n')) this.#present.add(id);
    return unsure.filter((id) => !this.#present.has(id));
  }

  async #sizes(ids: string[]): Promise<Map<string, number>> {
    const lines = (await this.#ask(['cat-file', '--buffer', '--batch-check'], ids)).toString().split('\n');
    return new Map(lines.map((line) => line.split(' ')).map(([id = '', , size]) => [id, Number(size)]));
  }

  async #contents(ids: string[]): Promise<Map<string, Buffer>> {
    const output = await this.#ask(['cat-file', '--buffer', '--batch'], ids);
    const contents = new Map<string, Buffer>();
    for (let offset = 0; offset < output.length; ) {
      const start = output.indexOf('\n', offset) + 1;
      const [id = '', , size] = output.toString('latin1', offset, start - 1).split(' ');
      if (size !== undefined) contents.set(id, output.subarray(start, start + Number(size)));
      offset = size === undefined ? start : start + Number(size) + 1;
    }
    return contents;
  }

  async #ask(args: string[], ids: string[]): Promise<Buffer> {
    if (ids.length === 0) return Buffer.alloc(0);
    const reply = await orUnreadable(runGit(this.folder, args, { input: `${ids.join('\n')}\n` }));
    if (!(reply instanceof Unreadable)) return reply.output;
    await this.clone?.markDamaged();
    throw reply;
  }
}
