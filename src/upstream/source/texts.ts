import { setImmediate } from 'node:timers/promises';
import { Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';

const KEPT_BYTES = 16 * 1024 * 1024;

/** The text of files. What is asked for at about the same time is read with one set of git calls. */
export class Texts {
  readonly #read = new Map<string, Promise<Buffer | Unreadable | undefined>>();
  #bytes = 0;
  #batch?: { entries: TreeEntry[]; contents: Promise<(Buffer | Unreadable)[]> };

  constructor(private readonly blobs: Blobs) {}

  /** With plain line ends and no byte order mark. */
  async of(entry: TreeEntry): Promise<string> {
    const key = `${entry.id} ${entry.path}`;
    const reading = this.#read.get(key) ?? this.#join(entry);
    this.#read.set(key, reading);
    const content = await reading;
    if (content instanceof Unreadable) throw content;
    return new TextDecoder().decode(content).replaceAll('\r\n', '\n');
  }

  async #join(entry: TreeEntry): Promise<Buffer | Unreadable | undefined> {
    this.#batch ??= { entries: [], contents: setImmediate().then(() => this.#flush()) };
    const { entries, contents } = this.#batch;
    const index = entries.push(entry) - 1;
    return (await contents)[index];
  }

  async #flush(): Promise<(Buffer | Unreadable)[]> {
    const entries = this.#batch?.entries ?? [];
    this.#batch = undefined;
    const contents = await this.blobs.read(entries, LIMITS.sourceFileBytes);
    if (this.#bytes > KEPT_BYTES) {
      this.#read.clear();
      this.#bytes = 0;
    }
    for (const content of contents) if (!(content instanceof Unreadable)) this.#bytes += content.length;
    return contents;
  }
}
