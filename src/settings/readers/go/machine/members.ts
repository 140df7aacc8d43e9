import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import type { Types } from '../types.js';
import type { Run } from './run.js';
import { isImplied, textOf, unknownFrom, unknownOf, type Value, zeroOf } from './values.js';

/** A field of a value whose type is the struct that declares it. */
export function fieldOf(owner: Value, field: Field, types: Types): Value {
  const type = owner.type?.kind === 'struct' ? types.of(field.type, owner.type.scope) : undefined;
  let value = owner.kind === 'struct' ? owner.fields.get(field.name) : undefined;
  if (!value) {
    value = type && owner.kind === 'struct' && !owner.isOpen ? zeroOf(type) : unknownOf(type);
    value.isGiven = owner.isGiven;
    // What is written to an inner struct must stay with the outer one.
    if (owner.kind === 'struct' && value.kind === 'struct') owner.fields.set(field.name, value);
  }
  const isOwn = value.type && type?.kind !== value.type.kind && value.kind === 'struct';
  return { ...value, type: isOwn ? value.type : type, origin: [...(owner.origin ?? []), field] };
}

/** The struct that has a field of this name: the value itself, or one that is embedded in it. */
export function ownerOf(value: Value, name: string, types: Types): { owner: Value; field: Field } | undefined {
  for (const { type, path } of value.type ? types.withEmbedded(value.type) : []) {
    const field = type.kind === 'struct' ? type.fields.find((each) => each.name === name) : undefined;
    if (field) return { owner: through(value, path, types), field };
  }
  return undefined;
}

export function through(value: Value, path: Field[], types: Types): Value {
  return path.reduce((owner, field) => fieldOf(owner, field, types), value);
}

/** A field or method. */
export function memberOf(value: Value, name: string, types: Types): Value {
  if (name === 'Duration' && (value.kind === 'literal' || value.type?.kind === 'duration')) return value;
  const found = ownerOf(value, name, types);
  if (found) return fieldOf(found.owner, found.field, types);
  const around = value.type ? types.withEmbedded(value.type) : [];
  for (const { type, path } of around) {
    const unit = types.method(type, name);
    if (unit) return { kind: 'function', unit, receiver: through(value, path, types) };
  }
  if (value.kind === 'outside') return { ...value, name, type: undefined };
  const written = value.kind === 'struct' && value.fields.get(name);
  const outside = around.map(({ type }) => type).find((type) => type.kind === 'outside');
  // A command of cobra's is named by the first word of its `Use`.
  const within = value.kind === 'struct' ? textOf(value.fields.get('Use'))?.split(' ')[0] : undefined;
  if (written) return written;
  if (outside) return { kind: 'outside', from: outside.from, name, within, isGiven: value.isGiven };
  return { ...unknownFrom(value), option: value.option };
}

/** Makes the fields of a struct unknown, after code that was not followed may have written to `which` of them. */
export function forget(value: Value | undefined, run: Run, which: 'all' | 'unset' = 'all'): void {
  if (value?.kind !== 'struct' || value.type?.kind !== 'struct' || value.isOpen) return;
  for (const field of value.type.fields) {
    const before = fieldOf(value, field, run.machine.types);
    const isForgotten = which === 'all' ? before.type?.kind !== 'outside' : isImplied(before);
    if (which === 'unset' && before.kind === 'struct' && !before.type?.isPointer) forget(before, run, which);
    else if (isForgotten) run.write(value.fields, field.name, before, unknownOf(before.type));
  }
}
