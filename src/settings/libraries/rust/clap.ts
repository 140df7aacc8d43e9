import { marksOf } from '../../../code/marks.js';
import type { Field, Marked, Term } from '../../../code/terms.js';
import type { StructType } from '../../../code/types.js';
import { textOf, textValue, type Value, wordValue } from '../../../code/values.js';
import { namesOf } from '../../setting.js';
import { type Dialect, type Member, outermost } from '../../shapes/annotated.js';
import { apply, optionAt } from '../../shapes/call.js';
import { defaultOf, nameOf, valueTypeOf } from '../../shapes/facts.js';
import { type Context, keysFor, type Library, type Option, type Role } from '../../shapes/library.js';
import { settingOf } from '../../shapes/options.js';
import { typesIn } from '../../shapes/table.js';
import { byProgram, CLAP_MARKS, clapName, clapText, derives, spell } from './names.js';

/** The attributes and the methods of the builder have the same names. */
const ROLES: Record<string, Role> = {
  ...keysFor('name', 'long alias aliases visible_alias visible_aliases short short_alias visible_short_alias'),
  env: 'variable',
  help: 'help',
  ...keysFor('default', 'default_value default_values default_value_t default_values_t'),
  ...keysFor('default', 'default_value_os default_value_os_t'),
  ...keysFor('choices', 'possible_values value_parser'),
  action: '_',
};

function finish(option: Option): void {
  // The macro `arg!` spells the flags as a user would.
  const usage = option.call?.name === 'arg!' ? textOf(option.call.given[0]) : undefined;
  const flags = usage?.replace(/"[^"]*\s[^"]*"|["']|<.*?>|\[.*?\]/g, '').match(/(?<![\w-])--?\w[\w-]*/g);
  if (flags) apply(option, 'flags', [textValue(flags.join(' '))]);
  if (option.names.some((name) => name === '--help' || name === '--version')) option.names = [];
  if (nameOf(option.said?.get('action')) === 'SetTrue') option.type = 'boolean';
  if (option.type === 'boolean') option.value ??= wordValue(false);
  if (option.value)
    option.default = defaultOf(option.value, option.names[0] ?? '', { spell: (each) => spell(each, true) });
}

/** `Arg::new("port").long("port")`, or `arg!(--port <PORT>)`. */
export const clapBuilder: Library = {
  name: 'clap-builder',
  signs: /\bArg::(new|with_name)\(|\barg!\(|\.subcommands?\(/,
  mention: /clap/,
  rows: [
    {
      declares: 'flag',
      path: /(^|\.)(Arg\.(new|with_name)|arg!)$/,
      call: /^(new|with_name|arg!)$/,
      chain: ROLES,
      finish,
    },
    {
      declares: 'command',
      path: /(?<!process\.)\b(Command|App|SubCommand)\.\w+$/,
      call: /^(new|with_name)$/,
      takes: ['name'],
    },
    {
      declares: 'group',
      call: /^(args?|subcommands?)$/,
      takes: ['holds'],
      accepts: ({ given: [held] }) => Boolean(held?.findings) || held?.kind === 'list',
    },
  ],
  isProgram: () => true,
};

/** The flags of the structs and enums that derive clap's or structopt's parser. */
export const clapDerive: Library = {
  name: 'clap',
  settings(_, context) {
    const files = context.files.filter(({ text }) => /clap|structopt/.test(text));
    const parsers = typesIn(files, /derive\([^)]*\b(Parser|StructOpt|Clap)\b/, context.evaluator).filter((type) =>
      derives(type, 'Parser', 'StructOpt', 'Clap'),
    );
    const roots = outermost(parsers, dialect(context), () => []);
    return byProgram(roots.map(({ type, settings }) => ({ path: type.scope.declaration.file.path, settings })));
  },
};

/** What clap's attributes say, by the name of the argument. */
function argumentsOf(item: Marked): Map<string, Term[]> {
  const all = [...marksOf(item)].map(([name, terms]) => [name.split('.'), terms] as const);
  return new Map(
    all.flatMap(([[mark = '', name, inner], terms]) =>
      name && !inner && CLAP_MARKS.includes(mark) ? [[name, terms]] : [],
    ),
  );
}

/** The state is the words of the subcommand. */
function dialect(context: Context): Dialect<string[]> {
  const { types } = context.evaluator;
  return {
    hasNoKeys: true,
    shapeOf: ({ kind }) => (kind === 'struct' ? 'table' : 'plain'),
    members(type, place) {
      const variants = (type.variants ?? []).map((variant): Member<string[]> => {
        const word = argumentsOf(variant).has('flatten') ? [] : [clapName(variant, clapText(type, 'rename_all'))];
        return { ...place, type: types.ofField(variant, type), state: [...place.state, ...word] };
      });
      const fields = type.fields.flatMap((field): Member<string[]> | [] => {
        const given = argumentsOf(field);
        if (given.has('flatten') || given.has('subcommand')) return { ...place, type: types.ofField(field, type) };
        const option = given.has('skip') ? undefined : flagOf(field, type, context);
        if (!option?.names.length) return [];
        const setting = settingOf([option], context);
        const command = place.state.join(' ') || undefined;
        return { ...place, site: option.site, setting: { ...setting, names: namesOf(setting), command } };
      });
      return [...fields, ...variants];
    },
  };
}

function flagOf(field: Field, owner: StructType, { evaluator }: Context): Option {
  const type = evaluator.types.ofField(field, owner);
  const name = clapName(field, clapText(owner, 'rename_all'));
  const option = optionAt(owner.scope.site(field), { declares: 'flag' });
  // An argument without a value takes one from the field.
  const bare: Record<string, () => Value> = {
    long: () => textValue(name),
    short: () => textValue(name.slice(0, 1)),
    env: () => textValue(name.replaceAll('-', '_').toUpperCase()),
    default_value_t: () => evaluator.zeroOf(type),
  };
  const given = argumentsOf(field);
  for (const [key, role] of Object.entries(ROLES).filter(([each]) => given.has(each))) {
    const values = (given.get(key) ?? []).map((term) => evaluator.valueOf(term, owner.scope, type));
    for (const value of values.length > 0 ? values : bare[key] ? [bare[key]()] : []) {
      option.said?.set(key, value);
      apply(option, role, [value]);
    }
  }
  const isSwitch =
    type.kind === 'boolean' && !type.isOptional && !/^Set(False)?$/.test(nameOf(option.said?.get('action')));
  if (isSwitch) option.type = 'boolean';
  finish(option);
  return { ...option, type: option.type ?? valueTypeOf(type), description: field.comment ?? option.description };
}
