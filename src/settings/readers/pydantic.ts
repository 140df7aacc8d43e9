import { type Binding, innerTerms, lastName, type Term, type TermOf } from '../../formats/code/terms/term.js';
import { keyBelow } from '../collected.js';
import type { Project } from '../project.js';
import { ANY, type Default, type Setting } from '../setting.js';
import { type Declared, settingsOf, typeNamed } from './script/declared.js';
import { follow, memberOf } from './script/follow.js';
import { type Module, Modules } from './script/modules.js';
import { argument, type Call, type Code, is, keyword, Scope } from './script/scope.js';
import { choicesOf, defaultOf, isTrue, textOf, textsOf } from './script/values.js';

type Class = Code<TermOf<'class'>>;

/** Where a model's fields lie: below which key, and after which start of a variable's name. */
interface Table {
  key: string;
  /** Undefined where no variable reaches so far. */
  prefix?: string;
  delimiter?: string;
  ignoresCase: boolean;
  around: Term[];
}

const CONFIG_FILE = /(^|\/)_?(config(uration)?|settings)(\/\w+)?\.py$/;
const ROOT_NAME = /(Config(uration)?|Settings)$/;
/** A smaller class is more likely the config of some part of the program. */
const MIN_FIELDS = 10;
const MAX_DEPTH = 8;

/** The fields of pydantic's `BaseSettings`, or else of the model or dataclass that holds a whole config. */
export async function read(project: Project): Promise<Setting[]> {
  const modules = new Modules(project);
  const { root, isNamed } = project;
  const settings = (await classesIn(await modules.containing(['Settings)', 'Settings,']))).filter(isSettings);
  if (!root && settings.length > 0) return settingsOf((await outermost(settings)).flat());
  const files = isNamed ? project.files : project.files.filter(({ path }) => CONFIG_FILE.test(path));
  const classes = await classesIn(await modules.containing(['class '], files), (name) =>
    root ? name === root : ROOT_NAME.test(name),
  );
  const [largest = []] = (await outermost(classes)).sort((a, b) => b.length - a.length);
  return isNamed || largest.length >= MIN_FIELDS ? settingsOf(largest) : [];
}

/** Each class, with those that it extends. */
function classesIn(modules: Module[], isWanted = (_name: string): boolean => true): Promise<Class[][]> {
  const sites = modules.flatMap((module) =>
    module.sites().filter((site) => is(site, 'class') && isWanted(site.binding?.name ?? '')),
  );
  return Promise.all(sites.map((site) => lineageOf(site)));
}

function isSettings(lineage: Class[]): boolean {
  return lineage.some(({ term }) => term.bases.some((base) => lastName(base) === 'BaseSettings'));
}

/** The fields of each class. One that others extend or hold is read through them, with their prefix. */
async function outermost(lineages: Class[][]): Promise<Declared[][]> {
  const inner = new Set<Term>(lineages.flatMap((lineage) => lineage.slice(1).map(({ term }) => term)));
  const tables: [Term | undefined, Declared[]][] = [];
  for (const lineage of lineages) {
    const readsVariables = isSettings(lineage);
    const prefix = readsVariables ? ((await textOf(await option(lineage, 'env_prefix'))) ?? '') : undefined;
    const delimiter = await textOf(await option(lineage, 'env_nested_delimiter'));
    const ignoresCase = readsVariables && !(await isTrue(await option(lineage, 'case_sensitive')));
    tables.push([
      lineage[0]?.term,
      await fieldsOf(lineage, { key: '', prefix, delimiter, ignoresCase, around: [] }, inner),
    ]);
  }
  return tables.flatMap(([term, fields]) => (term && inner.has(term) ? [] : [fields]));
}

/** A class, and then those that it extends. */
async function lineageOf(code: Code, seen = new Set<Term>()): Promise<Class[]> {
  const found = await follow(code);
  if (!is(found, 'class') || seen.has(found.term)) return [];
  seen.add(found.term);
  const lineage = [found];
  for (const base of found.term.bases) lineage.push(...(await lineageOf(found.scope.code(base), seen)));
  return lineage;
}

/** An entry of `model_config`, or of pydantic 1's inner class `Config`. */
async function option(lineage: Class[], name: string): Promise<Code | undefined> {
  for (const scope of lineage.map(Scope.inside)) {
    const given = scope.own('model_config') ?? scope.own('Config');
    const config = given && (await follow(given));
    const found = is(config, 'call') ? keyword(config, name) : config && (await memberOf(config, name));
    if (found) return found;
  }
  return undefined;
}

async function fieldsOf(lineage: Class[], table: Table, inner: Set<Term>): Promise<Declared[]> {
  const fields = new Map<string, [Binding, Scope]>();
  for (const scope of lineage.toReversed().map(Scope.inside)) {
    for (const binding of scope.block.bindings) {
      const isField =
        binding.type && !/^(_|model_config$)/.test(binding.name) && !namesIn(binding.type).includes('ClassVar');
      if (isField || fields.has(binding.name)) fields.set(binding.name, [binding, scope]);
    }
  }
  const declared: Declared[] = [];
  for (const [binding, scope] of fields.values()) declared.push(...(await field(binding, scope, table, inner)));
  return declared;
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
  return [{ ...setting, default: { kind: 'none' } }, ...(await fieldsOf(model, below, inner))];
}

async function aliasesOf(call: Call): Promise<string[]> {
  const alias = keyword(call, 'validation_alias', 'env') ?? keyword(call, 'alias');
  const choices = is(alias, 'call') ? alias.term.args.map((each) => alias.scope.code(each)) : [alias];
  return (await Promise.all(choices.map(textsOf))).flat();
}

async function defaultFor(assigned: Code | undefined, call: Call | undefined, name: string): Promise<Default> {
  if (!call || (assigned && assigned.term !== call.term)) return defaultOf(assigned, name);
  const factory = keyword(call, 'default_factory');
  if (factory)
    return defaultOf(
      call.scope.code({ kind: 'call', callee: factory.term, args: [], named: [], at: factory.term.at }),
      name,
    );
  const given = argument(call, 0, 'default');
  return defaultOf(given && call.scope.module.text.slice(...given.term.at) !== '...' ? given : undefined, name);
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

function within(term: Term): Term[] {
  return [term, ...(term.kind === 'call' ? [] : innerTerms(term).flatMap(within))];
}

function namesIn(type: Term | undefined): string[] {
  return type ? within(type).map(lastName) : [];
}
