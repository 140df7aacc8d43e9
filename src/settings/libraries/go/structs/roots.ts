import { Unreadable } from '../../../../base/errors.js';
import { hasMark } from '../../../../code/marks.js';
import type { Field } from '../../../../code/terms.js';
import { type StructType, sameStruct } from '../../../../code/types.js';
import { isSet, type Value } from '../../../../code/values.js';
import type { Context } from '../../../shapes/library.js';
import { typesIn } from '../../../shapes/table.js';
import { type Decoding, isDecoding } from './decoders.js';
import type { Initial } from './initial.js';
import { KEY_TAGS, keyTagOf, type Naming } from './tags.js';

/** A struct that may be the whole of a config. */
export interface Root extends Naming {
  type: StructType;
  /**
   * `certain` ones are seen to be filled, or have tags that only settings have. `likely` ones have the name and the
   * place of a config. `possible` ones have only the name, and are as often a part of one, or something sent.
   */
  standing: (typeof STANDINGS)[number];
  /** What it holds when it is filled. */
  value?: Value;
  /** What stands before its keys or, if it is not read from a file, before its variables. */
  prefix?: string;
}

/** In the order in which they are gone through. */
const STANDINGS = ['likely', 'certain', 'possible'] as const;
const CONFIG_NAME = /(conf|config|configuration|cfg|settings|options|opts)(file|wrapper|v?\d)?$|^conf/i;
export const PLAIN_NAME = /^(App|Global|Server|Main|Root|User)?(Conf|Config|Configuration|Settings|Options)$/i;
const CONFIG_FOLDER = /(^|\/)(conf|config|configs|configuration|settings|options)(\/[^/]+)?$|^\.$|^cmd(\/[^/]+)?$/;
/** Where Kubernetes' components keep the types of their config files. */
const COMPONENT_FOLDER = /(^|\/)config\/([^/]+\/)?v\d\w*$/;
/** These give a field its flag or variable. */
const OWN_TAGS = ['env', 'envconfig', 'envPrefix', 'env-prefix', 'long', 'flag', 'env-namespace'];
/** Generators write clients and servers of APIs, with options that the program seldom offers. */
const GENERATED = /^\/\/ Code generated .* DO NOT EDIT\.$/m;
const HAS_OWN_TAG = new RegExp(`[\` ](${OWN_TAGS.join('|')}):"`);
const HAS_TAG = new RegExp(`[\` ](${[...KEY_TAGS, ...OWN_TAGS, 'default'].join('|')}):"`);

/** The structs that may be the whole of a config, with the surest first. */
export function rootsOf(context: Context, initial: Initial): Root[] {
  const { files, options, evaluator, root, isNamed } = context;
  const all = options.flatMap((each) => (isDecoding(each) && decodedRoot(each)) || []);
  const decoded = all.filter((one) => !all.some((other) => isSecondRead(one, other)));
  if (root) return [namedRoot(root, decoded, context)];
  const written = files.filter(({ text }) => isNamed || !GENERATED.test(text));
  const types = new Set([
    ...typesIn(written, HAS_OWN_TAG, evaluator),
    ...typesIn(written, HAS_TAG, evaluator, (name) => isNamed || CONFIG_NAME.test(name)),
  ]);
  const declared = [...types].flatMap((type) => declaredRoot(type, isNamed) ?? []);
  const roots = [...decoded, ...STANDINGS.flatMap((each) => declared.filter(({ standing }) => standing === each))];
  const certain = new Set(
    roots.flatMap(({ tag, standing, type }) => (tag && standing === 'certain' ? [type.fields] : [])),
  );
  return roots.filter((each) => !isData(each, certain.size > 2, initial));
}

/** A file is often read a second time into an empty struct, only to look at a part of it. */
function isSecondRead(one: Root, other: Root): boolean {
  const filled = ({ value }: Root): number => (value?.kind === 'record' ? value.fields.size : 0);
  const isSame = sameStruct(one.type, other.type) && one.format === other.format && one.prefix === other.prefix;
  return isSame && filled(other) > 2 * filled(one) + 1;
}

/**
 * JSON is also how programs talk to one another, and how they store their data. Neither has defaults, and a file of data
 * is read in the package that works on it.
 */
