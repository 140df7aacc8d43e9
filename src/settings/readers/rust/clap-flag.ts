import { plainValue } from '../../../base/value.js';
import { type Default, named, type Setting } from '../../setting.js';
import type { Arguments } from './attributes.js';
import { citationOf, type Defaults, defaultOf } from './defaults.js';
import type { Place } from './items.js';
import type { Scope, Type } from './program.js';

/** One argument of clap. Its attributes and its builder have the same names. */
export interface Arg extends Place {
  given: Arguments;
  /** What a bare `long` is. */
  name: string;
  type: Type;
  isSwitch: boolean;
  doc?: string;
}

/** The flag that an argument is. It is undefined for a positional one. */
export function flagOf(arg: Arg, scope: Scope, defaults: Defaults): Setting | undefined {
  const { given, name } = arg;
  const texts = (keys: string[], bare?: string): string[] =>
    keys
      .flatMap((key) => given[key] ?? [])
      .flatMap((expression) => {
        const value = expression && defaults.of(expression, { kind: 'scalar' }, scope);
        const literals =
          value?.kind !== 'literal' ? [] : value.literal.kind === 'list' ? value.literal.items : [value.literal];
        return expression ? literals.flatMap((each) => (each.kind === 'text' ? each.text : [])) : (bare ?? []);
      });
  const flags = [
    ...texts(['long', 'alias', 'aliases', 'visible_alias', 'visible_aliases'], name).map((each) => `--${each}`),
    ...texts(['short', 'short_alias', 'visible_short_alias'], name[0]).map((each) => `-${each}`),
  ];
  if (flags.length === 0 || flags.includes('--help') || flags.includes('--version')) return undefined;
  const description = arg.doc ?? texts(['help'])[0];
  const choices = texts(['possible_values', 'value_parser']).map(plainValue);
  return {
    ...named([...flags, ...texts(['env'], name.replaceAll('-', '_').toUpperCase())]),
    ...(/^\W*deprecated\b/i.test(description ?? '') && { deprecated: flags }),
    ...(arg.isSwitch && { type: 'boolean' }),
    ...(choices.length > 0 && { choices }),
    default: defaultFor(arg, scope, defaults),
    description,
    citation: citationOf(scope, arg),
  };
}

function defaultFor({ given, name, type, isSwitch }: Arg, scope: Scope, defaults: Defaults): Default {
  const [key, [expression] = []] =
    Object.entries(given).find(([each]) => /^default_values?(_os)?(_t)?$/.test(each)) ?? [];
  if (!key) return isSwitch ? { kind: 'value', value: 'false' } : { kind: 'none' };
  return defaultOf(expression ? defaults.of(expression, type, scope) : defaults.ofType(type), name);
}
