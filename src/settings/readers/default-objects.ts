import { DEFAULT_EXPORT } from '../../formats/code/terms/term.js';
import { keyBelow } from '../collected.js';
import { isInterface } from '../left-out.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { type Declared, settingsOf, variablesOf } from './script/declared.js';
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
const CONFIG_FILE = /(^|[/._-])(defaults?|conf(ig(uration)?)?|settings|options|constants)([/._-][^/]*)?\.\w+$/i;
const DEFAULTS_FILE =
  /(^|\/)((config|settings)\/defaults?(\/index)?|defaults?[._-](config|settings)|config[._-]defaults?|(lib|src)\/defaults)\.\w+$/i;
const MIN_KEYS = 4;
const MAX_DEPTH = 6;

/** Objects and dictionaries of defaults, which the user's options are merged into. */
export async function read(project: Project): Promise<Setting[]> {
  const isCandidate = (path: string): boolean =>
    !isInterface(path) && (CONFIG_FILE.test(path) || path.split('/').length <= 2);
  const files = project.isNamed ? project.files : project.files.filter(({ path }) => isCandidate(path));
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
  for (const [{ name, value }, holder] of [scope, ...classes].flatMap((each) =>
    each.block.bindings.map((binding) => [binding, each] as const),
  )) {
    const properties = value?.kind !== 'import' && isWanted(name) ? ((await entriesOf(holder.own(name))) ?? []) : [];
    // Python's logging is set up by such a dictionary, whose keys are the standard library's.
    const isForLogging = ['version', 'handlers'].every((wanted) => properties.some(({ key }) => key === wanted));
    if (isNamed || (properties.length >= MIN_KEYS && !isForLogging)) declared.push(...(await table(properties, '', 0)));
  }
  return declared;
}

async function table(properties: Property[], above: string, depth: number): Promise<Declared[]> {
  const declared: Declared[] = [];
  for (const { key: name, value, at } of new Map(properties.map((each) => [each.key, each])).values()) {
    if (!/^[a-z$][\w$.-]*$/i.test(name)) continue;
    const key = keyBelow(above, name);
    const inner = depth < MAX_DEPTH ? await entriesOf(value) : undefined;
    const below = await table(inner ?? [], key, depth + 1);
    declared.push(
      {
        names: [key, ...(await variablesOf(value))],
        default: below.length > 0 ? { kind: 'none' } : await defaultOf(value, key),
        // An object of defaults need not list every key that its tables take.
        ...(inner && { opaque: true }),
        citation: value.scope.module.cite(at),
      },
      ...below,
    );
  }
  return declared;
}
