import type { File } from '../../../code/declaration.js';
import { lastName } from '../../../code/terms.js';
import { type Call, NIL, textOf } from '../../../code/values.js';
import { type Context, type Library, likely, type Option, type Row } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { defaultsEntry, tableOptions, topNames } from '../../shapes/table.js';

/** A module such as `config.py`, or one directly in a package such as `settings/`. */
export function isConfigModule(path: string): boolean {
  return /(^|\/)_?(config(uration)?|settings)(\/[^/]+)?\.\w+$/.test(path);
}

/** A module with fewer defaults than this is not where the program keeps its settings. */
const MIN_LOOKUPS = 8;
const lookup = {
  declares: 'key',
  path: /(^|\.)_?(config(uration)?|cfg|conf|settings|parser)(\.get\w*|\[\])$/,
  keys: { default: 'default', fallback: 'default' },
  reads: NIL,
  finish(option) {
    if (!/^[a-z][\w.-]*$/.test(option.names[0] ?? '')) option.names = [];
    if (option.value?.kind === 'record' && option.value.fields.size === 0)
      Object.assign(option, { value: undefined, opaque: true });
  },
} satisfies Row;

/** configparser takes a section and an option, and its default only by name. */
function hasSection({ name, given, named, site }: Call): boolean {
  return (
    given.length > 1 && (name !== 'get' || named.has('fallback') || site.declaration.file.mentions('configparser'))
  );
}

/** The keys that a config module looks up one by one, as in `config.get('port', 80)`, and configparser's defaults. */
export const lookups: Library = {
  name: 'lookups',
  signs: /\.get(boolean|int|float)?\(|\.read_dict\(/,
  picks: ({ file, text }, { isNamed }) => isNamed || isConfigModule(file.path) || text.includes('.read_dict('),
  rows: [
    { ...lookup, call: /^get(boolean|int|float)?$/, takes: ['name', 'name'], accepts: hasSection },
    { ...lookup, call: /^get(boolean|int|float)?$/, takes: ['name', 'default'] },
    {
      declares: 'table',
      call: /^\[\]$/,
      path: lookup.path,
      takes: ['name'],
      accepts: ({ term }) => term.kind === 'index',
    },
    { declares: 'key', call: /^read_dict$/, each: ({ given }) => tableOptions(given[0], defaultsEntry) },
  ],
  settings(options, context) {
    const given = options.filter(({ call }) => call?.name === 'read_dict');
    const isGiven = new Set(given.flatMap(({ names }) => names));
    const looked = options.filter(
      ({ site, names: [name = ''] }) =>
        !isGiven.has(name) && (context.isNamed || isConfigModule(site.declaration.file.path)),
    );
    const withDefault = new Set(looked.flatMap(({ names, value }) => (value && value.kind !== 'unknown' ? names : [])));
    return settingsOf(context.isNamed || withDefault.size >= MIN_LOOKUPS ? [...given, ...looked] : given, context);
  },
};

const CONSTANT = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;
const DEFAULTS_FILE = /(^|\/)((default|global|base)_(settings|config)|(settings|config)_defaults?|defaults)\.py$/;
/** Of a package of settings, only the base. The others are for one site or stage, and override it. */
const BASE_FILE = /(^|\/)(settings|config|conf)(\/(__init__|base|default))?\.py$/;
/** A module that ends by taking in the user's own, as in `from local_settings import *`. */
const OVERRIDDEN = /^[ \t]+from \.*[\w.]*(local|user|custom|_config|_settings)\w* import \*/m;
const MIN_CONSTANTS = 3;

function holderOf({ term, name }: Call): string {
  if (term.kind !== 'call') return '';
  return lastName(name === 'getattr' ? term.given[0] : term.callee.kind === 'member' ? term.callee.of : undefined);
}

/** These hold the user's config in Django, Flask and their like. */
const isOfConfig = (call: Call): boolean => /^(\w*settings|config(uration)?|conf)$/.test(holderOf(call));

/** Settings in capitals: a module of defaults that the user's own module overrides, or lookups in the user's module. */
export const constants: Library = {
  name: 'python-constants',
  signs: /getattr\(\s*[\w.]*(settings|conf\w*),|config\.setdefault\(|\.from_object\(/,
  rows: [
    { declares: 'key', call: /^getattr$/, takes: ['_', 'name', 'default'], accepts: isOfConfig },
    { declares: 'key', call: /^setdefault$/, takes: ['name', 'default'], accepts: isOfConfig },
    { declares: 'group', call: /^from_object$/ },
  ],
  settings(options, context) {
    const configs = likely(context, (path) => DEFAULTS_FILE.test(path) || BASE_FILE.test(path));
    const whole = configs.filter(
      ({ path, text }) => context.isNamed || DEFAULTS_FILE.test(path) || OVERRIDDEN.test(text),
    );
    // Flask's `from_object` is given a module, or the name of one.
    const loaded = options.flatMap(({ call, site: { declaration } }) => {
      const [module] = call?.name === 'from_object' ? call.given : [];
      const from = module?.path ?? textOf(module);
      return from ? context.evaluator.program.modules.filesOf(from, '', declaration.file) : [];
    });
    const declared = [...new Set([...whole, ...loaded])].flatMap((file) => constantsOf(file, context));
    const isDeclared = new Set(declared.flatMap(({ names }) => names));
    const looked = options.filter(({ names: [name = ''], call }) => {
      // In a Django site, as against an app for others' sites, `settings` is the project's own module.
      const isOwn = call && holderOf(call) === 'settings' && configs.some((file) => file.declaring(name).length > 0);
      return CONSTANT.test(name) && !isDeclared.has(name) && !isOwn;
    });
    return settingsOf([...declared, ...looked], context);
  },
};

function constantsOf(file: File, { evaluator, isNamed }: Context): Option[] {
  const all = topNames(file, (name) => CONSTANT.test(name), evaluator);
  // `DEFAULT_PORT` is the default of some setting, and not its name.
  const areNamedAsDefaults = all.filter(({ name }) => /^DEFAULT_|_DEFAULT$/.test(name)).length > all.length / 3;
  if (!isNamed && (areNamedAsDefaults || all.length < MIN_CONSTANTS)) return [];
  // Where the module takes many of them from the environment or from another module, that is what users set.
  const reads = file.text.match(/getenv|environ|env\(|_env\w*\(|getattr\(/g)?.length ?? 0;
  if (reads > all.length / 4 && !DEFAULTS_FILE.test(file.path)) return [];
  return all.map(({ name, site, value }) => ({ names: [name], inputs: [], site, value: value() }));
}
