import { lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Default, Setting } from '../setting.js';
import { type Declared, FALSE, flagNames, longFlag, settingsOf, typeOf, variablesOf } from './script/declared.js';
import { chainOf } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { argument, type Call, type Code, keyword, receiver } from './script/scope.js';
import { callsIn, citationOf } from './script/sites.js';
import { choicesOf, defaultOf, isTrue, textOf, textsOf } from './script/values.js';

const ADDING = ['add_argument', 'add_option', 'addoption', 'make_option'];
/** Django runs each of these files as a subcommand. */
const MANAGEMENT_COMMAND = /management\/commands\/([^/]+)\.py$/;

/** The flags of argparse, and of optparse and ConfigArgParse, which take the same arguments. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = await new Modules(project).containing(ADDING.map((name) => `${name}(`));
  const declared = await Promise.all(
    modules.map(async (module) => {
      const overrides = await overridesIn(module);
      return Promise.all(callsIn([module], new RegExp(`^(${ADDING.join('|')})$`)).map((call) => flag(call, overrides)));
    }),
  );
  return settingsOf(declared.flat());
}

async function flag(call: Call, overrides: Map<string, Code>): Promise<Declared | undefined> {
  const flags = await Promise.all(call.term.args.map((each) => textsOf(call.scope.code(each))));
  const own = flagNames(flags.flat(), await textOf(keyword(call, 'help')));
  const actionCode = keyword(call, 'action');
  const action = (await textOf(actionCode)) ?? lastName(actionCode?.term);
  if (own.names.length === 0 || /^(help|version)$/.test(action)) return undefined;
  const command = await commandOf(call);
  const dest = (await textOf(keyword(call, 'dest'))) ?? longFlag(own.names).replaceAll('-', '_');
  const given = overrides.get(`${command} ${dest}`) ?? keyword(call, 'default');
  const opposites = action === 'BooleanOptionalAction' ? [`--no-${longFlag(own.names)}`] : [];
  const negated = action === 'store_false' ? own.names : opposites;
  return {
    ...own,
    ...((await isTrue(keyword(call, 'deprecated'))) && { deprecated: own.names }),
    ...(negated.length > 0 && { negated }),
    names: [...own.names, ...opposites, ...(await textsOf(keyword(call, 'env_var'))), ...(await variablesOf(given))],
    command,
    default: await defaultFor(action, given, dest),
    type: /^(store_(true|false)|BooleanOptionalAction)$/.test(action) ? 'boolean' : await typeOf(keyword(call, 'type')),
    choices: await choicesOf(keyword(call, 'choices')),
    citation: citationOf(call),
  };
}

async function defaultFor(action: string, given: Code | undefined, dest: string): Promise<Default> {
  if (given) return lastName(given.term) === 'SUPPRESS' ? { kind: 'none' } : defaultOf(given, dest);
  return action === 'store_true' ? FALSE : { kind: 'none' };
}

/** What `set_defaults` gives, by subcommand and name. It outranks a flag's own default. */
async function overridesIn(module: Module): Promise<Map<string, Code>> {
  const overrides = new Map<string, Code>();
  for (const call of callsIn([module], /^set_defaults$/)) {
    const command = await commandOf(call);
    for (const { key, value } of call.term.named) overrides.set(`${command} ${key}`, call.scope.code(value));
  }
  return overrides;
}

async function commandOf(call: Call): Promise<string | undefined> {
  const parser = receiver(call);
  const chain = parser ? await chainOf(parser) : [];
  const subparsers = chain.filter(({ term }) => lastName(term) === 'add_parser').reverse();
  const words = await Promise.all(subparsers.map((each) => textOf(argument(each, 0, 'name'))));
  return [MANAGEMENT_COMMAND.exec(call.scope.module.path)?.[1], ...words].filter(Boolean).join(' ') || undefined;
}
