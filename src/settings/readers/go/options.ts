import { append } from '../../../base/append.js';
import { sameDefault } from '../../collected.js';
import { mergeSettings } from '../../merge.js';
import { type Default, kindOfName, named, type Setting } from '../../setting.js';
import { defaultOf } from './default.js';
import { viperNames } from './libraries/viper.js';
import { literalOf, type Value } from './machine/values.js';
import type { Option, Seen } from './option.js';
import type { Initial } from './structs/initial.js';
import { citationOf } from './unit.js';

const DEPRECATED = /^\W*deprecated\b|[[(]deprecated[\])]/i;
const IGNORED = /\b(has no effect|no longer (has any effect|used)|no-?op\b|(is|will be) ignored\W*$)/i;

/** The settings that calls declare, with all that is said of one name put together. */
export function optionSettings({ options, rules }: Seen, initial: Initial): Setting[] {
  const byName = new Map<string, Option[]>();
  for (const option of options) append(byName, `${option.isKey} ${mainName(option)}`, option);
  const hasPrograms = new Set(options.flatMap((option) => programOf(option) ?? [])).size > 1;
  const scopeOf = (option: Option): Pick<Setting, 'program' | 'command'> => ({
    program: hasPrograms && isFlag(option) ? programOf(option) : undefined,
    command: option.command,
  });
  const defaultIn = ({ value, origin }: Option): Value | undefined => {
    const fields = value ? value.origin : origin;
    return literalOf(value) || !fields ? value : (initial.at(fields) ?? value);
  };
  const settings = [...byName.values()].flatMap((group) => {
    const declared = group.filter(({ amends }) => !amends);
    const byScope = new Map<string, Option[]>();
    for (const option of declared) append(byScope, JSON.stringify(scopeOf(option)), option);
    const amendments = group.filter(({ amends }) => amends);
    const one = (some: Option[]): Setting => settingOf([...some, ...amendments], some.map(defaultIn));
    const scoped = [...byScope.values()].map((some) => ({ ...one(some), ...scopeOf(some[0] as Option) }));
    // A flag that many subcommands share is one setting, unless their defaults differ.
    const isShared =
      scoped.length > 1 && scoped.every((each) => sameDefault(each.default, (scoped[0] as Setting).default));
    return isShared ? [one(declared)] : scoped;
  });
  const flags = settings.filter(({ key, ignoresCase }) => !ignoresCase && key.startsWith('-'));
  const flagNames = new Set(flags.map(({ key }) => key));
  const keys = settings
    .filter(({ ignoresCase }) => ignoresCase)
    .map((setting) => {
      const group = byName.get(`true ${setting.key.toLowerCase()}`) ?? [];
      const { flag = '', variable } = viperNames(
        setting.key,
        rules,
        group.some(({ readsVariable }) => readsVariable),
      );
      const more = [flagNames.has(flag) ? flag : [], variable ?? []].flat();
      return { ...setting, ...named([setting.key, ...(setting.aliases ?? []), ...more]) };
    });
  const variables = settings.filter(({ key, ignoresCase }) => !ignoresCase && !key.startsWith('-'));
  return mergeSettings([keys, flags, variables]);
}

function mainName({ names: [name = ''], isKey }: Option): string {
  return isKey ? name.toLowerCase() : name;
}

function isFlag({ names: [name = ''] }: Option): boolean {
  return kindOfName(name).endsWith('flag');
}

/** By custom, each folder of `cmd` is a program. */
function programOf({ site }: Option): string | undefined {
  return /^cmd\/([^/]+)\//.exec(site.unit.file.path)?.[1];
}

function settingOf(options: Option[], values: (Value | undefined)[]): Setting {
  const first = options.find(({ value }) => value) ?? (options[0] as Option);
  const said = <Key extends keyof Option>(key: Key): Option[Key] | undefined =>
    options.find((each) => each[key])?.[key];
  const all = (key: 'names' | 'deprecated' | 'negated'): string[] => [
    ...new Set([first, ...options].flatMap((each) => each[key] ?? [])),
  ];
  const description = said('description');
  const isDeprecated = DEPRECATED.test(description ?? '');
  const deprecated = isDeprecated ? all('names') : all('deprecated');
  return {
    ...named(all('names')),
    default: agreedDefault(values, first),
    type: said('type'),
    choices: said('choices'),
    description,
    ...(deprecated.length > 0 && { deprecated }),
    ...(deprecated.length > 0 && IGNORED.test(description ?? '') && { retired: 'ignored' }),
    ...(all('negated').length > 0 && { negated: all('negated') }),
    ...(first.isKey && { ignoresCase: true }),
    citation: citationOf(first.site),
  };
}

function agreedDefault(values: (Value | undefined)[], option: Option): Default {
  const [first, ...others] = values.flatMap((value) => (value ? defaultOf(value, option.names[0] ?? '') : []));
  if (!first)
    return option.isKey ? { kind: 'none' } : { kind: 'unknown', reason: 'no default stands where it is read' };
  if (others.every((other) => sameDefault(first, other))) return first;
  return { kind: 'unknown', reason: 'it is declared more than once, with different defaults' };
}
