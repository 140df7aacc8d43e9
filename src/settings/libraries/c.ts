import { MIB } from '../../base/limits.js';
import { c } from '../../code/languages/c/c.js';
import { withoutDebugging } from '../../code/languages/c/split.js';
import { lastName } from '../../code/terms.js';
import { NIL, textOf, type Value } from '../../code/values.js';
import { programsByMain } from '../habits/habit.js';
import { parsers } from '../habits/parsers.js';
import { keyedRows } from '../habits/tables.js';
import type { CodeReader, Library, Option } from '../shapes/library.js';

const environment: Library = {
  name: 'environment',
  signs: /getenv\(|qEnvironmentVariable\(/,
  rows: [
    {
      declares: 'variable',
      call: /^((secure_|g_|q)?getenv|qEnvironmentVariable)$/,
      takes: ['name', 'default'],
      reads: NIL,
    },
  ],
};

/** The name of the flag is written as code, and is no string. */
function namedAt(place: number): (option: Option) => void {
  return (option) => {
    const { term } = option.call ?? {};
    const name = term?.kind === 'call' ? lastName(term.given[place]) : '';
    option.names = name ? [`--${name}`] : [];
  };
}

const gflags: Library = {
  name: 'gflags',
  signs: /\b(DEFINE_(bool|u?int\d\d|double|string)|ABSL_FLAG)\(/,
  rows: [
    {
      declares: 'flag',
      call: /^DEFINE_(bool|u?int\d\d|double|string)$/,
      takes: ['_', 'default', 'help'],
      type: 'name',
      finish: namedAt(0),
    },
    { declares: 'flag', call: /^ABSL_FLAG$/, takes: ['_', '_', 'default', 'help'], finish: namedAt(1) },
  ],
};

/** CLI11, whose default is what the variable holds, and argparse. */
const cli11: Library = {
  name: 'cli11',
  signs: /\badd_(option|flag|argument)\(/,
  mention: /CLI::|CLI11|argparse/,
  rows: [
    {
      declares: 'flag',
      call: /^add_(option|flag)$/,
      takes: ['flags', 'default', 'help'],
      chain: { default_val: 'default', envname: 'variable' },
      finish(option) {
        // With two arguments, the second may be the help.
        if (
          option.call?.given.length === 2 &&
          option.value === option.call.given[1] &&
          /\s/.test(textOf(option.value) ?? '')
        )
          option.value = undefined;
      },
    },
    {
      declares: 'flag',
      call: /^add_argument$/,
      takes: ['flags...'],
      chain: { default_value: 'default', help: 'help' },
    },
  ],
};

function defaultIn({ call }: Value): Value | undefined {
  return call?.name === 'default_value' ? call.given[0] : call?.receiver && defaultIn(call.receiver);
}

/** Boost's program_options and cxxopts: `add_options()("port,p", value<int>()->default_value(80), "…")(…)`. */
const programOptions: Library = {
  name: 'program-options',
  signs: /\badd_options\(/,
  rows: [
    {
      declares: 'flag',
      call: /^add_options$/,
      takes: ['name'],
      accepts: ({ term }) => term.kind === 'call' && term.callee.kind === 'call',
      finish(option) {
        const [, ...others] = option.call?.given ?? [];
        option.value = others.map(defaultIn).find(Boolean);
        option.description = others.map(textOf).find(Boolean);
        option.site = option.inputs[0]?.site ?? option.site;
      },
    },
  ],
};

export const cReader: CodeReader = {
  language: c,
  shipped: (texts) => texts.map(([path, text]) => [path, withoutDebugging(text)]),
  programs: programsByMain,
  libraries: [gflags, cli11, programOptions, keyedRows, parsers, environment],
  // A larger file is mostly a library that was joined into one, or a table that a program wrote.
  maxWrittenChars: MIB,
};
