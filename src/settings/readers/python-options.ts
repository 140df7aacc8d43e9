import { append } from '../../base/append.js';
import { type Binding, lastName, stringOf, type Term } from '../../formats/code/terms/term.js';
import type { Project } from '../project.js';
import type { Setting } from '../setting.js';
import { keyBelow } from '../setting.js';
import { type Declared, settingsOf, typeOf, variablesOf } from './script/declared.js';
import { memberOf } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { argument, type Call, type Code, is, keyword, Scope } from './script/scope.js';
import { callsIn, citationOf } from './script/sites.js';
import { choicesOf, defaultOf, isTrue, textOf, textsOf } from './script/values.js';

/** Fewer of one kind than this in a file are more likely something else than a list of settings. */
const MIN_ALIKE = 4;
const KEY = /^[a-z][\w.-]*$/i;

/** Calls that declare one setting by its name: the pattern of the function, the place of the default, and a prefix. */
const DECLARING: [names: RegExp, position: number | undefined, prefix?: string][] = [
  [/^add_config_value$/, 1],
  [/^DEFINE_[a-z_]+$/, 1, '--'],
  [/^define$/, 1],
  [/^[A-Z]\w*Opt$|^_?(add|create|register|define)_(config_)?(option|setting)$|^(Config)?(Option|Setting)$/, undefined],
];

/** Settings that are each an object: a class, an `Option(…)` in a tree of them, a trait, or a call that registers one. */
export async function read(project: Project): Promise<Setting[]> {
  const signs = [
    'Setting',
    'Option',
    'Opt(',
    '_option(',
    '_setting(',
    'add_config_value',
    'DEFINE_',
    'tornado.options',
    'config=True',
  ];
  const modules = await new Modules(project).containing(
    ['default', 'DEFINE_', 'config=True', 'add_config_value'],
    await project.containing(signs),
  );
  const found = await Promise.all(
    modules.flatMap((module) => [classes(module), tree(module), traits(module), registered(module)]),
  );
  return settingsOf(found.flat());
}

/** Classes of one base that each have a `name`, and a `default` or their flags. */
async function classes({ scope }: Module): Promise<(Declared | undefined)[]> {
  const byBase = new Map<string, Binding[]>();
  for (const binding of scope.block.bindings) {
    const { value } = binding;
    const members = value?.kind === 'class' ? value.block.bindings : [];
    const hasName = members.some((each) => each.name === 'name' && KEY.test(stringOf(each.value) ?? ''));
    if (value?.kind === 'class' && hasName && members.some(({ name }) => name === 'default'))
      append(byBase, lastName(value.bases[0]), binding);
  }
  const alike = [...byBase.values()].filter((group) => group.length >= MIN_ALIKE).flat();
  return Promise.all(
    alike.map(async ({ value, at }) => {
      const member = (name: string): Promise<Code | undefined> => memberOf(scope.code(value as Term), name);
      const [name = '', given] = [await textOf(await member('name')), await member('default')];
      const flags = await textsOf((await member('cli')) ?? (await member('flags')));
      return {
        names: [name, ...flags, ...(await variablesOf(given))],
        default: await defaultOf(given, name),
        type: await typeOf(await member('type')),
        citation: scope.module.cite([at[0], at[0]]),
      };
    }),
  );
}

/** `Group(a=Option(1), b=Group(c=Option(2)))`, or the same in dictionaries. */
async function tree({ scope }: Module): Promise<Declared[]> {
  const leaves = (term: Term, key: string): [string, Call][] => {
    const code = scope.code(term);
    if (is(code, 'call') && /^(Config)?(Option|Setting)$/.test(lastName(term))) return key ? [[key, code]] : [];
    const entries = term.kind === 'call' ? term.named : term.kind === 'record' ? term.entries : [];
    return entries.flatMap((each) =>
      KEY.test(stringOf(each.key) ?? '') ? leaves(each.value, keyBelow(key, stringOf(each.key) ?? '')) : [],
    );
  };
  const found = scope.block.bindings
    .map(({ value }) => (value ? leaves(value, '') : []))
    .filter(({ length }) => length >= MIN_ALIKE);
  // Python cannot spell a dot in an argument's name, so such groups are joined by an underscore.
  return Promise.all(
    found.flat().map(([key, call]) => declaredBy(call, [key.replaceAll('.', '_')], argument(call, 0, 'default'))),
  );
}

/** traitlets: `port = Int(8888, config=True)` in a class is the setting `Class.port`. */
async function traits({ scope, text }: Module): Promise<(Declared | undefined)[]> {
  if (!text.includes('config=True')) return [];
  const computed = new Set(
    Array.from(text.matchAll(/@default\(['"](\w+)|def _(\w+)_default\(/g), ([, a, b]) => a ?? b),
  );
  const owners = scope.module.sites().filter((site) => is(site, 'class'));
  const members = owners.flatMap((owner) => {
    const inside = Scope.inside(owner);
    return owner.term.block.bindings.map(async ({ name, value }) => {
      const call = value && inside.code(value);
      if (!is(call, 'call') || !(await isTrue(keyword(call, 'config')))) return undefined;
      const { callee } = call.term;
      const trait = lastName(callee) === 'tag' && callee.kind === 'member' ? inside.code(callee.of) : call;
      if (!is(trait, 'call')) return undefined;
      const takesDefaultFirst = /^(C?(Int(eger)?|Float|Bool|Unicode|Bytes)|Any)$/.test(lastName(trait.term));
      const declared = await declaredBy(
        trait,
        [`${owner.binding?.name}.${name}`],
        argument(trait, takesDefaultFirst ? 0 : undefined, 'default_value'),
      );
      const unknown = { kind: 'unknown', reason: 'a method gives its default', written: name } as const;
      return computed.has(name) || (declared.default.kind === 'none' && !takesDefaultFirst)
        ? { ...declared, default: unknown }
        : declared;
    });
  });
  return Promise.all(members);
}

async function registered(module: Module): Promise<(Declared | undefined)[]> {
  const found = DECLARING.map(async ([names, position, prefix = '']) => {
    const calls = callsIn([module], names).filter((call) =>
      KEY.test(stringOf(argument(call, 0, 'name', 'key')?.term) ?? ''),
    );
    const defaults = calls.map((call) => defaultArgument(call, position));
    if (calls.length < MIN_ALIKE && lastName(calls[0]?.term) !== 'add_config_value') return [];
    if (defaults.filter(Boolean).length < calls.length / 3) return [];
    return Promise.all(
      calls.map((call, index) =>
        declaredBy(call, [prefix + stringOf(argument(call, 0, 'name', 'key')?.term)], defaults[index]),
      ),
    );
  });
  return (await Promise.all(found)).flat();
}

function defaultArgument(call: Call, position: number | undefined): Code | undefined {
  const afterType =
    /^(bool|int|str|float)$/.test(lastName(call.term.args[1])) || call.term.args[1]?.kind === 'member' ? 2 : undefined;

  return argument(call, position ?? afterType, 'default', 'default_val', 'default_value');
}

async function declaredBy(call: Call, names: string[], given: Code | undefined): Promise<Declared> {
  return {
    names,
    default: await defaultOf(given, names[0]),
    type: await typeOf(keyword(call, 'type')),
    choices: await choicesOf(keyword(call, 'choices')),
    citation: citationOf(call),
  };
}
