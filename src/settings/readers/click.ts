import { type Binding, lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Default, Setting } from '../setting.js';
import {
  asVariable,
  type Declared,
  FALSE,
  flagNames,
  longFlag,
  settingsOf,
  typeOf,
  variablesOf,
} from './script/declared.js';
import { follow, propertiesOf } from './script/follow.js';
import { Modules } from './script/modules.js';
import { argument, type Call, type Code, is, isEllipsis, keyword, receiver, type Scope } from './script/scope.js';
import { type CallSite, callsIn, citationOf } from './script/sites.js';
import { choicesOf, defaultOf, isTrue, textOf, textsOf } from './script/values.js';

/** A function of such a name is the program itself, and no subcommand. */
const PROGRAM = /^_?(main|cli|app|run_cli|entry_?point)$/;
const MAX_DEPTH = 8;

interface Command {
  command?: string;
  /** With this, each flag can also be set by a variable. */
  prefix?: string;
}

/** The options of click, and of Typer, which builds them from a function's parameters. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = await new Modules(project).containing(
    ['click', 'typer'],
    await project.containing(['option(', 'Option(']),
  );
  const decorated = callsIn(modules, /^option$/).map(async (call) =>
    option(call, await commandOf(call.binding, call.scope)),
  );
  const functions = modules.filter(({ text }) => text.includes('typer')).flatMap((module) => module.sites());
  const typed = functions.map(async (site) => {
    if (!is(site, 'function') || site.parent) return [];
    const command = await commandOf(site.binding, site.scope);
    return Promise.all(site.term.parameters.map((each) => parameter(each, site.scope, command)));
  });
  return settingsOf([...(await Promise.all(decorated)), ...(await Promise.all(typed)).flat()]);
}

/** `typer` has the name and default of the parameter, where the option is one of Typer's. */
async function option(
  call: Call,
  { command, prefix }: Command,
  typer?: { name: string; given?: Code },
): Promise<Declared> {
  const words = (await Promise.all(call.term.args.map((each) => textsOf(call.scope.code(each))))).flat();
  const spellings = words
    .filter((word) => /^\s*\/?-/.test(word))
    .map((word) => word.split('/').map((part) => part.trim()));
  if (typer && spellings.length === 0) spellings.push([`--${typer.name.replaceAll('_', '-')}`]);
  const negated = spellings.flatMap(([, off]) => off || []);
  const own = flagNames([...spellings.map(([on = '']) => on), ...negated], await textOf(keyword(call, 'help')));
  const name = typer?.name ?? words.find((word) => /^\w+$/.test(word)) ?? longFlag(own.names);
  const given = keyword(call, 'default') ?? typer?.given;
  const isSwitch = negated.length > 0 || (await isTrue(keyword(call, 'is_flag')));
  const type = keyword(call, 'type');
  const choice = type && (await follow(type));
  const variables = await textsOf(keyword(call, 'envvar'));
  if (prefix && variables.length === 0) variables.push(`${prefix}_${asVariable(name)}`);
  return {
    ...own,
    ...(negated.length > 0 && { negated }),
    ...(keyword(call, 'deprecated') && { deprecated: own.names }),
    names: own.names.length > 0 ? [...own.names, ...variables, ...(await variablesOf(given))] : [],
    command,
    default: await defaultFor(call, given, isSwitch, name),
    type: isSwitch ? 'boolean' : await typeOf(type),
    choices:
      is(choice, 'call') && lastName(choice.term) === 'Choice'
        ? await choicesOf(argument(choice, 0, 'choices'))
        : undefined,
    citation: citationOf(call),
  };
}

async function defaultFor(call: Call, given: Code | undefined, isSwitch: boolean, name: string): Promise<Default> {
  // Of several flags that each give one value, `default` marks the one that is taken.
  if (keyword(call, 'flag_value')) return { kind: 'none' };
  if (given && !isEllipsis(given)) return defaultOf(given, name);
  return isSwitch ? FALSE : { kind: 'none' };
}

/** `x: int = Option(5)`, or `x: Annotated[int, Option()] = 5`. */
async function parameter(
  { name, value, type }: Binding,
  scope: Scope,
  command: Command,
): Promise<Declared | undefined> {
  const isOption = (code: Code | undefined): code is Call => is(code, 'call') && lastName(code.term) === 'Option';
  const assigned = value && (await follow(scope.code(value)));
  if (isOption(assigned)) {
    const flags = { ...assigned, term: { ...assigned.term, args: assigned.term.args.slice(1) } };
    return option(flags, command, { name, given: argument(assigned, 0) });
  }
  const annotation = type && (await follow(scope.code(type)));
  const parts = is(annotation, 'member') && typeof annotation.term.key === 'object' ? annotation.term.key : undefined;
  const call = (parts?.kind === 'list' ? parts.items : []).map((each) => annotation?.scope.code(each)).find(isOption);
  return call && option(call, command, { name, given: assigned });
}

/** The subcommand that a decorated function is, with the groups above it. */
async function commandOf(binding: CallSite['binding'], scope: Scope, depth = 0): Promise<Command> {
  const decorator = binding?.decorators?.find((each) => /^(command|group)$/.test(lastName(each)));
  if (!binding || !decorator || depth > MAX_DEPTH) return {};
  const code = scope.code(decorator);
  const call = is(code, 'call') ? code : undefined;
  const groupName = lastName((call && receiver(call))?.term);
  const group = scope.bindings(groupName).find((each) => each !== binding && each.decorators);
  const outer = await commandOf(group, scope, depth + 1);
  const isProgram = !group && (PROGRAM.test(binding.name) || lastName(decorator) === 'group');
  const stated = call && (await textOf(argument(call, 0, 'name')));
  const word = isProgram ? undefined : (stated ?? binding.name.replaceAll('_', '-'));
  const settings = await propertiesOf(call && keyword(call, 'context_settings'));
  const inherited = outer.prefix && word && `${outer.prefix}_${asVariable(word)}`;
  return {
    command: [outer.command, word].filter(Boolean).join(' ') || undefined,
    prefix: (await textOf(settings.get('auto_envvar_prefix'))) ?? inherited,
  };
}
