import { lastName } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Citation, Setting } from '../setting.js';
import { flagName, keyBelow } from '../setting.js';
import {
  asVariable,
  type Declared,
  declaredIn,
  flagNames,
  settingsOf,
  typeOf,
  variablesOf,
} from './script/declared.js';
import { entriesOf, propertiesOf } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { argument, type Code, is } from './script/scope.js';
import { type CallSite, callsIn, citationOf, type Site } from './script/sites.js';
import { choicesOf, defaultOf, textOf, textsOf } from './script/values.js';

/** Functions that take an object of flags: the argument that has it, and the property within that. */
const TAKING: Record<string, [position: number, property?: string]> = {
  options: [0],
  option: [0],
  parseArgs: [0, 'options'],
  meow: [1, 'flags'],
};
const MAX_DEPTH = 9;

/** Flags that are each described by an object, as in yargs, meow and Node's `parseArgs`, and the settings of convict. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = await new Modules(project).containing(['yargs', 'parseArgs(', 'meow(', 'convict(']);
  const declared = await Promise.all(
    modules.map(async (module) => {
      const prefix = await prefixOf(module);
      const calls = callsIn([module], /^(options?|parseArgs|meow|convict)$/);
      return Promise.all(
        calls.map((call) => (lastName(call.term) === 'convict' ? convict(argument(call, 0)) : flagsOf(call, prefix))),
      );
    }),
  );
  return settingsOf(declared.flat(2));
}

/** After `.env('APP')`, yargs takes each flag from a variable too. */
async function prefixOf(module: Module): Promise<string | undefined> {
  const [call] = module.text.includes('yargs') ? callsIn([module], /^env$/) : [];
  return call && textOf(argument(call, 0));
}

async function flagsOf(call: CallSite, prefix: string | undefined): Promise<Declared[]> {
  const [position = 0, property] = TAKING[lastName(call.term)] ?? [];
  const given = argument(call, position) ?? argument(call, 0);
  const name = await textOf(given);
  const command = await commandOf(call);
  if (name !== undefined) {
    return /^\w/.test(name) ? [{ ...(await flag(name, argument(call, 1), prefix, citationOf(call))), command }] : [];
  }
  const entries = (await entriesOf(property ? (await propertiesOf(given)).get(property) : given)) ?? [];
  return Promise.all(
    entries.map(async ({ key, value, at }) => ({
      ...(await flag(key, value, prefix, value.scope.module.cite(at))),
      command,
    })),
  );
}

async function flag(
  name: string,
  described: Code | undefined,
  prefix: string | undefined,
  citation: Citation,
): Promise<Declared> {
  const properties = await propertiesOf(described);
  const get = (...keys: string[]): Code | undefined => keys.map((key) => properties.get(key)).find(Boolean);
  const words = [name, ...(await textsOf(get('alias', 'aliases'))), ...(await textsOf(get('short', 'shortFlag')))];
  const spellings = words.flatMap((word) => [
    word.replace(/([a-z\d])([A-Z])/g, (_, a: string, b: string) => `${a}-${b.toLowerCase()}`),
    word,
  ]);
  const own = flagNames(spellings.map(flagName), await textOf(get('describe', 'description', 'desc')));
  const long = words.find((word) => word.length > 1) ?? name;
  return {
    ...own,
    ...(get('deprecated', 'deprecate') && { deprecated: own.names }),
    names: [...own.names, ...(prefix ? [`${prefix}_${asVariable(long)}`] : []), ...(await variablesOf(get('default')))],
    default: await defaultOf(get('default'), long),
    type: get('boolean') ? 'boolean' : await typeOf(get('type')),
    choices: await choicesOf(get('choices')),
    citation,
  };
}

/** The commands whose builders the call stands in, or the one that its file exports. */
async function commandOf(call: CallSite): Promise<string | undefined> {
  const names: (Code | undefined)[] = [];
  for (let owner: Site | undefined = call.scope.owner; owner; owner = owner.scope.owner) {
    const { parent } = owner;
    if (is(parent, 'call') && lastName(parent.term) === 'command') names.unshift(argument(parent, 0));
    else if (is(parent, 'record')) names.unshift((await propertiesOf(parent)).get('command'));
  }
  const texts = await Promise.all((names.length > 0 ? names : [call.scope.module.scope.own('command')]).map(textsOf));
  return texts.flatMap(([usage = '']) => /^[\w:-]+/.exec(usage) ?? []).join(' ') || undefined;
}

/** In convict's schema, an object with a `default` is a setting, and any other is a table. */
async function convict(schema: Code | undefined, table = '', depth = 0): Promise<Declared[]> {
  const entries = depth < MAX_DEPTH ? await entriesOf(schema) : undefined;
  return declaredIn(entries ?? [], async ({ key: name, value, at }) => {
    const [key, properties] = [keyBelow(table, name), await propertiesOf(value)];
    if (properties.size > 0 && !properties.has('default')) return convict(value, key, depth + 1);
    const flags = (await textsOf(properties.get('arg'))).map((each) => `--${each}`);
    const setting: Declared = {
      names: [key, ...flags, ...(await textsOf(properties.get('env')))],
      default: await defaultOf(properties.get('default') ?? value, key),
      type: await typeOf(properties.get('format')),
      choices: await choicesOf(properties.get('format')),
      description: await textOf(properties.get('doc')),
      citation: value.scope.module.cite(at),
    };
    return [setting];
  });
}
