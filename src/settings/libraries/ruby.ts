import { ruby } from '../../code/languages/ruby.js';
import { respelt } from '../../code/names.js';
import { NIL, textOf, textsOf } from '../../code/values.js';
import { keyedCalls } from '../habits/calls.js';
import { habit, UNTRACED } from '../habits/habit.js';
import { apply } from '../shapes/call.js';
import type { CodeReader, Library, Option, Row } from '../shapes/library.js';
import { defaultObjects } from './tables.js';

const variable = { declares: 'variable', reads: NIL, takes: ['name', 'default'] } satisfies Row;

const environment: Library = {
  name: 'environment',
  signs: /\bENV(\[|\.(fetch|key\?))/,
  rows: [{ ...variable, path: /^ENV(\[\]|\.(fetch|key\?))$/ }],
  // `fetch` may take its default from a block.
  call({ path, given }, run) {
    const [, block] = given;
    if (path === 'ENV.fetch' && block?.kind === 'function') given[1] = run.evaluator.apply(block, []);
    return undefined;
  },
};

const optionParser: Library = {
  name: 'optparse',
  signs: /\.on(_tail|_head)?[ (]\s*["']-/,
  isOpen: true,
  rows: [
    {
      declares: 'flag',
      call: /^on(_tail|_head)?$/,
      accepts: ({ given }) => textOf(given[0])?.startsWith('-') ?? false,
      finish(option) {
        const given = option.call?.given ?? [];
        const usages = given.flatMap(textsOf).filter((text) => text.startsWith('-'));
        const negated = usages.flatMap((usage) =>
          usage.includes('[no-]') ? usage.replace('[no-]', 'no-').split(/[ =]/, 1) : [],
        );
        const names = usages.flatMap((usage) => /^--[\w-]+|^-\w/.exec(usage.replace('[no-]', ''))?.[0] ?? []);
        Object.assign(option, { names: [...names, ...negated], negated });
        apply(
          option,
          'help',
          given.filter((each) => /^\w/.test(textOf(each) ?? '')),
        );
      },
    },
  ],
};

/** These spell `:log_level` as `--log-level`. */
function withDashes(option: Option): void {
  option.names = option.names.map((name) => (name.startsWith('--') ? `--${respelt(name, '-')}` : name));
}

const keys = {
  default: 'default',
  aliases: 'flags',
  desc: 'help',
  enum: 'choices',
  type: 'type',
} satisfies Row['keys'];

const thor: Library = {
  name: 'thor',
  signs: /\b((method_|class_)?option|opt)[ (]/,
  mention: /\bThor\b|Optimist|Trollop/,
  rows: [
    { declares: 'flag', call: /^(method_|class_)?option$/, takes: ['name'], keys, finish: withDashes },
    { declares: 'flag', call: /^opt$/, takes: ['name', 'help'], keys, finish: withDashes },
  ],
};

/** The public methods of a class that a config file is run in, which by custom is named `DSL`. */
const dslMethods = habit('ruby-dsl', (passages) =>
  passages.classes(/\bclass \w*DSL\b/).flatMap(({ named, fields, scope }) => {
    const { text } = scope.declaration;
    if (!named?.name.endsWith('DSL') || !/\boptions\[|\bconfig\b/.test(text)) return [];
    const end = named.start + (/^\s*private\s*$/m.exec(text.slice(named.start, named.end))?.index ?? named.end);
    return fields
      .filter(({ start }) => start < end && /^def (?!initialize\b)[a-z]\w*!?[\s(]/.test(text.slice(start, end)))
      .map((field) => ({ names: [field.name], site: scope.site(field), default: UNTRACED }));
  }),
);

export const rubyReader: CodeReader = {
  language: ruby,
  libraries: [defaultObjects, keyedCalls, dslMethods, thor, optionParser, environment],
};
