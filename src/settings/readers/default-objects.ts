import { DEFAULT_EXPORT } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { keyBelow } from '../setting.js';
import { runsInBrowser } from './script/config-paths.js';
import { type Declared, declaredIn, settingsOf, variablesOf } from './script/declared.js';
import { entriesOf, type Property } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { Scope } from './script/scope.js';
import { defaultOf } from './script/values.js';

/** `defaults`, `DEFAULT_CONFIG`, `defaultServerOptions` or `configDefaults`. */
const NAME =
  /^_?(defaults|default\w*(options|opts|config|configuration|settings)|(options?|config|settings?)_?defaults)$/i;
/** One of these is about the program as a whole, and not about some part of it. */
const PLAIN_NAME =
  /^_?(defaults|default_?(init|app|server|global|user)?_?(options|opts|config|configuration|settings)|(config|settings)_?defaults)$/i;
/** Defaults are also kept among constants, and near the top of the tree in a file of any name. */
const MAY_HOLD = /(^|[/._-])(defaults?|conf(ig(uration)?)?|settings|options|constants)([/._-][^/]*)?\.\w+$/i;
const DEFAULTS_FILE =
  /(^|\/)((config|settings)\/defaults?(\/index)?|defaults?[._-](config|settings)|config[._-]defaults?|(lib|src)\/defaults)\.\w+$/i;
const MIN_KEYS = 4;
const MAX_DEPTH = 6;

/** Objects and dictionaries of defaults, which the user's options are merged into. */
export async function read(project: Project): Promise<Setting[]> {
  const files = project.likely((path) => !runsInBrowser(path) && (MAY_HOLD.test(path) || path.split('/').length <= 2));
  const modules = new Modules(project);
  const chosen = [
    ...(await modules.containing(['default', 'DEFAULT', 'Default'], files)),
    ...(await modules.load(files.filter(({ path }) => DEFAULTS_FILE.test(path)))),
  ];
  const found = await Promise.all([...new Set(chosen)].map((module) => objectsOf(module, project)));
  return settingsOf(found.flat());
}

async function objectsOf({ scope, path }: Module, { isNamed, root }: Project): Promise<Declared[]> {
  const isWanted = (name: string): boolean => {
    if (root) return name === root;
    return name === DEFAULT_EXPORT ? isNamed || DEFAULTS_FILE.test(path) : (isNamed ? NAME : PLAIN_NAME).test(name);
  };
  const declared: Declared[] = [];
  const classes = scope.block.bindings.flatMap(({ value }) =>
    value?.kind === 'class' ? Scope.inside({ term: value, scope }) : [],
  );
  const bindings = [scope, ...classes].flatMap((holder) => holder.block.bindings.map((each) => ({ ...each, holder })));
  for (const { name, value, holder } of bindings) {
    const properties = value?.kind !== 'import' && isWanted(name) ? ((await entriesOf(holder.own(name))) ?? []) : [];
    // Python's logging is set up by such a dictionary, whose keys are the standard library's.
    const isForLogging = ['version', 'handlers'].every((wanted) => properties.some(({ key }) => key === wanted));
    if (isNamed || (properties.length >= MIN_KEYS && !isForLogging)) declared.push(...(await table(properties, '', 0)));
  }
  return declared;
}

function table(properties: Property[], above: string, depth: number): Promise<Declared[]> {
  const lastOfEach = new Map(properties.map((each) => [each.key, each])).values();
  return declaredIn(lastOfEach, async ({ key: name, value, at }) => {
    if (!/^[a-z$][\w$.-]*$/i.test(name)) return [];
    const key = keyBelow(above, name);
    const inner = depth < MAX_DEPTH ? await entriesOf(value) : undefined;
    const below = await table(inner ?? [], key, depth + 1);
    const setting: Declared = {
      names: [key, ...(await variablesOf(value))],
      default: below.length > 0 ? { kind: 'none' } : await defaultOf(value, key),
      // An object of defaults need not list every key that its tables take.
      ...(inner && { opaque: true }),
      citation: value.scope.module.cite(at),
    };
    return [setting, ...below];
  });
}
