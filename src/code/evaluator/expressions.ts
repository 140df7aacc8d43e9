import type { Site } from '../declaration.js';
import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import { type Entry, named, RESULT, type Term, type TermOf } from '../terms.js';
import type { StructType, Type } from '../types.js';
import { type Call, type FunctionValue, itemsOf, textValue, UNKNOWN, unknownFrom, type Value } from '../values.js';
import { itemOf, keyOf } from './members.js';
import { operationValue } from './operators.js';

/** `expected` is the type of a record that does not name its own. */
export function evaluate(term: Term, scope: Scope, run: Run, expected?: Type): Value {
  run.steps++;
  const found = unplaced(term, scope, run, expected);
  const isPlaced = found.site || term.kind === 'name' || (found.kind === 'literal' && found.implied) || found.origin;
  const value = isPlaced ? found : { ...found, site: scope.site(term) };
  if (run.frame.explores) for (const observer of run.observers) observer.term?.(term, value, scope, run);
  return value;
}

function unplaced(term: Term, scope: Scope, run: Run, expected?: Type): Value {
  const { evaluator } = run;
  switch (term.kind) {
    case 'literal':
      return { kind: 'literal', literal: term.literal, site: scope.site(term) };
    case 'name':
      return scope.holderOf(term.name)?.get(term.name) ?? run.own(evaluator.globals.named(term.name, scope));
    case 'member': {
      const whole = evaluate(term.of, scope, run);
      const value = evaluator.memberOf(whole, term.name);
      if (value.kind !== 'unknown') return whole.kind === 'record' ? value : run.own(value);
      const isItem = whole.path || evaluator.program.language.membersAreItems;
      return (isItem && observedRead(term, whole, textValue(term.name), scope, run)) || value;
    }
    case 'index': {
      const [whole = UNKNOWN, ...given] = [term.of, ...term.given].map((each) => evaluate(each, scope, run));
      const value = itemOf(whole, given[0]);
      if (value.kind !== 'unknown') return value;
      const read = observedRead(term, whole, given[0] ?? UNKNOWN, scope, run);
      return read ?? (value.importer ? { ...value, madeOf: given } : value);
    }
    case 'call':
      return evaluator.callValue(term, scope, run);
    case 'list': {
      const { values, isOpen } = spread(term.items, scope, run);
      return isOpen ? unknownFrom(...values) : { kind: 'list', items: values };
    }
    case 'record':
      return record(term, scope, run, expected);
    case 'operation':
      return operationValue(term, scope, run);
    case 'function':
      return declared({ kind: 'function', name: term.name ?? '', func: term, scope }, term, run);
    case 'struct':
      return typeValue(evaluator.types.declared(term, { ...scope.site(term), name: '' }, scope), run);
    case 'import': {
      const module: Value = { kind: 'unknown', from: term.from, path: term.from, importer: scope.declaration.file };
      const whole = evaluator.program.language.wholeModule;
      if (term.name) return evaluator.memberOf(module, term.name);
      return (whole && evaluator.globals.exported(term.from, whole, scope.declaration.file)) || module;
    }
    case 'block': {
      const inner = scope.inner();
      inner.variables.set(RESULT, UNKNOWN);
      evaluator.execute(term.body, inner, run);
      return inner.variables.get(RESULT) ?? UNKNOWN;
    }
    case 'other':
      return { kind: 'unknown', madeOf: term.parts.map((part) => evaluate(part, scope, run)) };
  }
}

/** What the first observer that knows a call makes of it. */
export function observed(call: Call, run: Run): Value | undefined {
  for (const observer of run.observers) {
    const result = observer.call?.(call, run);
    if (result) return result;
  }
  return undefined;
}

function observedRead(term: Term, receiver: Value, key: Value, scope: Scope, run: Run): Value | undefined {
  const [{ from }, site] = [receiver, scope.site(term)];
  return observed({ name: '[]', receiver, from, given: [key], named: new Map(), term, scope, site }, run);
}

/** The values of some items or arguments. They are open if one of them spreads a list that is not known. */
export function spread(terms: Term[], scope: Scope, run: Run): { values: Value[]; isOpen: boolean } {
  let isOpen = false;
  const values = terms.flatMap((term) => {
    const value = evaluate(term, scope, run);
    const items = isSpread(term) ? itemsOf(value) : [value];
    isOpen ||= !items;
    return items ?? [value];
  });
  return { values, isOpen };
}

