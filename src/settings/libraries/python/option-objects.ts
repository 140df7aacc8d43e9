import { groupBy } from '../../../base/lists.js';
import type { File } from '../../../code/declaration.js';
import { lastName, stringOf } from '../../../code/terms.js';
import { type Call, textOf, textsOf, truthOf, type Value } from '../../../code/values.js';
import { declare } from '../../shapes/call.js';
import { nameOf, typeNamed } from '../../shapes/facts.js';
import { type Context, keysFor, type Library, type Option, type Row } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { type Entry, namesWith, tableOptions, typesIn } from '../../shapes/table.js';

/** Fewer of one kind than this in a file are more likely something else than a list of settings. */
const MIN_ALIKE = 4;
const KEY = /^[a-z][\w.-]*$/i;
const OPTION = /^(Config)?(Option|Setting)$/;
const NAMED = /^[A-Z]\w*Opt$|^_?(add|create|register|define)_(config_)?(option|setting)$|^(Config)?(Option|Setting)$/;

const key = {
  declares: 'key',
  keys: {
    ...keysFor('name', 'name key'),
    ...keysFor('default', 'default default_val default_value'),
    type: 'type',
    choices: 'choices',
  },
  accepts: ({ given, named, site }) => {
    const name = given[0] ?? named.get('name') ?? named.get('key');
    return KEY.test(textOf(name) ?? '') || (name?.fromCaller !== undefined && !site.declaration.file.mentions('typer'));
  },
} satisfies Row;

function hasTypeSecond({ term }: Call): boolean {
  const second = term.kind === 'call' ? term.given[1] : undefined;
  return second?.kind === 'member' || /^(bool|int|str|float)$/.test(lastName(second));
}

/** Settings that are each an object: a class, an `Option(…)` in a table of them, a trait, or a call that registers one. */
export const optionObjects: Library = {
  name: 'python-options',
  signs:
    /\b(add_config_value|DEFINE_[a-z_]+|define|[A-Z]\w*Opt|_?(add|create|register|define)_(config_)?(option|setting)|(Config)?(Option|Setting))\(/,
  mention: /default|DEFINE_|add_config_value/,
  rows: [
    { ...key, call: /^(add_config_value|define)$/, takes: ['name', 'default'] },
    { ...key, call: /^DEFINE_[a-z_]+$/, takes: ['name', 'default'], declares: 'flag' },
    {
      ...key,
      call: NAMED,
      takes: ['name', 'type', 'default'],
      accepts: (call) => key.accepts(call) && hasTypeSecond(call),
    },
    { ...key, call: NAMED, takes: ['name'] },
  ],
  settings(options, context) {
    const kindOf = ({ call, site }: Option): string =>
      `${site.declaration.file.path} ${NAMED.test(call?.name ?? '') || call?.name[0]}`;
    const registered = [...groupBy(options, kindOf).values()].filter((alike) => {
      const isEnough = alike.length >= MIN_ALIKE || alike[0]?.call?.name === 'add_config_value';
      return isEnough && alike.filter(({ value }) => value).length >= alike.length / 3;
    });
    const written = context.files.flatMap((file) => [...classes(file, context), ...tables(file, context)]);
    return settingsOf([...written, ...traits(context), ...registered.flat()], context);
  },
};

/** Classes of one base that each have a `name` and a `default`. */
function classes(file: File, context: Context): Option[] {
  if (!file.has(/Setting|Option/)) return [];
  const all = namesWith(file, /^\s+default\b[^=\n]*=/m, context.evaluator).filter(({ term }) => {
    const fields = term?.kind === 'struct' ? term.fields : [];
    return (
      fields.some(({ name }) => name === 'default') &&
      fields.some(({ name, value }) => name === 'name' && KEY.test(stringOf(value) ?? ''))
    );
  });
  const byBase = groupBy(all, ({ term }) => lastName(term?.kind === 'struct' ? term.bases?.[0] : undefined));
  return [...byBase.values()]
    .flatMap((alike) => (alike.length >= MIN_ALIKE ? alike : []))
    .map(({ site, value }) => {
      const member = (name: string): Value => context.evaluator.memberOf(value(), name);
      const names = ['name', 'cli', 'flags'].flatMap((name) => textsOf(member(name)));
      return {
        names,
        inputs: [],
        site: { ...site, end: site.start },
        value: member('default'),
        type: typeNamed(nameOf(member('type'))),
      };
    });
}

/** `Group(a=Option(1), b=Group(c=Option(2)))`, or the same in dictionaries. */
function tables(file: File, context: Context): Option[] {
  const row: Row = { ...key, takes: ['default'] };
  const tableOf = (value: Value): Value => (value.call ? { kind: 'record', fields: value.call.named } : value);
  const entry: Entry = (value, name) => {
    if (!value.call || !OPTION.test(value.call.name)) return { below: [[name, tableOf(value)]] };
    // The groups are joined by a dot, unless the file itself joins names with an underscore.
    const joins = /["']_["']\.join|\+ ["']_["'] \+|\}_\{|sep\w*\s*=\s*["']_["']/.test(file.text);
    return {
      option: { ...declare(value.call, row, optionObjects), names: [joins ? name.replaceAll('.', '_') : name] },
    };
  };
  return namesWith(file, /(\w=|["']: )(Config)?(Option|Setting)\(/, context.evaluator)
    .map(({ value }) => tableOptions(tableOf(value()), entry))
    .flatMap((found) => (found.length >= MIN_ALIKE ? found : []));
}

/** traitlets: `port = Int(8888, config=True)` in a class is the setting `Class.port`. */
function traits({ files, evaluator }: Context): Option[] {
  return typesIn(files, /config=True/, evaluator).flatMap((struct) =>
    struct.fields.flatMap((field): Option | [] => {
      const tagged = field.value?.kind === 'call' ? evaluator.globals.ofField(field, struct).call : undefined;
      const call = tagged?.name === 'tag' ? tagged.receiver?.call : tagged;
      if (!call || !truthOf(tagged?.named.get('config'))) return [];
      const takesDefault = /^(C?(Int(eger)?|Float|Bool|Unicode|Bytes)|Any)$/.test(call.name);
      const option = declare(call, { ...key, takes: takesDefault ? ['default'] : [] }, optionObjects);
      const method = new RegExp(`@default\\(['"]${field.name}['"]|def _${field.name}_default\\(`);
      const isComputed = method.test(struct.scope.declaration.text) || !(option.value || takesDefault);
      const unknown = { kind: 'unknown', reason: 'a method gives its default', written: field.name } as const;
      return { ...option, names: [`${struct.named?.name}.${field.name}`], default: isComputed ? unknown : undefined };
    }),
  );
}
