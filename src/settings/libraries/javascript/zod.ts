import { groupBy } from '../../../base/lists.js';
import { stringOf, type Term } from '../../../code/terms.js';
import { type Call, isNil, propertyOf, textOf, type Value } from '../../../code/values.js';
import { ANY, keyBelow, kindOfName } from '../../setting.js';
import { choicesOf } from '../../shapes/call.js';
import { typeNamed } from '../../shapes/facts.js';
import type { Context, Library, Option } from '../../shapes/library.js';
import { settingsOf } from '../../shapes/options.js';
import { type Entry, tableOptions } from '../../shapes/table.js';
import { isNamedForSettings } from '../tables.js';

const ROOT_NAME = /^_?(z|app|server|user|root|base)?(config(uration)?|options)(_?schema)?$/i;
const OBJECT = /^(object|strictObject|looseObject|extend|keys)$/;
const OPEN = /^(record|any|unknown|passthrough|catchall|looseObject|\w*[uU]nion|merge|lazy|or|and|custom)$/;
/** A schema with more of its keys in capitals than this is for the environment, whatever it is called. */
const SHARE_OF_VARIABLES = 0.7;
const MAX_DEPTH = 8;

/** The keys of a schema for the environment or the config, in zod, or in Joi, yup or envalid, which look the same. */
export const zod: Library = {
  name: 'zod',
  takesRoot: true,
  signs:
    /\.(object|strictObject|looseObject|extend)\(|\b(cleanEnv|createEnv)\(|\.[A-Z][A-Z\d_]+\s+(\?\?|\|\||!==? (undefined|null))/,
  mention: /zod|joi|yup|envalid/,
  picks: ({ file }, { isNamed }) => isNamed || isNamedForSettings(file.path) || file.mentions('process.env'),
  rows: [{ declares: 'group', call: /^(object|strictObject|looseObject|extend|cleanEnv|createEnv)$/ }],
  // Where the schema of a variable has no default, the code that uses what was parsed may supply one.
  term(term, _, scope, run) {
    const [left, right] = fallbackIn(term);
    if (left?.kind !== 'member' || !right || kindOfName(left.name) !== 'variable') return;
    const value = run.evaluator.valueOf(right, scope);
    run.note<Option>({ names: [left.name], inputs: [], site: scope.site(term), value, library: zod });
  },
  settings(options, context) {
    const uses = groupBy(
      options.filter(({ call, value }) => !call && !isNil(value)),
      ({ names, site }) => `${site.declaration.file.path} ${names[0]}`,
    );
    const nested = new Set<Term>();
    const entry = entryOf(nested, uses, context);
    const roots = options.flatMap(({ call }) =>
      call && isRoot(call, context)
        ? { call, found: tablesOf(call).flatMap((table) => tableOptions(table, entry)) }
        : [],
    );
    return settingsOf(
      roots.flatMap(({ call, found }) => (nested.has(call.term) ? [] : found)),
      context,
    );
  },
};

/** The `a` and `b` of `a ?? b`, and of `a !== undefined ? … : b`. */
function fallbackIn(term: Term): (Term | undefined)[] {
  if (term.kind === 'operation') return /^(or|\?\?)$/.test(term.operator) ? term.operands : [];
  const [choice] = term.kind === 'block' ? term.body : [];
  const [{ condition } = {}, otherwise] = choice?.kind === 'choice' ? choice.arms : [];
  const [tested, nothing] = condition?.kind === 'operation' && condition.operator === '!=' ? condition.operands : [];
  const [result] = otherwise?.body ?? [];
  return nothing?.kind === 'literal' && stringOf(nothing) === undefined && result?.kind === 'assign'
    ? [tested, result.values[0]]
    : [];
}

function tablesOf({ name, given }: Call): (Value | undefined)[] {
  if (name === 'createEnv') return ['server', 'client', 'shared'].map((group) => propertyOf(given[0], group));
  return [given[name === 'cleanEnv' ? 1 : 0]];
}

function isRoot(call: Call, { isNamed, root }: Context): boolean {
  const { text, file } = call.site.declaration;
  const keys = tablesOf(call).flatMap((table) => (table?.kind === 'record' ? [...table.fields.keys()] : []));
  if (keys.filter((key) => kindOfName(key) === 'variable').length > keys.length * SHARE_OF_VARIABLES) return true;
  const before = text.slice(Math.max(0, call.term.start - 200), call.term.start);
  const name = /([\w$]+)(?:: [^=\n]+)? =\s*$|export (default) $/.exec(before)?.findLast(Boolean);
  return (
    name !== undefined && (isNamed ? !root || name === root : ROOT_NAME.test(name) && isNamedForSettings(file.path))
  );
}

/** The calls that build a schema, last first, with those of the schema that `preprocess` or `optional` wraps. */
function chainOf(value: Value | undefined): Call[] {
  const call = value?.call;
  if (!call || call.isOwn) return [];
  const wrapped =
    !call.receiver?.call && /^(preprocess|optional|nullable)$/.test(call.name) ? call.given.at(-1) : call.receiver;
  return [call, ...chainOf(wrapped)];
}

/** `nested` gathers the schemas that are tables of another. */
function entryOf(nested: Set<Term>, uses: Map<string, Option[]>, { evaluator }: Context): Entry {
  const belowOf = (chain: Call[], key: string, depth: number): [string, Value][] =>
    (depth < MAX_DEPTH ? chain : []).flatMap(({ name, given, term }): [string, Value][] => {
      if (/^(array|record|items)$/.test(name)) return belowOf(chainOf(given.at(-1)), keyBelow(key, ANY), depth + 1);
      if (OBJECT.test(name)) nested.add(term);
      return OBJECT.test(name) && given[0] ? [[key, given[0]]] : [];
    });
  return (value, key, site) => {
    const chain = chainOf(value);
    const first = (names: RegExp): Value | undefined => chain.find(({ name }) => names.test(name))?.given[0];
    const below = belowOf(chain, key, 0);
    const stated =
      first(/^(default|prefault)$/) ?? (below.length > 0 ? undefined : propertyOf(chain.at(-1)?.given[0], 'default'));
    // A default may be given as a function that makes it.
    const given =
      stated?.kind === 'function'
        ? evaluator.apply(stated, [])
        : (stated ?? uses.get(`${site.declaration.file.path} ${key}`)?.[0]?.value);
    const isTable = below.some(([inner]) => inner === key);
    const option: Partial<Option> = {
      value: chain.length === 0 ? value : isTable || !given ? undefined : { ...given, findings: undefined },
      type: chain
        .map(({ name }) =>
          /^(number|num|int|integer|port|boolean|bool|array)$/.test(name) ? typeNamed(name) : undefined,
        )
        .findLast(Boolean),
      choices: choicesOf(first(/^(enum|oneOf)$/)),
      description: textOf(first(/^describe$/)),
      opaque: chain.length === 0 || chain.some(({ name }) => OPEN.test(name)),
    };
    return { option, below };
  };
}
