import { Unreadable } from '../../base/errors.js';
import { nearest } from '../../base/words.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { isDerived } from './serde/defaults.js';
import { type Items, itemsOf } from './serde/items.js';
import { Program } from './serde/program.js';
import { settingsBelow } from './serde/walk.js';

/** The settings that the struct `root` reads. */
export async function read(project: Project): Promise<Setting[]> {
  const { root, glob } = project;
  if (root === undefined) return [];
  const code = await Promise.all(
    (await project.withoutTests(project.files)).map(
      async (file): Promise<[string, Items]> => [file.path, await project.parsed('serde-items', file, itemsOf)],
    ),
  );
  const program = new Program(code);
  const [struct, ...others] = program.typesNamed(root, { path: '', within: [] }).filter(isDerived);
  if (!struct) {
    const similar = nearest(
      root,
      code.flatMap(([, { types }]) => types.filter(isDerived).map(({ name }) => name)),
    );
    const fix = similar ? `did you mean ${similar}?` : 'correct settings.source.root';
    throw new Unreadable('source', `no struct ${root} derives Deserialize in ${glob}; ${fix}`);
  }
  if (others[0]) {
    const fix = `give its module too, as in MODULE::${struct.name}`;
    throw new Unreadable('source', `${root} is in both ${struct.path} and ${others[0].path}; ${fix}`);
  }
  return settingsBelow(struct, program);
}
