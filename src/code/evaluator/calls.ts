import { remembered } from '../../base/once.js';
import { type Builtin, parseNumber } from '../builtins.js';
import { CHANGES } from '../declaration.js';
import type { Language } from '../language.js';
import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import { type Func, lastName, type TermOf } from '../terms.js';
import type { Type } from '../types.js';
import {
  agreed,
  type Call,
  type Finding,
  type FunctionValue,
  isNil,
  isUnknown,
  NIL,
  textOf,
  UNKNOWN,
  unknownFrom,
  type Value,
} from '../values.js';
import { store } from './assignments.js';
import { observed, recordOf, spread } from './expressions.js';
import { codeOf, funcOf, invoke, unknownResult } from './functions.js';
import { forget } from './members.js';

/** The type of a result is worth a parse only where settings may be read through it. */
const RETURNS_SETTINGS = /^.*\) \(?[\w.* ]*(conf|settings|opt|flag|command|viper)/i;
/** What a function of such a name gives still stands for the setting that it is given. */
const CONVERTS = /parse|^(to|as)[A-Z_]|number|int|bool|float|^str|split|list|array|cast|convert|coerce|presen/i;
const NO_NAMES = new Map<string, Value>();
const MAX_ITEMS = 500;

/** What a call gives. It is a function of the program, one that an observer or the language knows, or a conversion. */
export function callValue(term: TermOf<'call'>, scope: Scope, run: Run, isUsed = true): Value {
  const { evaluator } = run;
  const { callee: written } = term;
  const receiver = written.kind === 'member' ? evaluator.evaluate(written.of, scope, run) : undefined;
  const found = receiver ? evaluator.memberOf(receiver, lastName(written)) : evaluator.evaluate(written, scope, run);
  const callee = overloadFor(found, term);
  const { values } = spread(term.given, scope, run);
  const given = values.length === 1 && values[0]?.kind === 'list' && values[0].isTuple ? values[0].items : values;
  const isStatic = callee.kind === 'unknown' && callee.importer !== undefined;
  const name = (isStatic && !receiver && /\.(\w+)$/.exec(callee.path ?? '')?.[1]) || lastName(written);
  // A method in a chain is cited without the calls before it.
  const start = written.kind === 'member' && written.of.kind === 'call' ? written.end - name.length : term.start;
  const named = term.named?.length ? recordOf(term.named, scope, run) : undefined;
  const call: Call = {
    name,
    receiver,
    from: callee.from,
    path: callee.path,
    isOwn: callee.kind === 'function' || callee.kind === 'type',
    given,
    named: named?.fields ?? NO_NAMES,
    term,
    scope,
    site: scope.site({ start, end: term.end }),
  };
  // Arguments that are spread from an unknown table may hold anything, and the callers may know what.
  if (named?.isOpen) call.named.set('...', unknownFrom(named));
  if (written.kind === 'member' && receiver && changes(written.of, call, run)) return NIL;
  const known = observed(call, run);
  if (known) return known;
  if (callee.kind === 'function') return follow(callee, call, isUsed, run);
  if (callee.kind === 'type') return constructed(callee.of, call);
  const builtin = builtinOf(scope.declaration.file.language, isStatic ? (callee.path ?? '') : `#${name}`);
  const result = builtin?.(isStatic || !receiver ? given : [receiver, ...given], call, run);
  if (result) return result;
  const type = isStatic || written.kind === 'index' ? evaluator.types.of(written, scope) : undefined;
  const isConversion = type && type.kind !== 'outside' && type.kind !== 'other' && given.length === 1;
  return isConversion ? constructed(type, call) : unfollowed(callee, call, run);
}

/** Of several methods with one name, a call means the one that takes so many arguments. */
function overloadFor(callee: Value, { given }: TermOf<'call'>): Value {
  if (callee.kind !== 'function' || !callee.scope.declaration.file.language.seesMembers) return callee;
  const all = (callee.scope.owner?.fields ?? []).flatMap(({ name, value }) =>
    name === callee.name && value?.kind === 'function' ? value : [],
  );
  if (all.length < 2) return callee;
  const [func, other] = all.filter(({ parameters }) => parameters.length === given.length);
  return func && !other ? { ...callee, func } : UNKNOWN;
}

const builtins = new Map<Language, Map<string, Builtin | undefined>>();

function builtinOf(language: Language, key: string): Builtin | undefined {
  const known = remembered(builtins, language, () => new Map<string, Builtin | undefined>());
  return remembered(known, key, () => language.builtins.find(([names]) => names.test(key))?.[1]);
}

/** Carries out a method that changes its receiver, and tells whether this is one. */
function changes(target: TermOf<'member'>['of'], { name, receiver, given, scope }: Call, run: Run): boolean {
  const [first] = given;
  // This is how a value that parses itself is given its default: `cfg.Timeout.Set("5m")`.
  const isParsed =
    name === 'Set' && given.length === 1 && textOf(first) && receiver?.origin && receiver.type?.kind !== 'list';
  const isOwnTable = receiver?.kind === 'record' && !receiver.isOpen && !receiver.fields.has(name);
  const isTable = isOwnTable && (receiver.type?.kind ?? 'map') === 'map';
  if (!receiver || !(isParsed || ((receiver.kind === 'list' || isTable) && CHANGES.test(name) && name !== 'pop')))
    return false;
  const grows = receiver.kind === 'list' && /^(append|push)$/.test(name) && receiver.items.length < MAX_ITEMS;
  const opened: Value = receiver.kind === 'record' ? { ...receiver, isOpen: true } : unknownFrom(receiver, ...given);
  const changed = grows ? { ...receiver, items: [...receiver.items, ...given] } : opened;
  store(target, isParsed && first ? first : changed, scope, run);
  return true;
}

/** A call of a type makes an object, or else converts its argument. */
function constructed(type: Type, call: Call): Value {
  const [only = UNKNOWN] = call.given;
  if (type.kind === 'struct' && type.isClass)
    return { kind: 'record', fields: new Map(call.named), isOpen: true, type, call };
  const value = type.kind === 'integer' || type.kind === 'number' ? (parseNumber([only]) ?? only) : only;
  // A whole number that became a float no longer drops the remainder when it is divided.
  if (value.kind !== 'literal' || value.literal.kind !== 'number') return { ...value, type };
  const { number } = value.literal;
  if (type.kind === 'integer' && typeof number === 'number' && !value.literal.unit) {
    return { ...value, type, literal: { kind: 'number', number: BigInt(Math.trunc(number)) } };
  }
  return { ...value, type, literal: { ...value.literal, number: type.kind === 'number' ? Number(number) : number } };
}

function unfollowed(callee: Value, call: Call, run: Run): Value {
  const { name, receiver, given, from, path } = call;
  const fitting = receiver && !from && !path ? wrappersMeant(call, run) : [];
  if (fitting.length > 0) return agreed(fitting.map((each) => follow(each, call, true, run)));
  // Libraries fill in defaults by reflection.
  for (const value of given) forget(value, run, 'unset');
  const findings = receiver?.findings ?? (CONVERTS.test(name) ? given[0]?.findings : undefined);
  const inputs = unknownFrom(callee, ...given, ...call.named.values());
  const isPart = from !== undefined || CONVERTS.test(name) || /group|command|flag/i.test(name);
  const fromCaller = isPart ? callee.fromCaller : undefined;
  return { ...inputs, fromCaller, from, path: path && `${path}()`, call, findings };
}

/**
 * The wrappers that a method of an interface may be. Many types have a method such as `BindFlags(flags)`, each for
 * flags of its own, so none of those is taken where there are several. A name such as `get` says too little.
 */
function wrappersMeant({ name, given }: Call, run: Run): FunctionValue[] {
  const takes = ({ receiver, parameters }: Func, { owner }: Scope): boolean => {
    const needed = parameters.filter(({ rest, value }) => !rest && !value).length;
    const fits = given.length >= needed && (given.length <= parameters.length || parameters.some(({ rest }) => rest));
    return fits && (receiver ?? owner) !== undefined;
  };
  const all = /^[a-z]{1,4}$/.test(name) ? [] : (run.evaluator.wrappers.get(name) ?? []);
  const fitting = all.filter(({ func, scope }) => func && takes(func, scope));
  return fitting.length > 1 && given.length === 1 && given[0]?.kind === 'unknown' ? [] : fitting;
}

/** A call is followed where it declares a setting, or where its result is likely to be known. */
function follow(callee: FunctionValue, call: Call, isUsed: boolean, run: Run): Value {
  const { evaluator } = run;
  const { given, named, name } = call;
  const isLocal = callee.scope.root.position === undefined;
  const declares = isLocal || evaluator.isWrapper(callee);
  const inputs = [...(callee.receiver ? [callee.receiver] : []), ...given, ...named.values()];
  const code = codeOf(callee);
  const mayMatter = isUsed || inputs.some(({ kind }) => kind === 'record');
  const { follows = isShort } = evaluator.options;
  const isWanted = declares || (mayMatter && (/default/i.test(name) || follows(code, !inputs.some(isUnknown))));
  const func = isWanted ? funcOf(callee) : undefined;
  if (!func || !run.mayEnter(func)) {
    for (const input of inputs) forget(input, run, /\.\w+ = /.test(code) ? 'all' : 'unset');
    const typed = isUsed && RETURNS_SETTINGS.test(code) ? unknownResult(callee, run) : UNKNOWN;
    const findings = CONVERTS.test(name) ? given[0]?.findings : undefined;
    return typed.kind === 'unknown' ? { ...typed, madeOf: [callee, ...given], call, findings } : typed;
  }
  const explores = declares && run.frame.explores;
  if (explores) run.followed.add(func);
  const before = run.findings.length;
  const result = invoke(callee, given, named, explores, run);
  for (const finding of withoutAlternatives(run.findings.splice(before))) {
    if (finding.names.length > 0 && !isNamedAtSite(finding)) finding.site = call.site;
    run.findings.push(finding);
  }
  const passesOn = !result.findings && (isNil(result) || result.kind === 'unknown') && CONVERTS.test(name);
  const findings = passesOn ? given[0]?.findings : result.findings;
  return result.kind === 'unknown'
    ? { ...result, findings, madeOf: [callee, ...given, ...(result.madeOf ?? [])] }
    : { ...result, findings };
}

function isShort(code: string, areKnown: boolean): boolean {
  return code.length < (areKnown ? 3000 : 600);
}

/** A wrapper may declare its setting in each arm of an `if`, and its arguments pick one. */
function withoutAlternatives(findings: Finding[]): Finding[] {
  const taken = new Set(findings.flatMap(({ names, isAside, value }) => (value && !isAside ? names : [])));
  return findings.filter(({ names: [name = ''], isAside, command }) => !isAside || command?.site || !taken.has(name));
}

/** A setting is cited where its name is written, and not in a helper that many settings share. */
function isNamedAtSite({ names: [name = ''], site: { declaration, start } }: Finding): boolean {
  const [code, last] = [declaration.text.slice(start, start + 200), name.split(/[-._]/).pop()];
  return ['"', "'", ' '].some((quote) => code.includes(`${last}${quote}`)) || code.includes(`.${name}`);
}
