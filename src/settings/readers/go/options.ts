import { append } from '../../../base/append.js';
import { eitherDefault, sameDefault } from '../../collected.js';
import { mergeSettings } from '../../merge.js';
import { type Default, kindOfName, named, type Setting } from '../../setting.js';
import { Commands } from './commands.js';
import { defaultOf } from './default.js';
import { statusOf } from './deprecation.js';
import { viperNames } from './libraries/viper.js';
import type { Option, Seen } from './machine/option.js';
import { isImplied, isZero, literalOf, type Value } from './machine/values.js';
import { citationOf } from './source/declaration.js';
import type { Program } from './source/program.js';
import type { FieldDefaults } from './structs/field-defaults.js';
import type { Initial } from './structs/initial.js';

type Scope = Pick<Setting, 'program' | 'command'>;

/** The settings that calls declare, with all that is said of one name put together. */
export function optionSettings(
  { options, rules, nestings }: Seen,
  program: Program,
  initial: Initial,
  fields: FieldDefaults,
): Setting[] {
  const resolved = options.map((option) => {
    const value = defaultIn(option, initial);
    return { ...option, value: (isZero(value) && option.origin && fields.fallbackAt(option.origin)) || value };
  });
  const scopeOf = scopes(resolved.filter(isFlag), new Commands(nestings, program));
  const flags = groups(resolved.filter(isFlag), mainName).flatMap((group) => flagSettings(group, scopeOf, fields));
  // A flag whose default is read from a key has that key for its first name, and says nothing of its default.
  const flagsByName = new Map(flags.filter(({ key }) => key.startsWith('-')).map((flag) => [flag.key, flag]));
  const viperKeys = resolved.filter(({ isViperKey }) => isViperKey);
  const keys = groups(viperKeys, (option) => mainName(option).toLowerCase()).map((group): Setting => {
    const setting = settingOf(group, fields);
    const readsVariable = group.some((option) => option.readsVariable);
    const { flag = '', variable = [] } = viperNames(setting.key, rules, readsVariable);
    const names = [setting.key, setting.aliases ?? [], flagsByName.has(flag) ? flag : [], variable].flat();
    const bound = names.flatMap((name) => flagsByName.get(name) ?? [])[0];
    const isSaid = setting.opaque || group.some(({ value }) => value);
    const given = isSaid ? setting.default : (bound?.default ?? { kind: 'none' });
    return { ...setting, ...named(names), default: given, ignoresCase: true };
  });
  const others = resolved.filter((option) => !option.isViperKey && !isFlag(option));
  return mergeSettings([keys, flags, groups(others, mainName).map((group) => settingOf(group, fields))]);
}

/** A default that is a field, or that is left to the field where the setting is stored, is the field's own. */
function defaultIn({ value, origin, isRead }: Option, initial: Initial): Value | undefined {
  const fields = value ? value.origin : origin;
  const held = literalOf(value) || !fields ? undefined : initial.at(fields);
  return held && !(isRead && isImplied(held)) ? held : value;
}

function groups(options: Option[], nameOf: (option: Option) => string): Option[][] {
  const byName = new Map<string, Option[]>();
  for (const option of options) append(byName, nameOf(option), option);
  return [...byName.values()];
}

function mainName({ names: [name = ''] }: Option): string {
  return name;
}

function isFlag(option: Option): boolean {
  return kindOfName(mainName(option)).endsWith('flag');
}

/** By custom, each folder of `cmd` is a program. */
function scopes(flags: Option[], commands: Commands): (flag: Option) => Scope {
  const folderOf = ({ site }: Option): string | undefined => /^cmd\/([^/]+)\//.exec(site.declaration.file.path)?.[1];
  const hasSeveral = new Set(flags.flatMap((flag) => folderOf(flag) ?? [])).size > 1;
  return (flag) => ({
    program: hasSeveral ? folderOf(flag) : undefined,
    command: commands.of(flag),
  });
}

/** A flag that many subcommands share is one setting, unless their defaults differ. */
function flagSettings(group: Option[], scopeOf: (flag: Option) => Scope, fields: FieldDefaults): Setting[] {
  const amendments = group.filter(({ amends }) => amends);
  const declared = group.filter(({ amends }) => !amends);
  const scoped = groups(declared, (flag) => JSON.stringify(scopeOf(flag))).map((some) => ({
    ...settingOf([...some, ...amendments], fields),
    ...scopeOf(some[0] as Option),
  }));
  const [first, ...others] = scoped;
  const isShared = first && others.length > 0 && others.every((each) => sameDefault(each.default, first.default));
  if (!isShared) return scoped;
  const program = others.every((each) => each.program === first.program) ? first.program : undefined;
  const sharedBy = scoped.map(({ program, command }) => ({ program, command }));
  return [{ ...settingOf([...declared, ...amendments], fields), program, sharedBy }];
}

function settingOf(group: Option[], fields: FieldDefaults): Setting {
  const first = group.find(({ value }) => value) ?? (group[0] as Option);
  const said = <Key extends keyof Option>(key: Key): Option[Key] | undefined => group.find((each) => each[key])?.[key];
  const all = (key: 'names' | 'deprecated' | 'negated'): string[] => [
    ...new Set([first, ...group].flatMap((each) => each[key] ?? [])),
  ];
  return {
    ...named(all('names')),
    default: agreedDefault(group, mainName(first), fields),
    type: said('type'),
    choices: said('choices'),
    description: said('description'),
    opaque: said('opaque'),
    ...statusOf(all('names'), said('description'), all('deprecated')),
    ...(all('negated').length > 0 && { negated: all('negated') }),
    citation: citationOf(first.site),
  };
}

function agreedDefault(group: Option[], name: string, fields: FieldDefaults): Default {
  const trace = (options: Option[]): string => [...new Set(options.map((each) => fields.traceOf(each)))].sort().join();
  const [first, ...others] = group.flatMap((each) =>
    each.value ? defaultOf(each.value, name, () => trace([each])) : [],
  );
  if (!first) return { kind: 'unknown', reason: 'no default stands where it is read', written: trace(group) };
  return others.reduce(eitherDefault, first);
}
