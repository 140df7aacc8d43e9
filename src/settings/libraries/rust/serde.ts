import { Unreadable } from '../../../base/errors.js';
import { nearest } from '../../../base/words.js';
import { crateOf, modulesOf } from '../../../code/languages/rust/crates.js';
import type { StructType } from '../../../code/types.js';
import { textOf } from '../../../code/values.js';
import { named, namesOf, type Setting } from '../../setting.js';
import { outermost } from '../../shapes/annotated.js';
import { type Context, type Library, likely, type Option } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { typesIn } from '../../shapes/table.js';
import { byProgram, isDerived } from './names.js';
import { SerdeFields } from './serde-fields.js';

/** A file, module or crate that is named for the config, or the top of a crate. */
const CONFIG_FILE = /(^|[/-])\w*(conf(ig(uration)?)?|settings|options)\w*((\/src)?\/[^/]+)?\.rs$|(^|\/)(main|lib)\.rs$/;
/** What a struct that holds a whole config file is called, after the name of its crate is taken off. */
const ROOT_NAME =
  /^(app|user|raw|file|toml|root|global|main|full|server)?(conf(ig(uration)?)?|settings|options)(raw|file|toml)?$/;
const MIN_SETTINGS = 3;

/** The keys that serde reads into the struct that holds a whole config, and what the `config` crate is told of them. */
export const serde: Library = {
  name: 'serde',
  takesRoot: true,
  searchesAll: true,
  signs: /\.set_default\(\s*"|Environment::with_prefix/,
  rows: [
    { declares: 'key', call: /^set_default$/, takes: ['name', 'default'], accepts: ({ given }) => given.length === 2 },
    {
      declares: 'table',
      call: /^with_prefix$/,
      path: /Environment\.with_prefix$/,
      takes: ['default'],
      chain: { separator: '_', prefix_separator: '_' },
    },
  ],
  settings(options, context) {
    const fields = new SerdeFields(context.evaluator);
    const rootsOf = (types: StructType[]) =>
      outermost(types, fields, () => ({})).map(({ type, settings }) => ({
        path: type.scope.declaration.file.path,
        settings,
      }));
    const built = ({ path, settings }: { path: string; settings: Setting[] }) => {
      const builder = options.filter(({ site }) => crateOf(site.declaration.file.path) === crateOf(path));
      return { path, settings: withBuilder(settings, builder, context) };
    };
    if (context.root !== undefined)
      return rootsOf([namedRoot(context.root, context)]).flatMap((root) => built(root).settings);
    const files = likely(context, (path) => CONFIG_FILE.test(path));
    const structsWith = (isWanted: (name: string, path: string) => boolean): StructType[] =>
      typesIn(files, /Deserialize/, context.evaluator, isWanted).filter(
        (type) => !type.variants && fields.shapeOf(type) === 'table',
      );
    const likeliest = structsWith(hasRootName);
    // Of the structs that no other holds, the largest of each crate counts.
    const roots = rootsOf(likeliest.length > 0 || !context.isNamed ? likeliest : structsWith(() => true))
      .filter(({ settings }) => context.isNamed || settings.length >= MIN_SETTINGS)
      .sort((a, b) => a.settings.length - b.settings.length);
    const alone = options.flatMap(({ site: { declaration } }) =>
      context.files.includes(declaration.file) ? { path: declaration.file.path, settings: [] } : [],
    );
    return byProgram([...new Map([...alone, ...roots].map((root) => [crateOf(root.path), root])).values()].map(built));
  },
};

function hasRootName(name: string, path: string): boolean {
  const words = crateOf(path).split('_');
  return ['', words[0] ?? '', words.join('')].some((start) => ROOT_NAME.test(name.toLowerCase().replace(start, '')));
}

/** `root` may have its module before it, as in `config::Settings`. */
function namedRoot(root: string, { files, evaluator, glob }: Context): StructType {
  const [name = '', module] = root.split('::').reverse();
  const derived = (isWanted: (name: string, path: string) => boolean): StructType[] =>
    typesIn(files, /Deserialize/, evaluator, isWanted).filter(isDerived);
  const [struct, other] = derived((each, path) => each === name && (!module || modulesOf(path).includes(module)));
  if (!struct) {
    const names = derived(() => true).map((each) => each.named?.name ?? '');
    const similar = nearest(root, names);
    const advice = similar ? `did you mean ${similar}?` : 'correct settings.source.root';
    throw new Unreadable('source', `no struct ${root} derives Deserialize in ${glob}; ${advice}`);
  }
  if (!other) return struct;
  const paths = [struct, other].map(({ scope }) => scope.declaration.file.path).join(' and ');
  throw new Unreadable('source', `${root} is in both ${paths}; give its module too, as in MODULE::${name}`);
}

/** The defaults that a builder gives are in the config before serde sees it, so they win. */
function withBuilder(settings: Setting[], builder: Option[], context: Context): Setting[] {
  const left = new Map(settingsOf(builder, context).map((each) => [each.key, each]));
  const overridden = settings.map((setting) => {
    const own = left.get(setting.key);
    left.delete(setting.key);
    return own ? { ...setting, default: own.default, withoutTable: undefined } : setting;
  });
  const environment = builder.find(({ row }) => row?.declares === 'table');
  const [prefix, separator] = [textOf(environment?.value), textOf(environment?.said?.get('separator'))];
  const start = `${prefix}${textOf(environment?.said?.get('prefix_separator')) ?? separator ?? '_'}`;
  return [...overridden, ...left.values()].map((setting) => {
    if (!prefix || /[*-]/.test(setting.key) || (setting.key.includes('.') && !separator)) return setting;
    return {
      ...setting,
      ...named([...namesOf(setting), (start + setting.key.replaceAll('.', separator ?? '')).toUpperCase()]),
    };
  });
}
