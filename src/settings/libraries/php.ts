import { posix } from 'node:path';
import { escapeRegExp } from '../../base/text-search.js';
import { php } from '../../code/languages/php.js';
import { lastName, pathOf, stringOf, type Term } from '../../code/terms.js';
import { type Call, NIL, textOf, UNKNOWN, type Value } from '../../code/values.js';
import { keyedCalls } from '../habits/calls.js';
import { habit, type Offer, UNTRACED } from '../habits/habit.js';
import type { Passage } from '../habits/passages.js';
import { MANY_ROWS } from '../habits/rows.js';
import type { CodeReader, Library, Option, Row } from '../shapes/library.js';
import { settingsOf } from '../shapes/options.js';
import { defaultObjects } from './tables.js';

const variable = { declares: 'variable', reads: NIL, takes: ['name'] } satisfies Row;

/** PHP's own, and the `env()` of Laravel, CakePHP and CodeIgniter. */
const environment: Library = {
  name: 'environment',
  signs: /\b(get)?env\(|\$_ENV\[|Env::get\(/,
  rows: [
    { ...variable, path: /^(getenv|\$_ENV\[\])$/ },
    { ...variable, path: /^(env|Env\.get)$/, takes: ['name', 'default'] },
  ],
  settings(options, context) {
    // PHP gives `false` for a text that is not there, so that is no default of a variable that is read as one elsewhere.
    const texts = new Set(options.flatMap(({ names, value }) => (textOf(value) === undefined ? [] : names)));
    const isFalse = ({ value }: Option): boolean => value?.kind === 'literal' && value.literal.kind === 'word';
    return settingsOf(
      options.filter((each) => !isFalse(each) || !texts.has(each.names[0] ?? '')),
      context,
    );
  },
};

/** What `end()` closes. */
const OPENS = /Node$|^(children|\w*[pP]rototype|beforeNormalization|validate)$/;

function closed(value: Value | undefined): Value {
  let call = value?.call;
  while (call && !OPENS.test(call.name)) call = call.receiver?.call;
  return call?.receiver ?? UNKNOWN;
}

const isNamed = ({ given }: Call): boolean => textOf(given[0]) !== undefined;

/** The trees in which Symfony's bundles and applications declare their configs. */
const symfony: Library = {
  name: 'symfony-config',
  signs: /Node\(/,
  mention: /TreeBuilder|NodeDefinition|DefinitionConfigurator/,
  call: ({ name, receiver }) => (name === 'end' && receiver ? closed(receiver) : undefined),
  rows: [
    { declares: 'table', call: /^(TreeBuilder|arrayNode)$/, takes: ['name'], accepts: isNamed },
    { declares: 'table', call: /^(array)?[pP]rototype$/, facts: { names: ['*'] } },
    {
      declares: 'key',
      call: /^(scalar|string|boolean|integer|float|enum|variable)Node$/,
      takes: ['name'],
      type: 'name',
      chain: { defaultValue: 'default', info: 'help', values: 'choices' },
      step(option, { name }) {
        const word = /^default(True|False)$/.exec(name)?.[1]?.toLowerCase();
        if (word) option.default = { kind: 'value', value: word };
      },
      accepts: isNamed,
    },
  ],
};

const ASKS_IF_DEFINED = /!\s*defined\s*\(|\bdefined\(.*\) (or|\|\|) /;

/** `if (!defined('NAME')) define('NAME', value)`, which leaves alone what the user's config has defined. */
const definedUnlessSet = habit('php-constants', (passages) => {
  const asked = (term: Term | undefined): string | undefined => {
    const [test] = term?.kind === 'operation' && term.operator === 'not' ? term.operands : [];
    return test?.kind === 'call' && lastName(test) === 'defined' ? stringOf(test.given[0]) : undefined;
  };
  return passages.matching(ASKS_IF_DEFINED).flatMap((passage) => [
    ...throughCalls(passage),
    ...passage.contents.writes.flatMap((write) => {
      const [name = '', tested] = [pathOf(write.target), write.conditions.map(asked)];
      if (!tested.includes(name)) return [];
      const given = tested.at(-1) === name ? passage.defaultOf(write.value, name) : UNTRACED;
      return { names: [name], site: passage.scope.site(write), default: given };
    }),
  ]);
});

/** A function may do that for the name and the value that it is given. A sample's values are only examples. */
function throughCalls({ func, name: wrapper, contents, all }: Passage): Offer[] {
  const value = func?.parameters[1]?.name;
  if (!value || !contents.calls.some((call) => lastName(call) === 'define' && pathOf(call.given[1]) === value))
    return [];
  return all.matching(new RegExp(String.raw`\b${wrapper}\(`)).flatMap((passage) =>
    passage.contents.calls.flatMap((call) => {
      const [name, term] = [stringOf(call.given[0]), call.given[1]];
      if (lastName(call) !== wrapper || !name || !term) return [];
      const file = escapeRegExp(posix.basename(passage.file.path));
      const isRun = !SAMPLE.test(file) || all.evaluator.program.mentions(new RegExp(`(require|include).*${file}`));
      const given = isRun ? passage.defaultOf(term, name) : UNTRACED;
      return { names: [name], site: passage.scope.site(call), default: given };
    }),
  );
}

const DEFAULTS_SCRIPT = /(^|[/._-])defaults?([._-]|settings)[^/]*$|(^|\/)conf(ig)?\/[^/]+$/i;
const SAMPLE = /(sample|example|dist\b|template|local)[^/]*$/i;

/** A script that gives each entry of the config a value, as in `$config['port'] = 80`, before the user's own is run. */
const defaultsScripts = habit('php-defaults', (passages) => {
  const keysOf = (term: Term | undefined): (string | undefined)[] => {
    if (term?.kind === 'index') return [...keysOf(term.of), stringOf(term.given[0])];
    return /^\$(conf(ig)?|cfg|settings)$/i.test(lastName(term)) ? [] : [undefined];
  };
  return passages.files.flatMap((file) => {
    if (!DEFAULTS_SCRIPT.test(file.path) || SAMPLE.test(file.path)) return [];
    const offers = passages.matching(/^\$\w+\[/m, [file]).flatMap((passage) => {
      const [write] = passage.statement.kind === 'assign' ? passage.contents.writes : [];
      const keys = keysOf(write?.target);
      if (!write || keys.includes(undefined)) return [];
      const [key, opaque] = [keys.join('.'), write.value.kind === 'record' || undefined];
      return { names: [key], site: passage.scope.site(write), default: passage.defaultOf(write.value, key), opaque };
    });
    return offers.length >= MANY_ROWS ? offers : [];
  });
});

export const phpReader: CodeReader = {
  language: php,
  libraries: [symfony, environment, defaultsScripts, definedUnlessSet, defaultObjects, keyedCalls],
};
