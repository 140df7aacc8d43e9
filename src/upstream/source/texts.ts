import { LRUCache } from 'lru-cache';
import { Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import { withoutTests } from '../../code/search.js';
import type { Blobs, TreeEntry } from '../git/blobs.js';

const KEPT_CHARS = 6_000_000;
/** Settings, names and messages are each sought in all that ships, so most projects are kept whole for the next search. */
const KEPT_SHIPPED_CHARS = 24_000_000;
const UTF_16_MARKS = ['fffe', 'feff'];

/** The text of files. What is asked for at about the same time is read with one set of git calls. */
export class Texts {
  readonly #kept = new LRUCache<string, Promise<string>>({ maxSize: KEPT_CHARS });
  readonly #shipped = new LRUCache<string, Promise<string>>({ maxSize: KEPT_SHIPPED_CHARS });
  readonly #bytes: (entry: TreeEntry) => Promise<Buffer>;

  constructor(blobs: Blobs) {
    this.#bytes = blobs.reader(LIMITS.sourceFileBytes);
  }

  /** With plain line ends and no byte order mark. */
  of(entry: TreeEntry): Promise<string> {
    return keptIn(this.#kept, entry, () => this.#read(entry));
  }

  /** The same, less its module of tests. */
  shipped(entry: TreeEntry): Promise<string> {
    return keptIn(this.#shipped, entry, () => this.#read(entry).then(withoutTests));
  }

  async #read(entry: TreeEntry): Promise<string> {
    const content = await this.#bytes(entry);
    if (UTF_16_MARKS.includes(content.toString('hex', 0, 2)))
      throw new Unreadable('source', `${entry.path} is UTF-16, and only UTF-8 is read`);
    return new TextDecoder().decode(content).replaceAll('\r\n', '\n');
  }
}

function keptIn(
  texts: LRUCache<string, Promise<string>>,
  entry: TreeEntry,
  read: () => Promise<string>,
): Promise<string> {
  const key = `${entry.id} ${entry.path}`;
  const kept = texts.get(key);
  if (kept) return kept;
  const reading = read().then((text) => {
    texts.set(key, Promise.resolve(text), { size: text.length + 1 });
    return text;
  });
  texts.set(key, reading, { size: 1 });
  return reading;
}
