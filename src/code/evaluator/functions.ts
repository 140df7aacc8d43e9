import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import { type Func, lastName } from '../terms.js';
import { noteResult } from '../unset.js';
import { agreed, type FunctionValue, isNil, NIL, UNKNOWN, unknownOf, type Value } from '../values.js';

export function funcOf({ func, scope }: FunctionValue): Func | undefined {
  return func ?? scope.declaration.func;
}

/** The source of a function. Asking for it parses nothing. */
export function codeOf({ func, scope: { declaration } }: FunctionValue): string {
  return declaration.text.slice(func?.start, func?.end);
}

/** Goes through a function with these arguments, and gives its result. */
export function invoke(
  called: FunctionValue,
  given: Value[],
  named: Map<string, Value>,
  explores: boolean,
  run: Run,
): Value {
  const func = funcOf(called);
  if (!func || !run.mayEnter(func)) return UNKNOWN;
  const { types } = run.evaluator;
  const scope = scopeOf(called, func, run);
  const others = new Map(
    [...named].filter(([key]) => !func.parameters.some(({ name, rest }) => name === key && !rest)),
  );
  const passed: Value[] = [];
  for (const [index, { name, type, value: stated, rest }] of func.parameters.entries()) {
    const many: Value =
      rest === 'list' ? { kind: 'list', items: given.slice(index) } : { kind: 'record', fields: others };
    const own = rest ? many : (named.get(name) ?? given[index]);
    const isLeftOut = !own || (stated && own.kind === 'literal' && isUndefined(own));
    const value = isLeftOut ? (stated ? run.evaluator.valueOf(stated, called.scope) : NIL) : own;
    const typed = value.kind === 'unknown' && !value.type && !value.path && type && unknownOf(types.of(type, scope));
    passed.push(value);
    scope.variables.set(name, typed ? typedAs(value, typed) : value);
  }
  for (const { name, type } of func.results ?? []) {
    if (name) scope.variables.set(name, run.evaluator.zeroOf(types.of(type, scope)));
  }
  const result = resultOf({ ...called, func }, scope, passed, explores, run);
  if (result.kind !== 'unknown' || result.type || !func.results) return result;
  const typed = unknownResult(called, run);
  return result.isZero ? run.evaluator.settled(result, typed.type) : typedAs(result, typed);
}

/** An unknown value with what its declared type tells of it. */
function typedAs(value: Value, typed: Value): Value {
  return { ...value, ...typed, from: typed.from ?? value.from } as Value;
}

function isUndefined({ literal }: Extract<Value, { kind: 'literal' }>): boolean {
  return literal.kind === 'word' && literal.text === 'undefined';
}

/** Goes through a function whose arguments are not known. Where one matters, its callers can be asked for it. */
export function explore(called: FunctionValue, run: Run): void {
  const func = funcOf(called);
  if (!func || !run.mayEnter(func)) return;
  const scope = scopeOf(called, func, run);
  for (const { name, type, value } of [func.receiver ?? [], func.parameters, func.results ?? []].flat()) {
    if (value) run.evaluator.evaluate(value, called.scope, run);
    const known = type ? run.evaluator.types.of(type, scope) : name === func.receiver?.name ? scope.owner : undefined;
    scope.variables.set(name, { ...unknownOf(known), fromCaller: called });
  }
  resultOf(called, scope, [], true, run);
}

function scopeOf({ scope: outer, receiver }: FunctionValue, func: Func, run: Run): Scope {
  const scope = outer.ofFunction();
  const type = func.receiver?.type && run.evaluator.types.of(func.receiver.type, outer);
  if (type?.kind === 'struct') scope.owner = type;
  else if (type) {
    const named = type.named ?? { ...scope.site(func), name: lastName(func.receiver?.type) };
    scope.variables.set('Self', { kind: 'type', of: { ...type, named } });
  }
  if (func.receiver) scope.variables.set(func.receiver.name, receiver ?? unknownOf(type ?? scope.owner));
  else if (receiver) scope.variables.set('this', receiver);
  return scope;
}

function resultOf(called: FunctionValue, scope: Scope, given: Value[], explores: boolean, run: Run): Value {
  const func = called.func as Func;
  const before = run.findings.length;
  const results = run.enter(func, explores, () => {
    run.evaluator.execute(func.patterns ?? [], scope, run);
    const ending = run.evaluator.execute(scope.declaration.bodyOf(func), scope, run);
    // A function that declares no result gives nothing when it runs to its end.
    if (!ending && !func.results) run.frame.results.push(NIL);
  });
  return noteResult(successOf(results), called, scope, given, run.findings.slice(before));
}

/** What a function gives when it does not fail. */
function successOf(results: Value[]): Value {
  const tuples = results.flatMap((result) => (result.kind === 'list' && result.isTuple ? [result.items] : []));
  if (tuples.length === 0 || tuples.length < results.length) return agreed(results);
  const successes = tuples.filter((items) => isNil(items.at(-1)));
  const kept = successes.length > 0 ? successes : tuples;
  const items = (kept[0] ?? []).map((_, at) => agreed(kept.map((each) => each[at] ?? UNKNOWN)));
  return { kind: 'list', items, isTuple: true };
}

/** What the signature of a function tells of its result. */
export function unknownResult(called: FunctionValue, run: Run): Value {
  const func = funcOf(called);
  const scope = func && scopeOf(called, func, run);
  const items = (func?.results ?? []).map(({ type }) => unknownOf(scope && run.evaluator.types.of(type, scope)));
  return items.length > 1 ? { kind: 'list', items, isTuple: true } : (items[0] ?? UNKNOWN);
}
