import { posix } from 'node:path';
import { unitNamed } from '../base/units.js';
import { type Literal, measured, numberLiteral, operate, plainLiteral } from './literal.js';
import type { Run } from './run.js';
import { orElse } from './unset.js';
import {
  type Call,
  integerValue,
  isNil,
  itemsOf,
  literalOf,
  textOf,
  textValue,
  UNKNOWN,
  unknownFrom,
  type Value,
} from './values.js';

/** A pure function of a standard library. A method is given its receiver first. Undefined means that it does not apply. */
export type Builtin = (given: Value[], call: Call, run: Run) => Value | undefined;

export function literalOr(literal: Literal | undefined, given: Value[]): Value {
  return literal ? { kind: 'literal', literal } : unknownFrom(...given);
}

/** Gives its first argument in another type, or a pointer to it. */
export const same: Builtin = ([first]) => first;

/** Like `same`, for a function that means something else when it has more arguments. */
export const only: Builtin = (given) => (given.length === 1 ? given[0] : undefined);

/** Reads a number from a text. What is unset stays so. */
export const parseNumber = ([first]: Value[]): Value | undefined => {
  const text = textOf(first);
  if (!first || !text) return first;
  const literal = numberLiteral(text, /^-?\d+$/.test(text));
  return literal ? { ...first, kind: 'literal', literal } : unknownFrom(first);
};

/** Adds up amounts of time. A positional one has the unit at its place, and a named one has its name. */
export function duration(...units: (string | undefined)[]): Builtin {
  return (given, { named }) => {
    const amounts = [...given.map((value, index) => [units[index], value] as const), ...named];
    const parts = amounts.map(([unit, value]): Literal | undefined => measured(literalOf(value), unitNamed(unit)));
    const sum = parts.length > 0 ? parts.reduce((a, b) => a && b && operate('+', a, b)) : undefined;
    return literalOr(sum, [...given, ...named.values()]);
  };
}

/** A duration whose unit ends the name of the function, as in `from_secs` and `ofMinutes`. */
export const durationByName: Builtin = (given, call, run) =>
  duration(/^(?:from_?|From|of)?([a-zA-Z]+)/.exec(call.name)?.[1])(given, call, run);

/** A function of texts. Its result still stands for the setting that the first was read from. */
export function onTexts(work: (...texts: string[]) => string | string[]): Builtin {
  return (given) => {
    const [first = UNKNOWN] = given;
    const texts = given.slice(0, work.length || given.length).map(textOf);
    if (isNil(first)) return first;
    if (texts.length < Math.max(1, work.length) || texts.includes(undefined)) return undefined;
    const result = work(...(texts as string[]));
    if (result === texts[0]) return first;
    const { findings } = first;
    if (typeof result === 'string') return { ...textValue(result), findings: texts[0] ? findings : undefined };
    return texts[0] ? { kind: 'list', items: result.map(textValue), findings } : first;
  };
}

export const upper = onTexts((text) => text.toUpperCase());
export const lower = onTexts((text) => text.toLowerCase());
export const trim: Builtin = (given, call, run) => {
  const letters = textOf(given[1]) ?? ' \t\r\n';
  const set = `[${letters.replace(/[\\\]^-]/g, '\\$&')}]+`;
  return onTexts((text) => text.replace(new RegExp(`^${set}|${set}$`, 'g'), ''))(given, call, run);
};
export const replaceAll = onTexts((text, old, next) => text.split(old).join(next));
export const split = onTexts((text, separator) => text.split(separator));
export const joinPath = onTexts((...parts) => posix.join(...parts));

/** The texts of a list, with a separator between them. */
export const joinTexts: Builtin = ([list, between]) => {
  const [parts, separator] = [itemsOf(list)?.map(textOf), textOf(between)];
  return !parts || parts.includes(undefined) || separator === undefined ? undefined : textValue(parts.join(separator));
};

/** How a value reads when it is put into a text. Languages differ on anything but texts and plain numbers. */
export function printed(value: Value | undefined): string | undefined {
  if (value?.kind !== 'literal' || isNil(value)) return undefined;
  const { literal } = value;
  if (literal.kind === 'list' || (literal.kind === 'number' && literal.unit)) return undefined;
  return literal.kind === 'text' ? literal.text : plainLiteral(literal);
}

/** Fills each of the `slots` of a format with the next argument. A format that still has `others` is not known. */
export function format(slots: RegExp, others: RegExp): (given: Value[]) => Value {
  return (given) => {
    const [template, ...texts] = given.map(printed);
    if (template === undefined || texts.includes(undefined) || others.test(template.replace(slots, ''))) {
      return unknownFrom(...given);
    }
    return textValue(
      template.replace(slots, (slot) => (slot === '%q' ? JSON.stringify(texts.shift()) : (texts.shift() ?? ''))),
    );
  };
}

export const printf = format(/%[sdvtq]/g, /%/);

export const length: Builtin = ([first]) => {
  const count = (textOf(first) ?? itemsOf(first))?.length;
  return count === undefined ? undefined : { ...integerValue(count), findings: count ? undefined : first?.findings };
};

/** The first argument that is set. With `??` only nothing counts as unset, and with `or` whatever is empty. */
export function firstSet(operator: 'or' | '??'): Builtin {
  return (given, _, run) => (given.length > 0 ? given.reduce((a, b) => orElse(operator, a, () => b, run)) : undefined);
}

/** A list that is empty without an argument, and else a copy of the first. */
export const list: Builtin = ([first]) => first ?? { kind: 'list', items: [] };

/** A table of the records and the named arguments that it is given. */
export const table: Builtin = (given, { named }) => {
  const records = given.flatMap((each) => (each.kind === 'record' ? each : []));
  return {
    kind: 'record',
    fields: new Map([...records.flatMap(({ fields }) => [...fields]), ...named]),
    keys: new Map(records.flatMap(({ keys = [] }) => [...keys])),
    isOpen: records.length < given.length || records.some(({ isOpen }) => isOpen),
  };
};

/** The pairs of a table. */
export const entries: Builtin = ([first]) => {
  if (first?.kind !== 'record' || first.isOpen) return undefined;
  const items = [...first.fields].map(([key, value]): Value => {
    return { kind: 'list', items: [{ ...textValue(key), site: first.keys?.get(key) }, value] };
  });
  return { kind: 'list', items };
};

/** Calls a function with each item of a list, as `map` and `forEach` do. */
export const mapItems: Builtin = ([items, work], _, run) => {
  if (items?.kind !== 'list' || work?.kind !== 'function' || run.isSpent) return undefined;
  return { kind: 'list', items: items.items.map((item) => run.evaluator.apply(work, [item], run)) };
};