function isSpread(term: Term): boolean {
  return term.kind === 'operation' && term.operator === '...';
}

/** The fields of a record, or the named arguments of a call. */
export function recordOf(entries: Entry[], scope: Scope, run: Run, type?: Type): Extract<Value, { kind: 'record' }> {
  const [fields, keys] = [new Map<string, Value>(), new Map<string, Site>()];
  const made: Value = { kind: 'record', fields, keys, type };
  for (const [index, entry] of entries.entries()) {
    const value = evaluate(entry.value, scope, run, type && 'of' in type ? type.of : undefined);
    const written = typeof entry.key === 'string' && type?.kind === 'map' ? named(entry, entry.key) : entry.key;
    const key = typeof written === 'object' ? keyOf(evaluate(written, scope, run)) : written;
    const name =
      key ?? (!written && !isSpread(entry.value) && type?.kind === 'struct' ? type.fields[index]?.name : undefined);
    if (name !== undefined) {
      fields.set(name, value);
      keys.set(name, scope.site(entry));
      continue;
    }
    const base = written ? UNKNOWN : run.evaluator.settled(value, type);
    if (base.kind !== 'record' || base.isOpen)
      Object.assign(made, { isOpen: true, path: base.path, fromCaller: base.fromCaller });
    // What a struct is completed from gives only the fields that are left.
    for (const [each, field] of base.kind === 'record' ? base.fields : []) {
      if (type?.kind === 'struct' && fields.has(each)) continue;
      fields.set(each, field);
      const site = base.kind === 'record' && base.keys?.get(each);
      if (site) keys.set(each, site);
    }
  }
  return made;
}

function record(term: TermOf<'record'>, scope: Scope, run: Run, expected?: Type): Value {
  const type = term.type ? run.evaluator.types.of(term.type, scope) : expected;
  const { entries } = term;
  const [first] = entries;
  // Several libraries wrap a duration in a struct, only to give it methods.
  const wraps = type?.kind === 'struct' && type.fields.length === 1 && type.fields[0]?.name === 'Duration';
  if (first && entries.length === 1 && (type?.kind === 'duration' || wraps))
    return { ...evaluate(first.value, scope, run), type };
  if (type?.kind === 'list' || (type?.kind !== 'struct' && first && !first.key && !isSpread(first.value))) {
    const inner = type?.kind === 'list' ? type.of : undefined;
    return { kind: 'list', items: entries.map(({ value }) => evaluate(value, scope, run, inner)), type };
  }
  const made = { ...recordOf(entries, scope, run, type), site: scope.site(term) };
  if (type?.kind !== 'outside') return made;
  const { name, from } = type;
  const result = observed({ name, from, given: [], named: made.fields, term, scope, site: made.site }, run);
  return { ...made, findings: result?.findings };
}

/** A function where it is written. What its marks and its body declare is seen here, whether or not it is called. */
function declared(value: FunctionValue, term: TermOf<'function'>, run: Run): Value {
  const { scope } = value;
  if (!run.frame.explores || !run.enters(term, scope)) return value;
  const before = run.findings.length;
  const marks = (term.marks ?? []).map((mark) => evaluate(mark, scope, run));
  for (const observer of run.observers) observer.marked?.(value, marks, scope, run);
  run.aside(() => run.evaluator.explore(value, run));
  return { ...value, findings: run.findings.slice(before).filter(({ isRead }) => !isRead) };
}

/** A type where it is written. Its members are gone through as the statements of a file are. */
export function typeValue(type: Type, run: Run): Value {
  if (type.kind === 'struct' && run.frame.explores) exploreMembers(type, run);
  return { kind: 'type', of: type };
}

function exploreMembers({ fields, scope }: StructType, run: Run): void {
  for (const field of fields) {
    if (field.value && run.enters(field.value, scope)) evaluate(field.value, scope, run);
    if (!field.marks || !scope.owner?.isClass) continue;
    const marks = field.marks.map((mark) => evaluate(mark, scope, run));
    for (const observer of run.observers) observer.marked?.(field, marks, scope, run);
  }
}
