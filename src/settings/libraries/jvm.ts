import { printed } from '../../code/builtins.js';
import { java } from '../../code/languages/java.js';
import { kotlin } from '../../code/languages/kotlin.js';
import { pathOf } from '../../code/terms.js';
import { NIL, textOf, wordValue } from '../../code/values.js';
import { keyedCalls } from '../habits/calls.js';
import { configClasses } from '../habits/classes.js';
import { programsByMain } from '../habits/habit.js';
import { parsers } from '../habits/parsers.js';
import { flagName } from '../setting.js';
import type { CodeReader, Library, Option, Row } from '../shapes/library.js';

const variable = { declares: 'variable', reads: NIL, takes: ['name'] } satisfies Row;

const environment: Library = {
  name: 'environment',
  signs: /\bgetenv\(/,
  rows: [
    { ...variable, path: /^System\.getenv(\(\)\[\])?$/, accepts: ({ given }) => given.length === 1 },
    { ...variable, path: /^System\.getenv\(\)\.get(OrDefault)?$/, takes: ['name', 'default'] },
  ],
};

/** These describe the machine, or belong to the JVM. */
const OF_THE_JVM = /^(java|javax|jdk|sun|com\.sun|os|user|file|line|path|awt|https?|kotlin)\./;

const property = {
  declares: 'key',
  reads: NIL,
  takes: ['name', 'default'],
  finish(option) {
    option.names = option.names.filter((name) => /^[a-z][\w.-]*\w$/i.test(name) && !OF_THE_JVM.test(name));
  },
} satisfies Row;

const systemProperties: Library = {
  name: 'system-properties',
  signs: /System\.getProperty\(|Integer\.getInteger\(|Long\.getLong\(|Boolean\.getBoolean\(/,
  rows: [
    { ...property, path: /^(System\.getProperty|Integer\.getInteger|Long\.getLong)$/ },
    { ...property, path: /^Boolean\.getBoolean$/, type: 'boolean', finish: withDefaultOff },
  ],
};

function withDefaultOff(option: Option): void {
  property.finish(option);
  option.value ??= { ...wordValue(false), implied: true } as Option['value'];
}

/** Typesafe Config and Ktor. Their defaults are in a file. */
const hocon: Library = {
  name: 'typesafe-config',
  signs: /\.(get(String|Int|Long|Boolean|Double|Duration|Bytes)(List)?|property(OrNull)?)\("/,
  mention: /com\.typesafe\.config|io\.ktor/,
  isOpen: true,
  rows: [
    { declares: 'table', call: /^(getConfig|config)$/, takes: ['name'], accepts: ({ given }) => given.length === 1 },
    {
      declares: 'key',
      call: /^(get(String|Int|Long|Boolean|Double|Duration|Bytes)(List)?|property(OrNull)?)$/,
      takes: ['name'],
      type: 'name',
      // A section that is passed in may stand anywhere.
      accepts: ({ given, receiver, path }) =>
        path !== 'Boolean.getBoolean' &&
        (receiver?.findings !== undefined || (textOf(given[0])?.includes('.') ?? false)),
    },
  ],
};

/** A project's own builders of options, which are given a key first and a default later. */
const builders: Library = {
  name: 'builders',
  signs: /\.((with|set|createWith)Default(Value)?|defaultValues?|noDefaultValue)\(/,
  rows: [
    {
      declares: 'key',
      call: /^(key|build\w*Conf\w*|\w*(Option|Config|Setting|Property|Key|Entry)Builder)$/,
      takes: ['name'],
      chain: {
        ...{ defaultValue: 'default', defaultValues: 'default', withDefault: 'default', withDefaultValue: 'default' },
        ...{ setDefault: 'default', setDefaultValue: 'default', createWithDefault: 'default' },
        ...{ withDescription: 'help', description: 'help', doc: 'help' },
      },
      accepts: ({ given, receiver }) => receiver?.call === undefined && /^[a-z][\w.-]+$/i.test(textOf(given[0]) ?? ''),
    },
  ],
};

/** Commons CLI gives a flag its short name first, and its long one later. */
const commonsCli: Library = {
  name: 'commons-cli',
  signs: /\b(addOption|Option(\.builder)?)\(/,
  mention: /commons\.cli/,
  isOpen: true,
  rows: [
    {
      declares: 'flag',
      path: /(^|\.)(addOption|Option|Option\.builder)$/,
      chain: { longOpt: 'name', desc: 'help' },
      accepts: ({ name, given }) => name !== 'addOption' || given.length > 1,
      finish(option) {
        const given = option.call?.given ?? [];
        const names = given.slice(0, given.length > 3 ? 2 : 1).flatMap((each) => textOf(each) ?? []);
        option.names.push(...names.map(flagName));
      },
    },
  ],
};

const PARSED_FLAGS = /^(\w+\.)?(\w*(opt|args|line)\w*|cli|cmd)\.\w+$/i;
const flagRead = {
  declares: 'flag',
  takes: ['name', 'default'],
  accepts: ({ given, term }) =>
    term.kind === 'call' && PARSED_FLAGS.test(pathOf(term.callee) ?? '') && /^\w[\w-]+$/.test(textOf(given[0]) ?? ''),
  finish(option) {
    // A number below zero stands for nothing.
    if (printed(option.value)?.startsWith('-')) option.value = undefined;
  },
} satisfies Row;

/** With Commons CLI and JOpt Simple, the default often stands where the parsed flag is read. */
const flagReads: Library = {
  name: 'jvm-flags',
  signs: /\.(has(Option)?|getOptionValue)\(/,
  mention: /joptsimple|commons\.cli/,
  isOpen: true,
  rows: [
    { ...flagRead, call: /^has(Option)?$/, reads: wordValue(false) },
    { ...flagRead, call: /^(valueOf|getOptionValue)$/, reads: NIL },
  ],
};

const otherFlags: Library = {
  name: 'jvm-flags',
  signs: /\b(accepts(All)?|addArgument|option)\(/,
  mention: /joptsimple|argparse4j|ajalt\.clikt/,
  rows: [
    { declares: 'flag', call: /^accepts(All)?$/, takes: ['name', 'help'], chain: { defaultsTo: 'default' } },
    {
      declares: 'flag',
      call: /^addArgument$/,
      takes: ['flags...'],
      chain: { setDefault: 'default', help: 'help', choices: 'choices' },
    },
    {
      declares: 'flag',
      call: /^option$/,
      takes: ['flags...'],
      keys: { help: 'help', envvar: 'variable' },
      chain: { default: 'default' },
    },
  ],
};

const flags = [commonsCli, otherFlags, flagReads];
const libraries = [configClasses, builders, keyedCalls, parsers, hocon, ...flags, systemProperties, environment];

export const javaReader: CodeReader = { language: java, programs: programsByMain, libraries };
export const kotlinReader: CodeReader = { language: kotlin, libraries };
