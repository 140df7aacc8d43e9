import { flagName } from '../../../setting.js';
import type { Library } from '../machine/library.js';
import { type Call, type Option, typeByName } from '../machine/option.js';
import type { Run } from '../machine/run.js';
import { integerValue, textOf, UNKNOWN, type Value, wordValue } from '../machine/values.js';
import { declarationsMatching } from '../source/declaration.js';
import { COBRA } from './cobra.js';

const PACKAGES = /(^|\/)(p?flag|cobra|ff(\/v\d)?)$/;
const TYPE = '(?:Bool|String|Int|Uint|Float|Duration|IP|Bytes|Text|Time|Count)\\w*?';

/** The arguments of each family of functions. pflag's end in `P` where a short name follows the long one. */
const FAMILIES: [names: RegExp, parameters: string[]][] = [
  [/^Count(P?)$/, ['name', 'usage']],
  [/^CountVar(P?)$/, ['target', 'name', 'usage']],
  [/^(?:Bool)?Func(P?)$/, ['name', 'usage', 'function']],
  [/^Var(PF?|)$/, ['target', 'name', 'usage']],
  [new RegExp(`^${TYPE}Var(P?)$`), ['target', 'name', 'default', 'usage']],
  [new RegExp(`^${TYPE}(P?)$`), ['name', 'default', 'usage']],
];

/** Loggers have functions of these names too, so outside the files that import a flag package the receiver must fit. */
const DECLARES = new RegExp(
  `\\.(?:${TYPE})?Var(?:PF?)?\\(|\\.MarkDeprecated\\(|(?:[fF]lag\\w*(?:\\(\\))?|\\b\\w{0,2}fs?|[sS]et|CommandLine)\\.(?:${TYPE}|Func)\\((?!\\))`,
);
const MAY_DECLARE = new RegExp(`\\.(?:${TYPE})\\((?!\\))[^,\\n]*,[^,\\n]*,|\\.${TYPE}\\(\\n`);

/** The standard `flag`, and pflag, which cobra uses. */
export const flag: Library = {
  declarations(files, program) {
    if (!program.uses(PACKAGES)) return [];
    const users = files.filter((file) => file.uses(PACKAGES));
    return [...declarationsMatching(files, DECLARES), ...declarationsMatching(users, MAY_DECLARE)];
  },

  call(call, run) {
    const isTheirs = call.from ? PACKAGES.test(call.from) : call.receiver && run.machine.program.uses(PACKAGES);
    if (!isTheirs) return undefined;
    return call.name === 'MarkDeprecated' || call.name === 'Lookup' ? amend(call, run) : declare(call, run);
  },
};

function declare({ name: method, from, receiver, given, site }: Call, run: Run): Value | undefined {
  const [names, parameters = []] = FAMILIES.find(([each]) => each.test(method)) ?? [];
  const order = parameters.flatMap((each) => (each === 'name' && names?.exec(method)?.[1] ? [each, 'short'] : each));
  if (!names || given.length !== order.length) return undefined;
  const argument = (name: string): Value | undefined => given[order.indexOf(name)];
  const [name, short, target] = [textOf(argument('name')), textOf(argument('short')), argument('target')];
  // Without a package to go by, the call must look like a flag's in every way.
  if (!from && !(textOf(argument('usage')) !== undefined || /Var/.test(method))) return undefined;
  const held = target?.kind === 'literal' && !target.implied ? target : UNKNOWN;
  const implied = method.startsWith('Count') ? integerValue(0) : method.startsWith('Bool') ? wordValue(false) : held;
  const value = argument('default') ?? implied;
  const isCobra = run.machine.program.uses(COBRA);
  const option: Option = {
    names: name && /^\w\S*$/.test(name) ? [name, short || []].flat().map(flagName) : [],
    value,
    origin: target?.origin,
    inputs: [argument('name'), value, isCobra ? receiver : undefined],
    type: typeByName(method),
    description: textOf(argument('usage')),
    ...(receiver?.kind === 'outside' && {
      command: receiver.command,
      isInherited: receiver.name === 'PersistentFlags',
    }),
    site,
  };
  // The standard package takes one dash as well as two, and its help shows one.
  const isStandard = from ? from === 'flag' : site.declaration.file.uses(/^flag$/);
  if (option.names.length > 0) option.names.push(...(isStandard ? [`-${name}`] : []), ...(value.readFrom ?? []));
  run.seen.options.push(option);
  return { ...UNKNOWN, option };
}

function amend({ name: method, from, given: [written], site }: Call, run: Run): Value | undefined {
  const name = textOf(written);
  const names = name ? [flagName(name)] : [];
  const option: Option = { names, amends: true, inputs: [written], site };
  if (method === 'Lookup') return from ? { kind: 'outside', from, name: method, option } : undefined;
  run.seen.options.push({ ...option, deprecated: names });
  return UNKNOWN;
}
