import { funcOf } from '../../../code/evaluator/functions.js';
import type { Run } from '../../../code/run.js';
import type { Field } from '../../../code/terms.js';
import { lastName } from '../../../code/terms.js';
import { type FunctionValue, propertyOf, textOf, truthOf, type Value, wordValue } from '../../../code/values.js';
import { choicesOf, declare } from '../../shapes/call.js';
import { nameOf, variableFor } from '../../shapes/facts.js';
import { type Library, type Option, optionsOf, type Row } from '../../shapes/library.js';
import { commandsIn, settingsOf } from '../../shapes/options.js';

const KEYS = { default: 'default', help: 'help', type: 'type', choices: 'choices', deprecated: 'deprecated' } as const;

function longName({ names }: Option): string {
  return names.find((name) => name.startsWith('--'))?.slice(2) ?? '';
}

/** argparse, and optparse and ConfigArgParse, which take the same arguments. */
export const argparse: Library = {
  name: 'argparse',
  signs: /\b(add_argument|add_option|addoption|make_option|set_defaults|add_parser)\(/,
  rows: [
    {
      declares: 'flag',
      call: /^(add_argument|add_option|addoption|make_option)$/,
      takes: ['flags...'],
      keys: { ...KEYS, env_var: 'variable' },
      finish: withAction,
    },
    { declares: 'command', call: /^add_parser$/, takes: ['name'], keys: { name: 'name' } },
    { declares: 'group', call: /^set_defaults$/ },
  ],
  settings(options, context) {
    const commandOf = commandsIn(context.options);
    const idOf = (option: Option, dest: string): string =>
      `${option.site.declaration.file.path} ${commandOf(option)} ${dest}`;
    const overrides = new Map<string, [place: number, value: Value]>();
    for (const [place, option] of options.entries()) {
      for (const [dest, value] of (option.row?.declares === 'group' && option.said) || [])
        overrides.set(idOf(option, dest), [place, value]);
    }
    const flags = options.map((option, place): Option => {
      const [at = 0, value] =
        overrides.get(idOf(option, textOf(option.said?.get('dest')) ?? longName(option).replaceAll('-', '_'))) ?? [];
      // Django runs each of these files as a subcommand.
      const managed = /management\/commands\/([^/]+)\.py$/.exec(option.site.declaration.file.path)?.[1];
      const command = managed ? { name: [managed, commandOf(option) ?? []].flat().join(' ') } : option.command;
      // Of `set_defaults` and a flag's own default, the later holds.
      return {
        ...option,
        command,
        value: value && (at > place || !option.said?.has('default')) ? value : option.value,
      };
    });
    return settingsOf(flags, context);
  },
};

function withAction(option: Option): void {
  const action = nameOf(option.said?.get('action'));
  if (/^(help|version)$/.test(action)) option.names = [];
  if (/^(store_(true|false)|BooleanOptionalAction)$/.test(action)) option.type = 'boolean';
  if (action === 'store_true') option.value ??= wordValue(false);
  if (action === 'store_false') option.negated = option.names;
  if (/^(append|extend)/.test(action) && option.value) option.keepsDefault = true;
  if (action === 'BooleanOptionalAction' && longName(option)) {
    option.negated = [`--no-${longName(option)}`];
    option.names.push(...option.negated);
  }
  if (nameOf(option.value) === 'SUPPRESS') option.value = undefined;
  option.required = truthOf(option.said?.get('required'));
}

/** A function of such a name is the program itself, and no subcommand. */
const PROGRAM = /^_?(main|cli|app|run_cli|entry_?point)$/;
const MAX_DEPTH = 8;

const OPTION: Row = {
  declares: 'flag',
  call: /^option$/,
  takes: ['flags...'],
  keys: { ...KEYS, envvar: 'variable' },
  finish(option) {
    const type = option.said?.get('type');
    if (type?.call?.name === 'Choice') option.choices = choicesOf(type.call.given[0] ?? type.call.named.get('choices'));
    if (truthOf(option.said?.get('is_flag'))) option.type = 'boolean';
    if (option.negated || truthOf(option.said?.get('is_flag'))) option.value ??= wordValue(false);
    // Of several flags that each give one value, `default` marks the one that is taken.
    if (option.said?.has('flag_value')) option.value = undefined;
  },
};

/** click, and Typer, which builds its options from a function's parameters. */
export const click: Library = {
  name: 'click',
  signs: /\boption\(|\bOption\(|: \w+Option\b/,
  mention: /click|typer/,
  rows: [OPTION],
  marked(marked, marks, scope, run) {
    if (!('kind' in marked)) return;
    const parameters = scope.declaration.file.mentions('typer') ? (marked.func?.parameters ?? []) : [];
    const options = [
      ...marks.flatMap(optionsOf),
      ...parameters.flatMap((each) => typerOption(each, marked, run) ?? []),
    ];
    if (!options.some(({ library }) => library === click)) return;
    const { words, prefix } = commandOf(marked, run, 0);
    for (const option of options) {
      option.command = { name: words.join(' ') };
      if (prefix && !option.variables) option.variables = [variableFor(prefix, longName(option))];
    }
  },
};

/** `x: int = Option(5)`, or `x: Annotated[int, Option()] = 5`. */
function typerOption({ name, value, type }: Field, { scope }: FunctionValue, run: Run): Option | undefined {
  const [assigned, annotation] = [value, type].map((term) => term && run.evaluator.valueOf(term, scope));
  const parts = annotation?.kind === 'unknown' ? (annotation.madeOf ?? []) : [];
  const call = [assigned, ...parts].find((each) => each?.call?.name === 'Option')?.call;
  if (!call) return undefined;
  const [stated, ...flags] = call === assigned?.call ? call.given : [assigned, ...call.given];
  const option = declare({ ...call, given: flags as Value[] }, OPTION, click, run);
  if (option.names.length === 0) option.names.push(`--${name.replaceAll('_', '-')}`);
  option.value ??= stated;
  return option;
}

/** The subcommand that a decorated function is, with the groups above it. With `prefix`, each flag has a variable too. */
function commandOf(marked: FunctionValue, run: Run, depth: number): { words: string[]; prefix?: string } {
  const mark = funcOf(marked)?.marks?.find((each) => /^(command|group)$/.test(lastName(each)));
  if (!mark || depth > MAX_DEPTH) return { words: [] };
  const call = run.evaluator.valueOf(
    mark.kind === 'call' ? mark : { ...mark, kind: 'call', callee: mark, given: [] },
    marked.scope,
  ).call;
  const group = call?.receiver?.kind === 'function' ? call.receiver : undefined;
  const outer = group ? commandOf(group, run, depth + 1) : { words: [] };
  const isProgram = !group && (PROGRAM.test(marked.name) || lastName(mark) === 'group');
  const word = isProgram
    ? undefined
    : (textOf(call?.named.get('name') ?? call?.given[0]) ?? marked.name.replaceAll('_', '-'));
  const inherited = outer.prefix && word && variableFor(outer.prefix, word);
  const prefix = textOf(propertyOf(call?.named.get('context_settings'), 'auto_envvar_prefix')) ?? inherited;
  return { words: word ? [...outer.words, word] : outer.words, prefix };
}
