import { setImmediate as nextTurn } from 'node:timers/promises';
import { Unreadable } from '../../base/errors.js';
import type { TreeEntry } from './blobs.js';

type Contents = Promise<(Buffer | Unreadable)[]>;

/**
 * A reader of single files. Those that are asked for in one turn, or while the last batch is still being read, go to
 * `readAll` together, which spares git calls.
 */
export function batched(readAll: (entries: TreeEntry[]) => Contents): (entry: TreeEntry) => Promise<Buffer> {
  let batch: { entries: TreeEntry[]; contents: Contents } | undefined;
  let last: Promise<unknown> = Promise.resolve();
  return async (entry) => {
    if (!batch) {
      const entries: TreeEntry[] = [];
      const contents = last
        .then(() => nextTurn())
        .then(() => {
          batch = undefined;
          return readAll(entries);
        });
      batch = { entries, contents };
      // It keeps neither the contents nor a failure.
      last = contents.then(
        () => {},
        () => {},
      );
    }
    const index = batch.entries.push(entry) - 1;
    const content = (await batch.contents)[index] as Buffer | Unreadable;
    if (content instanceof Unreadable) throw content;
    return content;
  };
}
