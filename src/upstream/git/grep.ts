import type { TreeEntry } from './blobs.js';
import type { Repository } from './repository.js';

/** So many ids of blobs fit on a command line of any system. */
const BLOBS_PER_CALL = 700;

/** Those of the text files that hold any of these exact strings. Git searches them, so that few need to be read. */
export async function filesContaining(
  repository: Repository,
  strings: string[],
  files: TreeEntry[],
): Promise<TreeEntry[]> {
  const ids = strings.length > 0 ? [...new Set(files.map(({ id }) => id))] : [];
  await repository.blobs.prefetch(ids);
  const found = new Set<string>();
  for (let start = 0; start < ids.length; start += BLOBS_PER_CALL) {
    const args = ['grep', '-l', '-I', '-F', '-f', '-', ...ids.slice(start, start + BLOBS_PER_CALL), '--'];
    for (const id of (await repository.git(args, { input: strings.join('\n'), accept: [1] })).split('\n'))
      found.add(id);
  }
  return files.filter(({ id }) => found.has(id));
}
