import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import { type Assignment, isPointed, type Term } from '../terms.js';
import type { Type } from '../types.js';
import { noteOverride } from '../unset.js';
import { copyOf, isNil, UNKNOWN, unknownFrom, unknownOf, type Value } from '../values.js';
import { fieldOf, forget, holderOf, keyOf } from './members.js';

export function assign({ targets, values, declares, type: written }: Assignment, scope: Scope, run: Run): void {
  const { evaluator } = run;
  const type = written && evaluator.types.of(written, scope);
  const given = values.map((term) => evaluator.settled(evaluator.evaluate(term, scope, run, type), type));
  const [only] = given;
  const isOneForAll = only && given.length === 1 && (targets.length > 1 || (only.kind === 'list' && only.isTuple));
  const items = isOneForAll ? partsOf(only, targets.length) : given;
  for (const [index, target] of targets.entries()) {
    const item = items[index] ?? (type && values.length === 0 ? evaluator.zeroOf(type) : UNKNOWN);
    const value = type ? declaredAs(item, type) : item;
    if (declares) declare(target, value, scope);
    else store(target, value, scope, run);
  }
}

/** The values that one gives to several names. Where it is not a list, the first is the likeliest to be it. */
function partsOf(whole: Value, count: number): Value[] {
  if (whole.kind === 'list') return whole.items;
  const part = { ...unknownFrom(whole), site: whole.site };
  return Array.from({ length: count }, (_, index) => (index === 0 && whole.kind === 'unknown' ? whole : part));
}

/** Makes a name, or each of a list of names, a variable of this block. */
export function declare(target: Term, value: Value, scope: Scope): void {
  if (target.kind === 'name') scope.variables.set(target.name, value);
  if (target.kind !== 'list') return;
  const parts = partsOf(value, target.items.length);
  for (const [index, each] of target.items.entries()) declare(each, parts[index] ?? UNKNOWN, scope);
}

/** A nil pointer to a struct is there to be filled by a library, and an interface keeps the type of what it holds. */
function declaredAs(value: Value, type: Type): Value {
  if (type.kind === 'struct' && !type.isClass && isNil(value)) return unknownOf(type);
  if (type.kind === 'outside' && value.kind === 'unknown') return { ...value, type, from: value.from ?? type.from };
  return type.kind === 'other' || type.kind === 'outside' || value.kind === 'variant' ? value : { ...value, type };
}

export function store(target: Term, value: Value, scope: Scope, run: Run): void {
  const { evaluator } = run;
  if (target.kind === 'name') {
    const own = scope.holderOf(target.name);
    const isOuter = !own && !evaluator.program.language.declaresByAssigning;
    const holder = own ?? scope.root.variables;
    const before = isOuter ? evaluator.globals.named(target.name, scope) : holder.get(target.name);
    noteOverride(holder, target.name, before ?? UNKNOWN, value, run);
    run.write(holder, target.name, value.type || !before?.type ? value : { ...value, type: before.type }, before);
  } else if (target.kind === 'member') {
    const outer = evaluator.evaluate(target.of, scope, run);
    const found = holderOf(outer, target.name, evaluator);
    const whole = found?.whole ?? outer;
    const written = whole.kind === 'record' ? whole.fields.get(target.name) : undefined;
    const before = found ? fieldOf(whole, found.field, found.owner, evaluator) : (written ?? UNKNOWN);
    if (run.frame.explores)
      for (const each of run.observers) each.store?.(target, whole, found ? before : whole, value, scope, run);
    const fields = whole.kind === 'record' ? whole.fields : new Map<string, Value>();
    noteOverride(fields, target.name, before, value, run);
    run.write(fields, target.name, value, before);
    if (whole.kind === 'record' && !whole.keys?.has(target.name)) whole.keys?.set(target.name, scope.site(target));
  } else if (target.kind === 'operation' && isPointed(target) && target.operands[0]) {
    const pointed = evaluator.evaluate(target.operands[0], scope, run);
    if (pointed.kind === 'record') overwrite(pointed, copyOf(value), run);
    else store(target.operands[0], value, scope, run);
  } else if (target.kind === 'index') {
    const [whole = UNKNOWN, index] = [target.of, ...target.given].map((each) => evaluator.evaluate(each, scope, run));
    const key = keyOf(index);
    if (whole.kind === 'record' && key !== undefined) {
      noteOverride(whole.fields, key, UNKNOWN, value, run);
      run.write(whole.fields, key, value, whole.fields.get(key) ?? UNKNOWN);
    } else if (whole.kind !== 'unknown' && !whole.findings) {
      store(target.of, whole.kind === 'record' ? { ...whole, isOpen: true } : unknownOf(whole.type), scope, run);
    }
  } else if (target.kind === 'list') {
    const parts = partsOf(value, target.items.length);
    for (const [index, each] of target.items.entries()) store(each, parts[index] ?? UNKNOWN, scope, run);
  }
}

/** `*c = DefaultConfig` changes the struct for all that point to it. */
function overwrite(struct: Extract<Value, { kind: 'record' }>, value: Value, run: Run): void {
  const { type } = struct;
  if (value.kind !== 'record') forget(struct, run, 'all');
  else if (type?.kind === 'struct') {
    for (const field of type.fields) {
      const given = { ...fieldOf(value, field, type, run.evaluator), origin: undefined };
      run.write(struct.fields, field.name, given, fieldOf(struct, field, type, run.evaluator));
    }
  }
}
