import { callBefore, lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { type Declared, flagNames, longFlag, settingsOf, variablesOf } from './script/declared.js';
import { chainOf, follow, propertiesOf } from './script/follow.js';
import { Modules } from './script/modules.js';
import { argument, type Call, type Code, is, receiver } from './script/scope.js';
import { callsIn, citationOf } from './script/sites.js';
import { choicesOf, defaultOf, textOf } from './script/values.js';

const DECLARING = /^(option|requiredOption|addOption)$/;

/** The flags of commander, and of cac, which spells them the same way. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = await new Modules(project).containing(
    ['commander', 'cac'],
    await project.containing(['.option(', 'Option(']),
  );
  return settingsOf(await Promise.all(callsIn(modules, DECLARING).map(flag)));
}

async function flag(call: Call): Promise<Declared | undefined> {
  const first = argument(call, 0);
  const chain = lastName(call.term) === 'addOption' && first ? await chainOf(first) : [];
  const step = (name: string): Code | undefined => {
    const found = chain.find(({ term }) => lastName(term) === name);
    return found && argument(found, 0);
  };
  const base = chain.at(-1) ?? call;
  const usage = (await textOf(argument(base, 0))) ?? '';
  const own = flagNames(usage.replace(/[<[].*/, '').split(/[ ,|]+/), await textOf(argument(base, 1)));
  if (own.names.length === 0) return undefined;
  const given = step('default') ?? (await defaultArgument(base));
  const [variable, name] = [await textOf(step('env')), longFlag(own.names)];
  const isNegated = name.startsWith('no-');
  return {
    ...own,
    ...(isNegated && { negated: own.names }),
    names: [...own.names, ...(variable ? [variable] : []), ...(await variablesOf(given))],
    command: await commandOf(call),
    default: await defaultOf(given, name),
    type: /[<[]/.test(usage) ? undefined : 'boolean',
    choices: await choicesOf(step('choices')),
    citation: citationOf(call),
  };
}

/** The third argument is the default, unless it is a parser and a fourth follows. cac takes an object there. */
async function defaultArgument(call: Call): Promise<Code | undefined> {
  const third = argument(call, 2);
  const found = third && (await follow(third));
  if (is(found, 'record') && found.term.entries.length > 0) return (await propertiesOf(found)).get('default');
  const isParser = is(found, 'function') || /^(parse(Int|Float)|Number|String)$/.test(lastName(found?.term));
  return argument(call, 3) ?? (isParser ? undefined : third);
}

async function commandOf(call: Call): Promise<string | undefined> {
  // A command may have hundreds of flags in one chain, and none of them bears on its name.
  let first = call.term;
  for (let before = callBefore(first); before && DECLARING.test(lastName(before)); before = callBefore(before))
    first = before;
  const owner = receiver({ ...call, term: first });
  // A command that is made alone has a name too. It is the program's own where the file goes on to parse the arguments.
  const naming = ['.parse()', '.parse(process.argv', '.parseAsync('].some((words) => call.scope.module.has(words))
    ? /^command$/
    : /^(command|name|Command)$/;
  const commands = (owner ? await chainOf(owner) : []).filter(({ term }) => naming.test(lastName(term))).reverse();
  const usages = await Promise.all(commands.map((each) => textOf(argument(each, 0))));
  return usages.flatMap((usage) => /^[\w:-]+/.exec(usage ?? '') ?? []).join(' ') || undefined;
}
