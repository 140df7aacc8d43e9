import { respelt } from '../../../code/names.js';
import { Scope } from '../../../code/scope.js';
import { propertyOf, textOf, textsOf, truthOf, type Value } from '../../../code/values.js';
import { flagName } from '../../setting.js';
import { apply, choicesOf, commandName, optionAt } from '../../shapes/call.js';
import { nameOf, variableFor } from '../../shapes/facts.js';
import { keysFor, type Library, type Option, optionsOf, type Row } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { describedBy, type Entry, tableOptions } from '../../shapes/table.js';

/** commander, and cac, which spells its flags the same way. */
export const commander: Library = {
  name: 'commander',
  signs: /[oO]ption\(|\.addCommand\(/,
  mention: /commander|\bcac\b/,
  rows: [
    {
      declares: 'flag',
      call: /^(option|requiredOption)$/,
      takes: ['flags', 'help', 'default', 'default'],
      finish: withUsage,
      accepts: ({ given }) => !/^\w/.test(textOf(given[0]) ?? ''),
    },
    {
      declares: 'flag',
      call: /^(Option|createOption)$/,
      takes: ['flags', 'help'],
      chain: { default: 'default', env: 'variable', choices: 'choices' },
      finish: withUsage,
    },
    {
      declares: 'command',
      call: /^(command|Command)$/,
      takes: ['name'],
      chain: { name: 'name' },
      accepts: ({ given }) => given.length < 3,
    },
    { declares: 'group', call: /^add(Option|Command)$/, takes: ['holds'] },
  ],
  // A command that is made alone has a name too. It is the program's own where the file goes on to parse the arguments.
  isProgram: ({ site }) =>
    site !== undefined &&
    /^new /.test(site.declaration.text.slice(site.start, site.end)) &&
    /\.parse(\(\)|\(process\.argv|Async\()/.test(site.declaration.file.text),
};

function withUsage(option: Option): void {
  const { names, value, call } = option;
  if (names.some((name) => name.startsWith('--no-'))) option.negated = names;
  if (!/[<[]/.test(textOf(call?.given[0]) ?? '')) option.type = 'boolean';
  // The third argument is the default, unless it is a parser. cac takes an object there.
  if (value?.kind === 'function' || (value?.path && /^(parse(Int|Float)|Number|String)$/.test(nameOf(value))))
    option.value = undefined;
  if (value?.kind === 'record' && value.fields.size > 0 && value === call?.given[2])
    option.value = value.fields.get('default');
  option.required = call?.name === 'requiredOption' && !option.value;
}

const flag = {
  declares: 'flag',
  takes: ['name', 'options'],
  keys: {
    ...keysFor('name', 'alias aliases short shortFlag'),
    ...keysFor('help', 'describe description desc'),
    ...keysFor('deprecated', 'deprecated deprecate'),
    default: 'default',
    type: 'type',
    choices: 'choices',
  },
  finish(option) {
    // A name in camel case is also taken with dashes.
    const dashed = (name: string): string => (/[a-z\d][A-Z]/.test(name) ? `--${respelt(name, '-')}` : name);
    option.names = option.names.flatMap((name) => [dashed(name), name]);
    if (truthOf(option.said?.get('boolean'))) option.type = 'boolean';
  },
} satisfies Row;

/** The flags of an object that describes each under its name. */
function flagsIn(table: Value | undefined): Option[] {
  return tableOptions(table, (value, name, site) => ({ option: describedBy(value, flag, name, site) }));
}

const CONVICT: Row = { declares: 'key', keys: { default: 'default', env: 'variable', format: 'type', doc: 'help' } };

/** In convict's schema, an object with a `default` is a setting, and any other is a table. */
const convictEntry: Entry = (value, key, site) => {
  if (value.kind !== 'record') return { option: { value } };
  if (!value.fields.has('default')) return { below: [[key, value]] };
  const option = describedBy(value, CONVICT, key, site);
  const names = [key, ...textsOf(value.fields.get('arg')).map(flagName)];
  return { option: { ...option, names, choices: choicesOf(value.fields.get('format')) } };
};

/** Flags that are each described by an object, as in yargs, meow and Node's `parseArgs`, and the settings of convict. */
export const optionObjects: Library = {
  name: 'option-objects',
  signs: /\.(options?|env)\(|\b(parseArgs|meow|convict)\(/,
  mention: /yargs|parseArgs\(|meow\(|convict\(/,
  rows: [
    {
      ...flag,
      call: /^options?$/,
      each: ({ given: [table] }) => (table?.kind === 'record' ? flagsIn(table) : undefined),
    },
    { ...flag, call: /^parseArgs$/, each: ({ given }) => flagsIn(propertyOf(given[0], 'options')) },
    { ...flag, call: /^meow$/, each: ({ given }) => flagsIn(propertyOf(given.at(-1), 'flags')) },
    { declares: 'key', call: /^convict$/, each: ({ given }) => tableOptions(given[0], convictEntry) },
    { declares: 'group', call: /^env$/ },
  ],
  // A command of yargs holds the flags that its builder declares, and gives back the parser that it was called on.
  call(call, run) {
    if (call.name !== 'command' || !call.site.declaration.file.mentions('yargs')) return undefined;
    const [usage, , builder] = call.given;
    const option = run.note({ ...optionAt(call.site, { declares: 'command' }), command: { site: call.site } });
    apply(option, 'name', [propertyOf(usage, 'command') ?? usage ?? []].flat());
    apply(option, 'holds', [propertyOf(usage, 'builder') ?? builder ?? []].flat(), run);
    return call.receiver;
  },
  term(term, value) {
    const name = term.kind === 'record' ? commandName(propertyOf(value, 'command')) : undefined;
    for (const option of name ? optionsOf(propertyOf(value, 'builder')) : []) option.command ??= { name };
  },
  settings(options, context) {
    const prefixes = new Map(
      options.flatMap(({ call, site }) =>
        call?.name === 'env' ? [[site.declaration.file, textOf(call.given[0])]] : [],
      ),
    );
    const flags = options.map((option): Option => {
      const { declaration } = option.site;
      if (option.row?.declares !== 'flag') return option;
      // After `.env('APP')`, yargs takes each flag from a variable too. A module may export the name of its command.
      const [prefix, long] = [prefixes.get(declaration.file), option.names.find((name) => name.startsWith('--'))];
      const name = commandName(context.evaluator.globals.named('command', new Scope(declaration)));
      const variables = prefix && long ? [variableFor(prefix, long)] : undefined;
      return { ...option, variables, command: option.command ?? { name } };
    });
    return settingsOf(flags, context);
  },
};
