import { joinHostPort, tuple } from '../../../code/languages/go/go.js';
import { textOf, wordValue, zeroOf } from '../../../code/values.js';
import { named, namesOf, type Setting } from '../../setting.js';
import { typeNamed } from '../../shapes/facts.js';
import { type Library, type Option, optionsOf, type Row } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';

const EMPTY = zeroOf({ kind: 'string' });
const MISSING = tuple(EMPTY, wordValue(false));

/** Variables that are read one by one: from the standard library, or from a package `env` that takes a default too. */
export const environment: Library = {
  name: 'go',
  signs: /\.(Getenv|LookupEnv)\(|\benv\.Get\w*\(/,
  isOpen: true,
  rows: [
    { declares: 'variable', call: /^Getenv$/, path: /^os\./, takes: ['name'], reads: EMPTY },
    { declares: 'variable', call: /^(Getenv|LookupEnv)$/, path: /^(os|syscall)\./, takes: ['name'], reads: MISSING },
    { declares: 'variable', call: /^Get(String|Env)?$/, path: /\/env\.\w+$/, takes: ['name', 'default'], reads: EMPTY },
    {
      declares: 'variable',
      call: /^Get[A-Z]/,
      path: /\/env\.\w+$/,
      takes: ['name', 'default'],
      type: 'name',
      accepts: ({ given }) => given.length === 2,
    },
  ],
  // An address is taken apart to fill in what it lacks, so its default is what the parts are joined to again.
  call({ path, given, site }, { findings: [read, other] }) {
    const isJoined = path === 'net.JoinHostPort' && !other && site.declaration.text.includes('net.SplitHostPort(');
    const address = isJoined ? joinHostPort(given) : undefined;
    if (address && read?.isRead) read.value ??= { ...address, site };
    return undefined;
  },
};

/** `s.Port, err = r.Uint16Ptr("PORT", reader.RetroKeys("OLD_PORT"))`, whose default is that of the field. */
export const gosettings: Library = {
  name: 'go',
  from: /\/gosettings\/reader$/,
  mention: /\/gosettings\/reader"/,
  signs: /\.\w+\("[A-Z]/,
  isOpen: true,
  rows: [
    {
      declares: 'variable',
      call: /^(Get|String|CSV|Bool|U?[iI]nt|Float|Duration|Netip)/,
      takes: ['name', 'variable...'],
      type: 'name',
    },
  ],
  call: ({ path, given }) =>
    path?.endsWith('/gosettings/reader.RetroKeys') ? { kind: 'list', items: given } : undefined,
  store(_target, _owner, { origin }, value) {
    for (const option of optionsOf(value)) if (option.library === gosettings) option.origin ??= origin;
  },
};

/** Chains such as `file.Section("server").Key("port").MustInt(80)`. */
export const ini: Library = {
  name: 'go',
  from: /\/ini(\.v\d)?$/,
  mention: /\/ini(\.v\d)?"/,
  guesses: 'program',
  signs: /\.(Key|MapTo)\((?!\))/,
  isOpen: true,
  rows: [
    {
      declares: 'table',
      call: /^Section$/,
      takes: ['name'],
      // The keys are then made from the fields of a struct, by a rule that the program chooses.
      step(option, { name }) {
        if (name === 'MapTo') option.opaque = true;
      },
    },
    {
      declares: 'key',
      call: /^Key$/,
      takes: ['name'],
      accepts: ({ given }) => given.length === 1,
      needsTable: true,
      step(option, { name, given: [value] }) {
        if (!/^(Must[A-Z]|In$)/.test(name)) return;
        Object.assign(option, { value, type: typeNamed(name) });
        option.inputs.push(value);
      },
    },
  ],
};

const key = { declares: 'key', takes: ['name'], facts: { ignoresCase: true } } satisfies Row;
const bind = (names: (option: Option) => (string | undefined)[]) => (option: Option) => {
  if (option.names.length > 0) option.names = names(option).flatMap((name) => name ?? []);
};

/** viper's keys, and the calls that tie them to flags and variables. */
export const viper: Library = {
  name: 'go',
  from: /\/viper$/,
  mention: /\/viper"/,
  signs:
    /\.(SetDefault|(Must)?BindEnv|BindPFlags?|RegisterAlias|SetEnvPrefix|AutomaticEnv|SetEnvKeyReplacer|UnmarshalKey|Get\w*)\(/,
  isOpen: true,
  rows: [
    { declares: 'table', call: /^Sub$/, takes: ['name'] },
    { declares: 'group', call: /^(SetEnvPrefix|AutomaticEnv|SetEnvKeyReplacer|BindPFlags)$/, takes: ['default'] },
    { ...key, call: /^SetDefault$/, takes: ['name', 'default'] },
    { ...key, call: /^RegisterAlias$/, finish: bind(({ names, call }) => [textOf(call?.given[1]), ...names]) },
    {
      ...key,
      call: /^BindPFlag$/,
      finish: bind(({ names, call }) => [...names, optionsOf(call?.given[1])[0]?.names[0]]),
    },
    { ...key, call: /BindEnv$/, takes: ['name', 'variable...'] },
    { ...key, call: /^(Get|GetStringMap\w*|UnmarshalKey)$/, facts: { ignoresCase: true, opaque: true } },
    { ...key, call: /^Get(?!Viper)[A-Z]/, type: 'name', accepts: ({ given }) => given.length === 1 },
  ],
  settings(options, context) {
    const rules = (name: string): Option[] => options.filter(({ call }) => call?.name === name);
    const prefixes = new Set(rules('SetEnvPrefix').map(({ value }) => textOf(value)));
    const pairs = rules('SetEnvKeyReplacer').flatMap(({ value }) => value?.call?.given.map(textOf) ?? []);
    const [isAutomatic, bindsFlags] = ['AutomaticEnv', 'BindPFlags'].map((name) => rules(name).length > 0);
    const keysWith = (test: (option: Option) => unknown): Set<string | undefined> =>
      new Set(options.filter(test).map(({ names }) => names[0]?.toLowerCase()));
    const [bound, stated] = [
      keysWith(({ call, variables }) => call?.name.endsWith('BindEnv') && !variables),
      keysWith(({ value, opaque }) => value || opaque),
    ];
    const flags = settingsOf(
      context.options.filter(({ row }) => row?.declares === 'flag'),
      context,
    );
    // A flag whose default is read from a key has that key for its first name, and says nothing of its default.
    const byName = new Map(flags.map((each) => [each.key, each]));
    return settingsOf(options, context).map((setting): Setting => {
      let variable = [...prefixes, setting.key].filter(Boolean).join('_').toUpperCase();
      for (let at = 0; at + 1 < pairs.length; at += 2) variable = variable.split(pairs[at] ?? '\0').join(pairs[at + 1]);
      const isRead =
        (isAutomatic || bound.has(setting.key.toLowerCase())) &&
        prefixes.size <= 1 &&
        !prefixes.has(undefined) &&
        /^\w+$/.test(variable);
      const names = [
        ...namesOf(setting),
        ...(bindsFlags && byName.has(`--${setting.key}`) ? [`--${setting.key}`] : []),
        ...(isRead ? [variable] : []),
      ];
      const ofFlag = names.flatMap((name) => (name.startsWith('-') && byName.get(name)) || [])[0]?.default ?? {
        kind: 'none',
      };
      return { ...setting, ...named(names), default: stated.has(setting.key.toLowerCase()) ? setting.default : ofFlag };
    });
  },
};
