import {
  callBefore,
  DEFAULT_EXPORT,
  type Entry,
  EVERYTHING,
  lastName,
  stringOf,
  type Term,
  type TermOf,
} from '../../../formats/code/terms/term.js';
import type { Module } from './modules.js';
import { type Call, type Code, is, receiver, Scope } from './scope.js';

/** The steps that are left for one question. Running out ends a circle of names, or a row of them that each double the last. */
export interface Fuel {
  steps: number;
}

export const fuel = (): Fuel => ({ steps: 2000 });

/** Calls that give their first argument back, as far as a setting goes. */
const IDENTITY = /^(freeze|seal|MappingProxyType|defineConfig|_|gettext(_lazy)?)$/;

/** What a name, import, member or call of a one-line function stands for. What cannot be followed stays as it is. */
export async function follow(code: Code, left = fuel()): Promise<Code> {
  let current = code;
  while (left.steps-- > 0) {
    const next = await step(current, left);
    if (!next) break;
    current = next;
  }
  return current;
}

async function step(code: Code, left: Fuel): Promise<Code | undefined> {
  const { term, scope } = code;
  if (term.kind === 'name') return scope.find(term.name, term.at[0]) ?? starred(scope.module, term.name, left);
  if (term.kind === 'import') return imported(term, scope.module, left);
  if (term.kind === 'member') {
    const key = stringOf(typeof term.key === 'string' ? term.key : (await follow(scope.code(term.key), left)).term);
    return key === undefined ? undefined : memberOf(await follow(scope.code(term.of), left), key, left);
  }
  if (!is(code, 'call')) return undefined;
  const [first] = code.term.args;
  if (first && IDENTITY.test(lastName(term))) return scope.code(first);
  // Only a builder is chained this far, and following each of its calls would use up the fuel.
  if (callBefore(callBefore(code.term))) return undefined;
  const callee = await follow(scope.code(code.term.callee), left);
  const [result, other] = is(callee, 'function') ? callee.term.block.returns : [];
  return is(callee, 'function') && result && !other ? Scope.called(callee, code).code(result) : undefined;
}

async function imported({ from, name, at }: TermOf<'import'>, importer: Module, left: Fuel): Promise<Code | undefined> {
  const module = await importer.modules.imported(from, importer);
  // What `require` gives is `module.exports`, where that was assigned.
  if (name === undefined) return module?.has('module.exports =') ? module.scope.own(DEFAULT_EXPORT) : undefined;
  const own = module && (await exported(module, name, left));
  if (own && own.term.at !== at) return own;
  // Python imports a module of a package as it does a name.
  const submodule = from.endsWith('.') ? from + name : `${from}.${name}`;
  const exists = importer.isPython && (await importer.modules.imported(submodule, importer));
  return exists ? importer.scope.code({ kind: 'import', from: submodule, at }) : undefined;
}

async function exported(module: Module, name: string, left: Fuel): Promise<Code | undefined> {
  const whole = name === DEFAULT_EXPORT ? undefined : module.scope.own(DEFAULT_EXPORT);
  const own = module.scope.own(name) ?? (whole && (await memberOf(await follow(whole, left), name, left)));
  return own ?? starred(module, name, left);
}

async function starred(module: Module, name: string, left: Fuel): Promise<Code | undefined> {
  for (const { value } of module.scope.bindings(EVERYTHING)) {
    if (value?.kind !== 'import' || left.steps-- <= 0) continue;
    const other = await module.modules.imported(value.from, module);
    const found = other && (await exported(other, name, left));
    if (found) return found;
  }
  return undefined;
}

/** A member of a module, object, class or instance. `owner` has been followed. */
export async function memberOf(owner: Code, key: string, left = fuel()): Promise<Code | undefined> {
  if (left.steps-- <= 0) return undefined;
  const { module } = owner.scope;
  if (is(owner, 'import') && owner.term.name === undefined) {
    const isOwn = await module.modules.imported(owner.term.from, module);
    return isOwn && owner.scope.code({ ...owner.term, name: key });
  }
  if (is(owner, 'class')) {
    let found = Scope.inside(owner).own(key);
    for (const base of owner.term.bases)
      found ??= await memberOf(await follow(owner.scope.code(base), left), key, left);
    return found;
  }
  // The `value` of a member of an enum is what was assigned to it.
  if (is(owner, 'literal') && key === 'value') return owner;
  const plain = is(owner, 'record') ? owner.scope.plainProperties(owner.term) : undefined;
  if (plain) return plain.get(key);
  return (await entriesOf(owner, left))?.findLast((entry) => entry.key === key)?.value;
}

export interface Property {
  key: string;
  value: Code;
  /** The key and the value together, to cite. */
  at: Code['term']['at'];
}

/** The properties of an object or dictionary whose keys can be told, with those that are spread into it. */
export async function entriesOf(code: Code | undefined, left = fuel()): Promise<Property[] | undefined> {
  const object = code && (await follow(code, left));
  const entries = object && writtenEntries(object.term);
  if (!object || !entries) return undefined;
  const properties: Property[] = [];
  for (const { key, value, at } of entries) {
    const name = typeof key === 'object' ? stringOf((await follow(object.scope.code(key), { ...left })).term) : key;
    if (name !== undefined) properties.push({ key: name, value: object.scope.code(value), at });
    else if (key === undefined) properties.push(...((await entriesOf(object.scope.code(value), left)) ?? []));
  }
  return properties;
}

function writtenEntries(term: Term): Entry[] | undefined {
  if (term.kind === 'record') return term.entries;
  return term.kind === 'call' && /^(Ordered)?dict$/i.test(lastName(term)) ? term.named : undefined;
}

/** The properties of an object by their keys. It is empty for anything else. */
export async function propertiesOf(code: Code | undefined): Promise<Map<string, Code>> {
  return new Map((await entriesOf(code))?.map(({ key, value }) => [key, value]));
}

/** The full name of what code refers to, through imports and aliases: `os.environ.get`, or `environ.Env().int`. */
export async function pathOf(code: Code, left = fuel()): Promise<string> {
  const { term, scope } = await follow(code, left);
  if (left.steps <= 0) return '';
  if (term.kind === 'member') return `${await pathOf(scope.code(term.of), left)}.${lastName(term)}`;
  if (term.kind === 'call') return `${await pathOf(scope.code(term.callee), left)}()`;
  if (term.kind !== 'import') return lastName(term);
  return [term.from.replace(/^node:/, ''), term.name].filter((part) => part && part !== DEFAULT_EXPORT).join('.');
}

/** The calls of a chain such as `z.string().default('a')`, last first, through the names that hold parts of it. */
export async function chainOf(code: Code, left = fuel()): Promise<Call[]> {
  const call = await follow(code, left);
  if (!is(call, 'call') || left.steps <= 0) return [];
  const before = receiver(call);
  return [call, ...(before ? await chainOf(before, left) : [])];
}
