import { Unreadable } from '../../base/errors.js';
import { nearest } from '../../base/words.js';
import { rust } from '../../formats/code/languages/rust.js';
import type { Cache } from '../../upstream/cache.js';
import type { TreeEntry } from '../../upstream/git/blobs.js';
import type { Source } from '../../upstream/source/source.js';
import type { Setting } from '../setting.js';
import { isDerived } from './serde/defaults.js';
import { type Items, itemsOf } from './serde/items.js';
import { Program } from './serde/program.js';
import { settingsBelow } from './serde/walk.js';

/** The settings that the struct `root` reads. `files` is a glob. */
export async function serdeSettings(
  { files, root }: { files: string; root: string },
  commit: string,
  source: Source,
  cache: Cache,
): Promise<Setting[]> {
  const named = (await source.repository.files(commit, files)).filter(({ path }) => rust.paths.test(path));
  if (named.length === 0)
    throw new Unreadable('source', `there is no Rust file ${files}; correct settings.source.files`);
  return cache.memo('serde-settings', [named, root], async () => {
    await source.prefetch(commit, named);
    const read = (entry: TreeEntry): Promise<Items> =>
      cache.memo('serde-items', entry.id, async () =>
        source.files.withTree(await source.files.open(entry), rust, itemsOf),
      );
    const [items, isTest] = await Promise.all([
      Promise.all(named.map(async (entry): Promise<[string, Items]> => [entry.path, await read(entry)])),
      Promise.all(named.map(({ path }) => source.tests.isTest(commit, path))),
    ]);
    const code = items.filter((_, index) => !isTest[index]);
    const program = new Program(code);
    const [struct, ...others] = program.typesNamed(root, { path: '', within: [] }).filter(isDerived);
    if (!struct) {
      const similar = nearest(
        root,
        code.flatMap(([, { types }]) => types.filter(isDerived).map(({ name }) => name)),
      );
      const fix = similar ? `did you mean ${similar}?` : 'correct settings.source.root';
      throw new Unreadable('source', `no struct ${root} derives Deserialize in ${files}; ${fix}`);
    }
    if (others[0]) {
      const fix = `give its module too, as in MODULE::${struct.name}`;
      throw new Unreadable('source', `${root} is in both ${struct.path} and ${others[0].path}; ${fix}`);
    }
    return settingsBelow(struct, program);
  });
}
