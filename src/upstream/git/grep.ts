import { Unreadable } from '../../base/errors.js';
import { count } from '../../base/words.js';
import type { TreeEntry } from './blobs.js';
import type { Repository } from './repository.js';

/** So many ids of blobs fit on a command line of any system. */
const BLOBS_PER_CALL = 700;
/** A clone with a limit on the size of files lacks a few generated ones. More than that leaves too much unseen. */
const MOST_UNREAD = 0.02;

/** Those of the text files that hold any of these exact strings. Git searches them, so that few need to be read. */
export async function filesContaining(
  repository: Repository,
  strings: string[],
  files: TreeEntry[],
): Promise<{ found: TreeEntry[]; unread: TreeEntry[] }> {
  const wanted = strings.length > 0 ? [...new Set(files.map(({ id }) => id))] : [];
  await repository.blobs.prefetch(wanted);
  const lacking = new Set(await repository.blobs.lacking(wanted));
  const unread = files.filter(({ id }) => lacking.has(id));
  if (unread.length > files.length * MOST_UNREAD) {
    throw new Unreadable(
      'git',
      `the clone lacks the content of ${count(unread.length, 'file')}, such as ${unread[0]?.path}`,
    );
  }
  const ids = wanted.filter((id) => !lacking.has(id));
  const found = new Set<string>();
  for (let start = 0; start < ids.length; start += BLOBS_PER_CALL) {
    const args = ['grep', '-l', '-I', '-F', '-f', '-', ...ids.slice(start, start + BLOBS_PER_CALL), '--'];
    for (const id of (await repository.git(args, { input: strings.join('\n'), accept: [1] })).split('\n'))
      found.add(id);
  }
  return { found: files.filter(({ id }) => found.has(id)), unread };
}
