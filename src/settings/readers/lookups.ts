import { lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { keyBelow } from '../setting.js';
import { isConfigModule } from './script/config-paths.js';
import { type Declared, settingsOf } from './script/declared.js';
import { follow } from './script/follow.js';
import { Modules } from './script/modules.js';
import { argument, type Call, type Code, is, keyword, receiver } from './script/scope.js';
import { callsIn, citationOf } from './script/sites.js';
import { defaultOf, textOf } from './script/values.js';

const CONFIG = /^_?(config(uration)?|cfg|conf|settings|parser)$/;
const KEY = /^[a-z][\w.-]*$/;
/** A module with fewer defaults than this is not where the program keeps its settings. */
const MIN_LOOKUPS = 8;
const MAX_DEPTH = 6;

/** The keys that a Python config module looks up one by one: `config.get('port', 80)`, also in sections and tables. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = await new Modules(project).containing(['.get'], project.likely(isConfigModule));
  const found = (await Promise.all(callsIn(modules, /^get(boolean|int|float)?$/).map(lookup))).filter(
    (each) => each !== undefined,
  );
  // A key is often tested for in one place and read in another.
  const withDefault = new Set(found.flatMap((each) => (each.default.kind === 'none' ? [] : each.names)));
  const settings = settingsOf(
    found.filter((each) => each.default.kind !== 'none' || !withDefault.has(each.names[0] ?? '')),
  );
  return project.isNamed || withDefault.size >= MIN_LOOKUPS ? settings : [];
}

async function lookup(call: Call): Promise<Declared | undefined> {
  const key = await keyOf(call);
  if (!key) return undefined;
  const given = await defaultOf(
    keyword(call, 'fallback', 'default') ?? (hasSection(call) ? undefined : argument(call, 1)),
    key,
  );
  const isTable = given.kind === 'value' && given.value === '{}';
  return {
    names: [key],
    default: isTable ? { kind: 'none' } : given,
    ...(isTable && { opaque: true }),
    citation: citationOf(call),
  };
}

/** configparser takes a section and an option, and its default only by name. */
function hasSection(call: Call): boolean {
  return (
    call.term.args.length > 1 &&
    (lastName(call.term) !== 'get' || keyword(call, 'fallback') !== undefined || call.scope.module.has('configparser'))
  );
}

async function keyOf(call: Call, depth = 0): Promise<string | undefined> {
  const table = await tableOf(receiver(call), depth);
  const names = await Promise.all(
    call.term.args.slice(0, hasSection(call) ? 2 : 1).map((each) => textOf(call.scope.code(each))),
  );
  const name = names.map((each) => each ?? '?').join('.');
  return table !== undefined && KEY.test(name) ? keyBelow(table, name) : undefined;
}

/** The key of the table that code holds. It is empty for the whole config, and undefined for anything else. */
async function tableOf(code: Code | undefined, depth: number): Promise<string | undefined> {
  if (!code || depth > MAX_DEPTH) return undefined;
  const found = await follow(code);
  if (is(found, 'operation') && found.term.operator === 'or' && found.term.operands[0]) {
    return tableOf(found.scope.code(found.term.operands[0]), depth + 1);
  }
  if (is(found, 'call') && lastName(found.term) === 'get') return keyOf(found, depth + 1);
  if (!is(found, 'member') || typeof found.term.key === 'string')
    return CONFIG.test(lastName(code.term)) ? '' : undefined;
  const [table, name] = [
    await tableOf(found.scope.code(found.term.of), depth + 1),
    await textOf(found.scope.code(found.term.key)),
  ];
  return table === undefined || name === undefined ? undefined : keyBelow(table, name);
}
