import { setImmediate } from 'node:timers/promises';
import { Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';

const KEPT_CHARS = 12_000_000;

/** The text of files. What is asked for at about the same time is read with one set of git calls. */
export class Texts {
  readonly #kept = new Map<string, Promise<string>>();
  #chars = 0;
  #batch?: { entries: TreeEntry[]; contents: Promise<(Buffer | Unreadable)[]> };

  constructor(private readonly blobs: Blobs) {}

  /** With plain line ends and no byte order mark. */
  of(entry: TreeEntry): Promise<string> {
    const key = `${entry.id} ${entry.path}`;
    const text = this.#kept.get(key) ?? this.#read(entry);
    this.#kept.set(key, text);
    return text;
  }

  async #read(entry: TreeEntry): Promise<string> {
    this.#batch ??= { entries: [], contents: setImmediate().then(() => this.#flush()) };
    const { entries, contents } = this.#batch;
    const index = entries.push(entry) - 1;
    const content = (await contents)[index];
    if (content instanceof Unreadable) throw content;
    if (content?.[0] === 0xff && content[1] === 0xfe)
      throw new Unreadable('source', `${entry.path} is UTF-16, and only UTF-8 is read`);
    const text = new TextDecoder().decode(content).replaceAll('\r\n', '\n');
    this.#chars += text.length;
    return text;
  }

  #flush(): Promise<(Buffer | Unreadable)[]> {
    const entries = this.#batch?.entries ?? [];
    this.#batch = undefined;
    if (this.#chars > KEPT_CHARS) {
      this.#kept.clear();
      this.#chars = 0;
    }
    return this.blobs.read(entries, LIMITS.sourceFileBytes);
  }
}
