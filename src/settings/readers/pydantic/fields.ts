import { type Binding, innerTerms, lastName, type Term } from '../../../formats/code/terms/term.js';
import { ANY, type Default, keyBelow } from '../../setting.js';
import { type Declared, declaredIn, typeNamed } from '../script/declared.js';
import { argument, type Call, type Code, callOf, is, isEllipsis, keyword, Scope } from '../script/scope.js';
import { choicesOf, defaultOf, isTrue, textOf, textsOf } from '../script/values.js';
import { type Class, isSettings, lineageOf } from './lineage.js';

/** Where a model's fields lie: below which key, and after which start of a variable's name. */
interface Table {
  key: string;
  /** Undefined where no variable reaches so far. */
  prefix?: string;
  delimiter?: string;
  ignoresCase: boolean;
  around: Term[];
}

const MAX_DEPTH = 8;

/** The settings of a model, whose `lineage` starts with itself. `inner` gathers the models that it holds. */
export async function fieldsOf(lineage: Class[], table: Table, inner: Set<Term>): Promise<Declared[]> {
  const fields = new Map<string, [Binding, Scope]>();
  for (const scope of lineage.toReversed().map(Scope.inside)) {
    for (const binding of scope.block.bindings) {
      const isField =
        binding.type && !/^(_|model_config$)/.test(binding.name) && !namesIn(binding.type).includes('ClassVar');
      if (isField || fields.has(binding.name)) fields.set(binding.name, [binding, scope]);
    }
  }
  return declaredIn(fields.values(), ([binding, scope]) => field(binding, scope, table, inner));
}

async function field(
  { name, value, type, at }: Binding,
  scope: Scope,
  table: Table,
  inner: Set<Term>,
): Promise<Declared[]> {
  const terms = [...(value ? [value] : []), ...(type ? within(type) : [])].map((term) => scope.code(term));
  const call = terms.find((each): each is Call => is(each, 'call') && /^[Ff]ield$/.test(lastName(each.term)));
  // A dataclass fills such a field in by itself.
  if (call && keyword(call, 'init') && !(await isTrue(keyword(call, 'init')))) return [];
  const aliases = call ? await aliasesOf(call) : [];
  const spelled = (variable: string): string => (table.ignoresCase ? variable.toUpperCase() : variable);
  const start = table.key ? table.prefix : '';
  const own = aliases.length > 0 ? aliases.map((alias) => start + alias) : [`${table.prefix}${name}`];
  const variables = table.prefix === undefined ? [] : own.map(spelled);
  const key = keyBelow(table.key, aliases[0] ?? name);
  const literal = type && within(type).find((each) => each.kind === 'member' && lastName(each.of) === 'Literal');
  const setting: Declared = {
    // A field in capitals is only ever set as a variable.
    names: key === key.toUpperCase() && variables.length > 0 ? variables : [key, ...variables],
    default: await defaultFor(value && scope.code(value), call, name),
    type: typeNamed(lastName(type)),
    choices:
      literal?.kind === 'member' && typeof literal.key === 'object'
        ? await choicesOf(scope.code(literal.key))
        : undefined,
    description: await textOf(call && keyword(call, 'description')),
    ignoresCase: table.ignoresCase,
    citation: scope.module.cite(at),
  };
  const model = type && (await modelIn(type, scope));
  if (!model?.[0] || table.around.includes(model[0].term) || table.around.length > MAX_DEPTH) {
    return [{ ...setting, ...(namesIn(type).some((each) => /^(dict|mapping|any)$/i.test(each)) && { opaque: true }) }];
  }
  const isMany = namesIn(type).some((each) => /^(dict|list|mapping|sequence|set)$/i.test(each));
  const prefix = table.delimiter && variables[0] && !isMany ? variables[0] + table.delimiter : undefined;
  // Nested settings also read their own variables, and are listed by those.
  if (isSettings(model) && table.prefix !== undefined && !prefix) return [];
  inner.add(model[0].term);
  const below = { ...table, key: isMany ? keyBelow(key, ANY) : key, prefix, around: [...table.around, model[0].term] };
  const nested = await fieldsOf(model, below, inner);
  // `store: Store = Store(ttl=5)` gives another default where the whole table is left out.
  const made = value && scope.code(value);
  for (const each of nested) {
    const given = is(made, 'call') ? keyword(made, each.names[0]?.slice(key.length + 1) ?? '') : undefined;
    if (given) each.withoutTable = await defaultOf(given, each.names[0]);
  }
  return [{ ...setting, default: { kind: 'none' } }, ...nested];
}

async function aliasesOf(call: Call): Promise<string[]> {
  const alias = keyword(call, 'validation_alias', 'env') ?? keyword(call, 'alias');
  const choices = is(alias, 'call') ? alias.term.args.map((each) => alias.scope.code(each)) : [alias];
  return (await Promise.all(choices.map(textsOf))).flat();
}

async function defaultFor(assigned: Code | undefined, call: Call | undefined, name: string): Promise<Default> {
  if (!call || (assigned && assigned.term !== call.term)) return defaultOf(assigned, name);
  const factory = keyword(call, 'default_factory');
  if (factory) return defaultOf(callOf(factory), name);
  const given = argument(call, 0, 'default');
  return defaultOf(given && !isEllipsis(given) ? given : undefined, name);
}

/** The model that a type holds, if it holds just one. An enum is a class too, but has no annotated fields. */
async function modelIn(type: Term, scope: Scope): Promise<Class[] | undefined> {
  const lineages = await Promise.all(
    within(type)
      .filter(({ kind }) => kind === 'name')
      .map((each) => lineageOf(scope.code(each))),
  );
  const models = lineages.filter((lineage) =>
    lineage.some(({ term }) => term.block.bindings.some((each) => each.type)),
  );
  return models.length === 1 ? models[0] : undefined;
}

/** A type and the types that it is made of, as `Optional[list[Store]]` is of three. */
function within(term: Term): Term[] {
  return [term, ...(term.kind === 'call' ? [] : innerTerms(term).flatMap(within))];
}

function namesIn(type: Term | undefined): string[] {
  return type ? within(type).map(lastName) : [];
}
