import { orUnreadable, type Unreadable } from '../../base/errors.js';
import type { TreeEntry } from '../git/blobs.js';
import type { Upstream } from '../upstream.js';

const FILES_AT_ONCE = 40;

/** The texts of many files, of which few are in memory at a time. Those that a clone lacks are fetched in one request. */
export async function* inBatches<Entry extends TreeEntry>(
  { repository, source }: Upstream,
  entries: Entry[],
  read: 'of' | 'shipped' = 'of',
): AsyncGenerator<[Entry, string | Unreadable]> {
  await repository.blobs.prefetch(entries.map(({ id }) => id));
  for (let start = 0; start < entries.length; start += FILES_AT_ONCE) {
    const batch = entries
      .slice(start, start + FILES_AT_ONCE)
      .map(
        async (entry): Promise<[Entry, string | Unreadable]> => [
          entry,
          await orUnreadable(source.files.texts[read](entry)),
        ],
      );
    yield* await Promise.all(batch);
  }
}
