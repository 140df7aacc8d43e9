import { literalOr, printed, printf } from '../builtins.js';
import { operate, plainLiteral } from '../literal.js';
import type { Run } from '../run.js';
import type { Scope } from '../scope.js';
import type { Term, TermOf } from '../terms.js';
import { noteComparison, noteTest, orElse } from '../unset.js';
import {
  integerValue,
  isNil,
  isUnknown,
  literalOf,
  textOf,
  textValue,
  truthOf,
  UNKNOWN,
  unknownFrom,
  type Value,
  wordValue,
} from '../values.js';

const MAX_ITEMS = 2000;

export function operationValue({ operator, operands }: TermOf<'operation'>, scope: Scope, run: Run): Value {
  const of = (term: Term | undefined): Value => (term ? run.evaluator.evaluate(term, scope, run) : UNKNOWN);
  if (operator === 'or' || operator === '??') return orElse(operator, of(operands[0]), () => of(operands[1]), run);
  const values = operands.map(of);
  // Asking whether the environment has a name is a read of it.
  const [item, whole] = operands;
  if (operator === 'in' && item && whole && values[1]?.path) {
    const read = of({ kind: 'index', of: whole, given: [item], start: item.start, end: whole.end });
    if (read.kind === 'literal') return { ...wordValue(false), findings: read.findings };
  }
  const [left = UNKNOWN, right] = values;
  if (operator === 'text') {
    const parts = values.map(printed);
    return parts.includes(undefined) ? unknownFrom(...values) : textValue(parts.join(''));
  }
  if (!right) {
    if (operator === '-') return literalOr(arithmetic('*', integerValue(-1), left), values);
    const truth = truthOf(left);
    if (operator === 'not' && truth !== undefined) return wordValue(!truth);
    return /^([*+]|\.\.\.)$/.test(operator) ? left : unknownFrom(left);
  }
  if (operator === 'and') {
    if (truthOf(left) !== undefined) return truthOf(left) ? right : { ...left, findings: right.findings };
    return truthOf(right) === false ? right : unknownFrom(left, right);
  }
  if (/^([=!<>]=|[<>]|in)$/.test(operator)) {
    noteTest(left, run);
    return compared(operator, left, right);
  }
  if (operator === '%' && textOf(left)) return printf([left, ...(right.kind === 'list' ? right.items : [right])]);
  if (operator === '+' && left.kind === 'list' && right.kind === 'list' && left.items.length < MAX_ITEMS) {
    return { kind: 'list', items: [...left.items, ...right.items] };
  }
  return literalOr(arithmetic(operator, left, right), values);
}

/** Whether a condition holds. Here `or` only joins two questions, and gives neither a default. */
export function holds(condition: Term, scope: Scope, run: Run): boolean | undefined {
  if (condition.kind !== 'operation' || !/^(or|and|not)$/.test(condition.operator)) {
    const value = run.evaluator.evaluate(condition, scope, run);
    noteTest(value, run);
    return truthOf(value);
  }
  const truths = condition.operands.map((operand) => holds(operand, scope, run));
  const decisive = condition.operator === 'or';
  if (condition.operator === 'not') return truths[0] === undefined ? undefined : !truths[0];
  return truths.includes(decisive) ? decisive : truths.includes(undefined) ? undefined : !decisive;
}

function arithmetic(operator: string, left: Value, right: Value): ReturnType<typeof operate> {
  return left.kind === 'literal' && right.kind === 'literal'
    ? operate(operator, left.literal, right.literal)
    : undefined;
}

function compared(operator: string, left: Value, right: Value): Value {
  const order = operator === 'in' ? placeIn(left, right) : orderOf(left, right);
  const findings = /^([=!]=|in)$/.test(operator)
    ? noteComparison(left, right, order === undefined ? undefined : order === 0)
    : undefined;
  if (order === undefined) return unknownFrom(left, right);
  if (operator === '!=' || operator === 'in') return { ...wordValue((order === 0) === (operator === 'in')), findings };
  return { ...wordValue(operator.includes(order === 0 ? '=' : order < 0 ? '<' : '>')), findings };
}

/** It is 0 for an item that the list has. */
function placeIn(item: Value, list: Value): number | undefined {
  const orders = list.kind === 'list' ? list.items.map((each) => orderOf(item, each)) : [undefined];
  return orders.includes(0) ? 0 : orders.includes(undefined) ? undefined : 1;
}

/** Compares as a function for sorting does. Only numbers have an order; other values are just equal or not. */
function orderOf(left: Value, right: Value): number | undefined {
  const [a, b] = [literalOf(left), literalOf(right)];
  if (isNil(right)) {
    if (isUnknown(left)) return undefined;
    return isNil(left) || (left.kind === 'literal' && left.implied && a?.kind === 'list') ? 0 : 1;
  }
  if (left.kind === 'variant' && right.kind === 'variant') return left.field === right.field ? 0 : 1;
  if (!a || !b) return undefined;
  if (a.kind !== 'number' || b.kind !== 'number') {
    return a.kind === b.kind && (textOf(left) ?? plainLiteral(a)) === (textOf(right) ?? plainLiteral(b)) ? 0 : 1;
  }
  const [x, y] = [Number(a.number), Number(b.number)];
  return a.unit === b.unit || x === 0 || y === 0 ? x - y : undefined;
}
