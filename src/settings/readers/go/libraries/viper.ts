import type { Library } from '../machine/library.js';
import { type Call, type Option, typeByName } from '../machine/option.js';
import { textOf, textsOf, UNKNOWN } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';

export const VIPER = /\/viper$/;

const RULES = /^(SetEnvPrefix|AutomaticEnv|SetEnvKeyReplacer|BindPFlags)$/;
const USES =
  /\.(SetDefault|(Must)?BindEnv|BindPFlags?|RegisterAlias|SetEnvPrefix|AutomaticEnv|SetEnvKeyReplacer|UnmarshalKey|Get\w*)\(/;

/** viper's keys, and the calls that tie them to flags and variables. */
export const viper: Library = {
  declarations: (files) =>
    declarationsMatching(
      files.filter((file) => file.uses(VIPER)),
      USES,
    ),

  call(call, run) {
    const { name, from, receiver, given, site } = call;
    if (from === 'strings' && name === 'NewReplacer') return { kind: 'list', items: given };
    if (!from || !VIPER.test(from)) return undefined;
    const [first, second, ...others] = given;
    const within = receiver?.kind === 'outside' ? receiver.within : undefined;
    const key = textOf(first) && [within ?? [], textOf(first)].flat().join('.');
    const note = (names: (string | undefined)[], more: Partial<Option> = {}): void => {
      const known = key ? names.flatMap((each) => each ?? []) : [];
      run.seen.options.push({ names: known, isViperKey: true, inputs: [first, more.value], site, ...more });
    };
    if (name === 'Sub') return key ? { kind: 'outside', from, name, within: key } : UNKNOWN;
    if (RULES.test(name)) run.seen.rules.push(call);
    else if (name === 'SetDefault') note([key], { value: second });
    else if (name === 'RegisterAlias') note([textOf(second), key]);
    else if (name === 'BindPFlag') note([key, second?.option?.names[0]]);
    else if (name.endsWith('BindEnv')) note([key, ...[second, ...others].map(textOf)], { readsVariable: !second });
    else if (/^(Get|GetStringMap\w*|UnmarshalKey)$/.test(name)) note([key], { opaque: true });
    else if (/^Get[A-Z]/.test(name) && given.length === 1) note([key], { type: typeByName(name.slice(3)) });
    // What a key is read into is for the decoders to note.
    return name.startsWith('Get') && name !== 'GetViper' ? { ...UNKNOWN, readFrom: key ? [key] : [] } : undefined;
  },
};

/** The other names that viper takes for a key, by the rules that the program gives it. */
export function viperNames(key: string, rules: Call[], readsVariable = false): { flag?: string; variable?: string } {
  const rule = (name: string): Call[] => rules.filter((each) => each.name === name);
  const prefixes = new Set(rule('SetEnvPrefix').map(({ given }) => textOf(given[0])));
  const [prefix] = prefixes;
  const pairs = rule('SetEnvKeyReplacer').flatMap(({ given }) => textsOf(given[0]));
  let variable = `${prefix ? `${prefix}_` : ''}${key}`.toUpperCase();
  for (let at = 0; at + 1 < pairs.length; at += 2) variable = variable.split(pairs[at] ?? '').join(pairs[at + 1]);
  const isRead = readsVariable || rule('AutomaticEnv').length > 0;
  const isCertain = prefixes.size <= 1 && !prefixes.has(undefined) && /^\w+$/.test(variable);
  return {
    flag: rule('BindPFlags').length > 0 ? `--${key}` : undefined,
    variable: isRead && isCertain ? variable : undefined,
  };
}
