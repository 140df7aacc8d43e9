import type { File } from '../../../code/declaration.js';
import { modulesOf, usualName } from '../../../code/languages/go/packages.js';
import { OTHER_TYPE } from '../../../code/types.js';
import {
  type Call,
  integerValue,
  isImplied,
  itemsOf,
  NIL,
  textOf,
  UNKNOWN,
  unknownFrom,
  wordValue,
  zeroOf,
} from '../../../code/values.js';
import { choicesOf } from '../../shapes/call.js';
import { typeNamed } from '../../shapes/facts.js';
import { type Command, type Library, type Option, optionsOf, type Role, type Row } from '../../shapes/library.js';

const TYPE = '(?:Bool|String|Int|Uint|Float|Duration|IP|Bytes|Text|Time|Count)\\w*?';
/** Loggers have functions of these names too, so outside the files that import a flag package the receiver must fit. */
const DECLARES = new RegExp(
  `\\.(?:${TYPE})?Var(?:PF?)?\\(|\\.MarkDeprecated\\(|(?:[fF]lag\\w*(?:\\(\\))?|\\b\\w{0,2}fs?|[sS]et|CommandLine)\\.(?:${TYPE}|Func)\\((?!\\))`,
);
const IMPORTS_FLAGS = /[/"](p?flag|cobra|ff(\/v\d)?)"/;

/** A function of the standard package, and pflag's twin, which ends in `P` and takes a short name after the long one. */
function family(name: string, takes: Role[]): Row[] {
  const withShort = takes.flatMap((role): Role[] => (role === 'name' ? [role, role] : [role]));
  return [takes, withShort].map((roles) => ({
    declares: 'flag',
    call: new RegExp(`^${name}${roles === takes ? '(?<![a-z]P)' : 'PF?'}$`),
    takes: roles,
    type: 'name',
    // Without a package to go by, the call must look like a flag's in every way.
    accepts: ({ from, name: method, given }) =>
      given.length === roles.length &&
      (Boolean(from) || method.includes('Var') || textOf(given[roles.indexOf('help')]) !== undefined),
    finish,
  }));
}

function finish(option: Option): void {
  const { name = '', from, receiver, given = [] } = option.call ?? {};
  const [target = UNKNOWN] = name.startsWith('Var') ? given : [];
  const held = target.kind === 'literal' && !isImplied(target) ? target : unknownFrom(target);
  option.value ??= name.startsWith('Count') ? integerValue(0) : name.startsWith('Bool') ? wordValue(false) : held;
  option.isInherited = receiver?.call?.name === 'PersistentFlags';
  // The standard package takes one dash as well as two, and its help shows one.
  const isStandard = from ? from === 'flag' : option.call?.site.declaration.file.text.includes('"flag"');
  if (isStandard && option.names[0]?.startsWith('--')) option.names.push(option.names[0].slice(1));
}

/** The standard `flag`, and pflag, which cobra uses. */
export const flag: Library = {
  name: 'go',
  from: /(^|\/)(p?flag|cobra|ff(\/v\d)?)$/,
  mention: IMPORTS_FLAGS,
  guesses: 'program',
  signs: new RegExp(
    `${DECLARES.source}|\\.${TYPE}\\((?:(?!\\))[^,\\n]*,[^,\\n]*,|\\n)|if \\*\\w+ == (?:0|"") \\{\\s*\\*`,
  ),
  picks: ({ file, text }) => DECLARES.test(text) || IMPORTS_FLAGS.test(file.text),
  rows: [
    ...family('Count', ['name', 'help']),
    ...family('CountVar', ['target', 'name', 'help']),
    ...family('(Bool)?Func', ['name', 'help', '_']),
    ...family('Var', ['target', 'name', 'help']),
    ...family(`${TYPE}Var`, ['target', 'name', 'default', 'help']),
    ...family(TYPE, ['name', 'default', 'help']),
    { declares: 'flag', call: /^MarkDeprecated$/, takes: ['name', 'deprecated'], facts: { amends: true } },
    {
      declares: 'flag',
      call: /^Lookup$/,
      takes: ['name'],
      facts: { amends: true },
      accepts: ({ from }) => Boolean(from),
    },
  ],
};

/** The command at the top has the name of the folder of a `main` or of the module or, by custom, is called the root. */
function isProgram({ name = '', site }: Command, hasChildren: boolean): boolean {
  if (!site) return false;
  const { names, file } = site.declaration;
  const isMain = ({ folder, text }: File): boolean =>
    folder.includes(name) && usualName(folder) === name && /^package main$/m.test(text);
  const isModule = modulesOf(file.program).some(([module]) => usualName(module) === name);
  return (
    isModule || file.program.files.some(isMain) || (hasChildren && names.some((each) => /root|^main$/i.test(each)))
  );
}

/** Which command a set of flags belongs to, and which commands stand below which. The flags themselves are pflag's. */
export const cobra: Library = {
  name: 'go',
  from: /\/cobra$/,
  mention: /\/cobra"/,
  guesses: 'program',
  signs: /\.AddCommand\(/,
  rows: [
    { declares: 'command', call: /^Command$/, keys: { Use: 'name' }, accepts: ({ term }) => term.kind === 'record' },
    { declares: 'group', call: /^AddCommand$/, takes: ['holds...'] },
  ],
  isProgram,
};

const CLI = /\/(urfave|codegangsta|minio)\/cli(\.v\d|\/v\d)?$/;

/** urfave/cli, whose flags are structs: `&cli.IntFlag{Name: "port", Value: 80}`. */
export const cli: Library = {
  name: 'go',
  from: CLI,
  mention: /\/cli(\.v\d|\/v\d)?"/,
  signs: /\w\.(\w+Flag|Command)\{/,
  rows: [
    {
      declares: 'flag',
      call: /\wFlag$/,
      keys: {
        Name: 'name',
        Aliases: 'name',
        EnvVar: 'variable',
        EnvVars: 'variable',
        Sources: 'variable',
        Value: 'default',
        Usage: 'help',
        Destination: 'target',
      },
      type: 'name',
      finish(option) {
        const { type, call } = option;
        const name = call?.name ?? '';
        if (name.startsWith('BoolWithInverse')) negate(option);
        const zero =
          !type || type === 'table' || option.said?.has('DefaultText')
            ? UNKNOWN
            : zeroOf(type === 'list' ? { kind: type, of: OTHER_TYPE } : { kind: type });
        option.value ??= name === 'BoolTFlag' ? wordValue(true) : zero;
      },
    },
    {
      declares: 'command',
      call: /^Command$/,
      keys: { Name: 'name', Flags: 'holds', Commands: 'holds', Subcommands: 'holds' },
      finish({ command, said }) {
        // Only the program itself has a version, and its name is no part of a subcommand's.
        if (command && said?.has('Version')) command.name = undefined;
        for (const each of itemsOf(said?.get('Flags'))?.flatMap(optionsOf) ?? [])
          each.isInherited ??= !said?.has('Action') || said.has('Commands');
      },
    },
  ],
  // Version 3 names variables in calls, which may be nested: `cli.NewValueSourceChain(cli.EnvVar("A"), …)`.
  call: ({ from = '', name, given }) =>
    /^(EnvVars?|NewValueSourceChain|New\w+Slice)$/.test(name) && CLI.test(from)
      ? { kind: 'list', items: given.flatMap((each) => itemsOf(each) ?? each) }
      : undefined,
  isProgram,
};

function negate(option: Option): void {
  option.negated = option.names.slice(0, 1).map((main) => main.replace('--', '--no-'));
  option.names.push(...option.negated);
}

const takesTwo = ({ given }: Call): boolean => given.length === 2;

/** Chains such as `app.Flag("port", "help").Default("80").Int()`. */
export const kingpin: Library = {
  name: 'go',
  from: /\/(kingpin|fisk)(\.v\d|\/v\d)?$/,
  mention: /\/(kingpin|fisk)(\.v\d|\/v\d)?"/,
  guesses: 'program',
  signs: /\.\s*Flag\((?!\))/,
  isOpen: true,
  rows: [
    { declares: 'command', call: /^Command$/, takes: ['name'], accepts: takesTwo },
    {
      declares: 'flag',
      call: /^Flag$/,
      takes: ['name', 'help'],
      chain: { Default: 'default', Short: 'name', Envar: 'variable', OverrideDefaultFromEnvar: 'variable' },
      accepts: takesTwo,
      // Any call but these says what type the flag has, and ends the chain.
      step(option, { name, given }) {
        if (
          /^(Hidden|Required|PlaceHolder|Help|Hint\w+|(Pre)?Action|NoEnvar|IsSetByUser)$/.test(name) ||
          option.said?.has('type')
        )
          return;
        option.said?.set('type', UNKNOWN);
        option.type = typeNamed(name);
        if (name.endsWith('Var')) option.origin = given[0]?.origin;
        if (name.startsWith('Enum'))
          option.choices = choicesOf({ kind: 'list', items: given.slice(Number(name.endsWith('Var'))) });
        if (option.type === 'boolean') negate(option);
        option.value ??= option.type === 'boolean' ? { ...wordValue(false), site: option.site } : NIL;
      },
    },
  ],
};

/**
 * A program may hand its flags to an outside package, which then declares more. Where the package is named like a group
 * of the program's own flags, as `…/web/flags` is for `--web.port`, a flag of that group may have moved there.
 */
export const handover: Library = {
  name: 'go',
  signs: /\.(Add|Register|Init)Flags\(/,
  rows: [
    {
      declares: 'group',
      call: /^(Add|Register|Init)Flags$/,
      accepts: ({ from, given }) => Boolean(from) && given.length > 0,
    },
  ],
};

export function openGroups(options: Option[]): Option[] {
  const groups = new Set(options.flatMap(({ names: [name = ''] }) => /^--(\w+)\./.exec(name)?.[1] ?? []));
  return options.flatMap(({ library, call, site }) => {
    const words = library === handover ? (call?.from?.split('/').slice(3) ?? []) : [];
    return words
      .filter((word) => groups.has(word))
      .map((word) => ({ names: [`--${word}`], inputs: [], site, opaque: true }));
  });
}
