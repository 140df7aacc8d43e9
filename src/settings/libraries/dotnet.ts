import { csharp } from '../../code/languages/csharp.js';
import { NIL, textOf } from '../../code/values.js';
import { keyedCalls, keyedOffers } from '../habits/calls.js';
import { configClasses } from '../habits/classes.js';
import { bestInformed } from '../habits/habit.js';
import { parsers } from '../habits/parsers.js';
import { passagesOf } from '../habits/passages.js';
import type { CodeReader, Library, Option, Row } from '../shapes/library.js';
import { settingsOf } from '../shapes/options.js';

const environment: Library = {
  name: 'environment',
  signs: /GetEnvironmentVariable\(/,
  rows: [{ declares: 'variable', call: /^GetEnvironmentVariable$/, takes: ['name'], reads: NIL }],
};

/** .NET parts a key with `:`, and a variable with `__`. */
function withSpellings(option: Option): void {
  const [name = ''] = option.names;
  const key = (option.call?.name === 'GetConnectionString' ? 'ConnectionStrings.' : '') + name.replaceAll(':', '.');
  option.names = /^[a-z][\w.:-]*$/i.test(name) ? [key, key.replaceAll('.', ':'), key.replaceAll('.', '__')] : [];
  option.ignoresCase = true;
}

const CONFIGURATION = String.raw`(^|\.)_?(\w*[cC]onfiguration|config|AppSettings)`;
const key = { declares: 'key', reads: NIL, takes: ['name', 'default'], finish: withSpellings } satisfies Row;

const configuration: Library = {
  name: 'dotnet-configuration',
  signs: /(onfig(uration)?|AppSettings)(\[|\.Get(Value|Section|ConnectionString)\b)/,
  mention: /IConfiguration|\.Configuration\b|ConfigurationManager/,
  rows: [
    { declares: 'table', call: /^Get(Required)?Section$/, takes: ['name'] },
    {
      ...key,
      call: /^\[\]$/,
      path: new RegExp(`${CONFIGURATION}\\[\\]$`),
      accepts: ({ term }) => term.kind === 'index',
    },
    { ...key, call: /^Get(Value|ConnectionString)$/, path: new RegExp(`${CONFIGURATION}\\.\\w+$`) },
  ],
  // The program may read the same key through a function of its own, with another default.
  settings(options, context) {
    const keys = new Set(options.map(({ names }) => names[0]));
    const others = keys.size > 0 ? bestInformed(keyedOffers(passagesOf(context))) : [];
    const same = others.filter((each) => each.default?.kind === 'value' && keys.has(each.names[0]));
    return settingsOf([...options, ...same.map((each) => ({ ...each, ignoresCase: true }))], context);
  },
};

const commandLine: Library = {
  name: 'system-commandline',
  signs: /\bOption</,
  mention: /System\.CommandLine/,
  rows: [
    {
      declares: 'flag',
      call: /^Option$/,
      takes: ['flags...'],
      keys: { name: 'flags', aliases: 'flags', description: 'help', Description: 'help' },
      chain: { SetDefaultValue: 'default' },
      finish(option) {
        const maker = [...(option.call?.given ?? []), ...(option.said?.values() ?? [])].find(
          ({ kind }) => kind === 'function',
        );
        option.value ??= maker;
        option.description ??= option.call?.given.map(textOf).find((text) => text?.includes(' '));
      },
    },
  ],
  settings(options, context) {
    for (const each of options)
      if (each.value?.kind === 'function') each.value = context.evaluator.apply(each.value, []);
    return settingsOf(options, context);
  },
};

export const csharpReader: CodeReader = {
  language: csharp,
  libraries: [configClasses, configuration, keyedCalls, parsers, commandLine, environment],
};
