import { lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { type Declared, settingsOf, variablesOf } from './script/declared.js';
import { follow } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { argument, type Call, is, receiver, type Scope } from './script/scope.js';
import { callsIn, citationOf } from './script/sites.js';
import { defaultOf, textOf } from './script/values.js';

const CONSTANT = /^[A-Z][A-Z\d]*(_[A-Z\d]+)*$/;
const DEFAULTS_FILE = /(^|\/)((default|global|base)_(settings|config)|(settings|config)_defaults?|defaults)\.py$/;
/** Of a package of settings, only the base. The others are for one site or stage, and override it. */
const BASE_FILE = /(^|\/)(settings|config|conf)(\/(__init__|base|default))?\.py$/;
/** A module that ends by taking in the user's own, as in `from local_settings import *`. */
const OVERRIDDEN = /^[ \t]+from \.*[\w.]*(local|user|custom|_config|_settings)\w* import \*/m;
/** What holds the user's config in Django, Flask and their like. */
const CONFIG = /^(\w*settings|config(uration)?|conf)$/;
const MIN_CONSTANTS = 3;

/** Settings in capitals: a module of defaults that the user's own module overrides, or lookups in the user's module. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const files = project.likely((path) => DEFAULTS_FILE.test(path) || BASE_FILE.test(path));
  const loaded = await Promise.all(callsIn(await modules.containing(['.from_object(']), /^from_object$/).map(loadedBy));
  const configs = await modules.load(files);
  const whole = configs.filter(
    ({ path, text }) => project.isNamed || DEFAULTS_FILE.test(path) || OVERRIDDEN.test(text),
  );
  const scopes = new Set([...whole, ...loaded.flatMap((each) => each ?? [])].map(({ scope }) => scope));
  const constants = await Promise.all([...scopes].map((scope) => constantsOf(scope, project.isNamed)));
  const lookups = callsIn(
    await modules.containing(['settings, ', 'configuration, ', 'config.setdefault(']),
    /^(getattr|setdefault)$/,
  );
  const declared = new Set(constants.flat().flatMap(({ names }) => names));
  const looked = (await Promise.all(lookups.map((call) => lookup(call, configs)))).filter(
    (each) => !declared.has(each?.names[0] ?? ''),
  );
  return settingsOf([...constants.flat(), ...looked]);
}

/** The module of this project that Flask's `from_object` is given. */
async function loadedBy(call: Call): Promise<Module | undefined> {
  const given = argument(call, 0);
  const found = given && (await follow(given));
  const from = is(found, 'import') ? found.term.from : await textOf(found);
  return from && found ? found.scope.module.modules.imported(from, found.scope.module) : undefined;
}

async function constantsOf(scope: Scope, isNamed: boolean): Promise<Declared[]> {
  const bindings = scope.block.bindings.filter(
    ({ name, value }) => CONSTANT.test(name) && value && value.kind !== 'import',
  );
  // `DEFAULT_PORT` is the default of some setting, and not its name.
  const areNamedAsDefaults =
    bindings.filter(({ name }) => /^DEFAULT_|_DEFAULT$/.test(name)).length > bindings.length / 3;
  if (!isNamed && (areNamedAsDefaults || bindings.length < MIN_CONSTANTS)) return [];
  const last = new Map(bindings.map((each) => [each.name, each]));
  const declared = await Promise.all(
    [...last.values()].map(async ({ name, at }) => {
      const value = scope.own(name);
      const names = [name, ...(await variablesOf(value))];
      return { names, default: await defaultOf(value, name), citation: scope.module.cite(at) };
    }),
  );
  // Where the module takes many of them from the environment or from another module, that is what users set.
  const readsVariables =
    (scope.module.text.match(/getenv|environ|env\(|_env\w*\(|getattr\(/g)?.length ?? 0) > declared.length / 4;
  return readsVariables && !DEFAULTS_FILE.test(scope.module.path) ? [] : declared;
}

/** `getattr(settings, 'NAME', default)` or `app.config.setdefault('NAME', default)`. */
async function lookup(call: Call, configs: Module[]): Promise<Declared | undefined> {
  const first = lastName(call.term) === 'getattr' ? 1 : 0;
  const holder = first === 1 ? argument(call, 0) : receiver(call);
  const name = CONFIG.test(lastName(holder?.term)) ? await textOf(argument(call, first)) : undefined;
  if (!name || !CONSTANT.test(name)) return undefined;
  // In a Django site, as against an app for others' sites, `settings` is the project's own module.
  if (lastName(holder?.term) === 'settings' && configs.some(({ scope }) => scope.own(name))) return undefined;
  return { names: [name], default: await defaultOf(argument(call, first + 1), name), citation: citationOf(call) };
}