function isData({ tag, standing, type, value, format }: Root, areSeveral: boolean, initial: Initial): boolean {
  if (tag !== 'json' || (standing === 'certain' && !format)) return false;
  const { folder, path } = type.scope.declaration.file;
  const hasDefaults = (): boolean => isSet(value) || isSet(initial.of(type));
  if (standing !== 'certain') return /(^|\/)api(\/|$)/.test(folder) || !hasDefaults();
  return areSeveral && !CONFIG_FOLDER.test(folder) && !(/conf|setting|option/.test(path) && hasDefaults());
}

function decodedRoot({ format, call: { from, name }, target, prefix }: Decoding): Root | undefined {
  const { type } = target;
  if (!format || type?.kind !== 'struct') return undefined;
  const value = target.kind === 'record' && !target.isOpen && target.fields.size > 0 ? target : undefined;
  const root = { type, format, value, standing: 'certain' } as const;
  // cleanenv reads the file that it is given, and then the environment.
  if (format === 'env') return name === 'ReadConfig' ? { ...root, tag: keyTagOf(type.fields) } : { ...root, prefix };
  if (format === 'envconfig') return { ...root, prefix: prefix && `${prefix.toUpperCase()}_` };
  if (format === 'kong' || format === 'go-flags') return root;
  const typeName = type.named?.name ?? '';
  // Any call has options, so a name that ends in that word says too little.
  const isConfig = CONFIG_NAME.test(typeName) && (PLAIN_NAME.test(typeName) || !/opt(ion)?s$/i.test(typeName));
  const isKeyed = name === 'UnmarshalKey' || format === 'koanf';
  if (!(isConfig || from?.endsWith('/viper') || format === 'koanf') || (isKeyed && prefix === undefined))
    return undefined;
  const tag = type.fields.some((field) => hasMark(field, format)) ? format : (keyTagOf(type.fields) ?? format);
  return { ...root, tag, format: tag === format ? format : undefined, prefix: isKeyed ? prefix : undefined };
}

function declaredRoot(type: StructType, isNamed: boolean): Root | undefined {
  const [name, { folder }] = [type.named?.name ?? '', type.scope.declaration.file];
  const [hasOwnTags, isPlain, isConfig] = [
    hasTag(type.fields, OWN_TAGS),
    PLAIN_NAME.test(name),
    CONFIG_NAME.test(name),
  ];
  // Libraries that take a `default` tag without any other go by the fields' names, in any case.
  const isUntagged = isPlain && !hasOwnTags && hasTag(type.fields, ['default']);
  const tag = keyTagOf(type.fields) ?? (isUntagged ? 'mapstructure' : undefined);
  if (tag && isNamed && isConfig) return { type, tag, standing: 'certain' };
  const isInPlace =
    (isPlain && CONFIG_FOLDER.test(folder)) || (name.endsWith('Configuration') && COMPONENT_FOLDER.test(folder));
  if (tag && isInPlace) return { type, tag, standing: 'likely' };
  if (hasOwnTags) return { type, tag: isConfig ? tag : undefined, standing: 'certain' };
  return tag && (tag !== 'json' || isNamed || isPlain) ? { type, tag, standing: 'possible' } : undefined;
}

/** `written` may have its package before it, as in `static.Configuration`. */
function namedRoot(written: string, decoded: Root[], { files, evaluator }: Context): Root {
  const [name = '', owner = ''] = written.split('.').reverse();
  const inPackage = files.filter(({ folder }) => `/${folder}`.endsWith(owner));
  const types = typesIn(inPackage, /\bstruct\b/, evaluator, (each) => each === name);
  const [type] = types;
  if (!type)
    throw new Unreadable('source', `there is no struct ${written} in the Go files; correct settings.source.root`);
  const [first, other] = types.map(({ scope }) => scope.declaration.file);
  if (other && other.folder !== first?.folder) {
    const cause = `${written} is in both ${first?.path} and ${other.path}; give its package too, as in PACKAGE.${name}`;
    throw new Unreadable('source', cause);
  }
  const tag = keyTagOf(type.fields) ?? (hasTag(type.fields, OWN_TAGS) ? undefined : 'json');
  return decoded.find((each) => sameStruct(each.type, type)) ?? { type, tag, standing: 'certain' };
}

function hasTag(fields: Field[], names: string[]): boolean {
  return fields.some(
    (field) =>
      names.some((name) => hasMark(field, name)) || (field.type?.kind === 'struct' && hasTag(field.type.fields, names)),
  );
}
