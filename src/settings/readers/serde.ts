import { Unreadable } from '../../base/errors.js';
import { nearest } from '../../base/words.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { byProgram, type Root } from './rust/by-program.js';
import { isDerived, isMirrored } from './rust/defaults.js';
import type { TypeItem } from './rust/items.js';
import { itemsIn, withProgram } from './rust/load.js';
import { crateOf, type Located, Program } from './rust/program.js';
import { type Builder, buildersIn, withDefaults } from './serde/set-default.js';
import { settingsBelow } from './serde/walk.js';

/** A file, module or crate that is named for the config, or the top of a crate. */
const CONFIG_FILE = /(^|[/-])\w*(conf(ig(uration)?)?|settings|options)\w*((\/src)?\/[^/]+)?\.rs$|(^|\/)(main|lib)\.rs$/;
/** What a struct that holds a whole config file is called, after the name of its crate is taken off. */
const ROOT_NAME =
  /^(app|user|raw|file|toml|root|global|main|full|server)?(conf(ig(uration)?)?|settings|options)(raw|file|toml)?$/;
const MIN_SETTINGS = 3;

/** The keys that serde reads into the watch's `root`, or else into each struct that holds a whole config. */
export async function read(project: Project): Promise<Setting[]> {
  const builders = await buildersIn(project);
  if (project.root !== undefined) {
    const program = new Program(await itemsIn(project, await project.withoutTests(project.files)));
    const struct = namedRoot(project.root, program, project.glob);
    return withDefaults(settingsBelow(struct, program).settings, inCrate(builders, struct.path), program);
  }
  const files = project.likely((path) => CONFIG_FILE.test(path));
  const seeds = await project.containing(['Deserialize'], files);
  const paths = new Set(seeds.map(({ path }) => path));
  const used = builders.filter(({ file }) => project.files.includes(file));
  return withProgram(project, [...new Set([...seeds, ...used.map(({ file }) => file)])], (program) => {
    const structs = program
      .types()
      .filter((each) => paths.has(each.path) && each.fields && (isDerived(each) || isMirrored(each, program)));
    const likely = structs.filter(hasRootName);
    const roots = outermost(likely.length > 0 || !project.isNamed ? likely : structs, program, project.isNamed);
    const alone = used.filter(({ file }) => !roots.some(({ path }) => crateOf(path) === crateOf(file.path)));
    return byProgram([
      ...roots.map(({ path, settings }) => ({
        path,
        settings: withDefaults(settings, inCrate(builders, path), program),
      })),
      ...alone.map((each) => ({ path: each.file.path, settings: withDefaults([], [each], program) })),
    ]);
  });
}

function inCrate(builders: Builder[], path: string): Builder[] {
  return builders.filter(({ file }) => crateOf(file.path) === crateOf(path));
}

function hasRootName({ name, path }: Located<TypeItem>): boolean {
  const words = crateOf(path).split('_');
  const spellings = ['', words[0] ?? '', words.join('')].map((start) => name.toLowerCase().replace(start, ''));
  return spellings.some((each) => ROOT_NAME.test(each));
}

/** Of the structs that no other holds, the largest of each crate. */
function outermost(structs: Located<TypeItem>[], program: Program, isNamed: boolean): Root[] {
  const walked = structs.map((struct) => ({ struct, path: struct.path, ...settingsBelow(struct, program) }));
  const held = new Set(walked.flatMap(({ struct, types }) => [...types].filter((type) => type !== struct)));
  const roots = walked
    .filter(({ struct }) => !held.has(struct))
    .filter(({ settings }) => isNamed || settings.length >= MIN_SETTINGS)
    .sort((a, b) => a.settings.length - b.settings.length);
  return [...new Map(roots.map((root) => [crateOf(root.path), root])).values()];
}

function namedRoot(root: string, program: Program, glob: string | undefined): Located<TypeItem> {
  const [struct, other] = program.typesNamed(root, { path: '', within: [] }).filter(isDerived);
  if (!struct) {
    const names = program.types().flatMap((each) => (isDerived(each) ? each.name : []));
    const similar = nearest(root, names);
    const fix = similar ? `did you mean ${similar}?` : 'correct settings.source.root';
    throw new Unreadable('source', `no struct ${root} derives Deserialize in ${glob}; ${fix}`);
  }
  if (other) {
    const fix = `give its module too, as in MODULE::${struct.name}`;
    throw new Unreadable('source', `${root} is in both ${struct.path} and ${other.path}; ${fix}`);
  }
  return struct;
}
