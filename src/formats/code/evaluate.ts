import { plainValue } from '../../base/value.js';
import type { Expression } from './expression.js';

export type Literal =
  | { kind: 'number'; number: bigint | number; unit?: string }
  | { kind: 'text' | 'word'; text: string }
  | { kind: 'list'; items: Literal[] };

/** Gives the value of what only the caller can know: a name, a call or a record. */
export type Resolve = (expression: Expression) => Literal | undefined;

/** Past this, a value is no setting that docs would state, and constants that double one another could fill memory. */
const MAX_LENGTH = 10_000;

/** The value of an expression, or undefined when it takes more than literals to know it. */
export function evaluate(expression: Expression, resolve: Resolve): Literal | undefined {
  const literal = unbounded(expression, resolve);
  return literal && written(literal).length <= MAX_LENGTH ? literal : undefined;
}

export function plainLiteral(literal: Literal): string {
  return plainValue(literal.kind === 'text' ? literal.text : written(literal));
}

function written(literal: Literal): string {
  if (literal.kind === 'list') return `[${literal.items.map(written).join(', ')}]`;
  if (literal.kind === 'number') return String(literal.number);
  return literal.kind === 'text' ? JSON.stringify(literal.text) : literal.text;
}

function unbounded(expression: Expression, resolve: Resolve): Literal | undefined {
  switch (expression.kind) {
    case 'text':
    case 'word':
      return { kind: expression.kind, text: expression.text };
    case 'integer':
    case 'float': {
      const plain = plainValue(expression.text);
      if (expression.kind === 'integer' && /^-?\d+$/.test(plain)) return { kind: 'number', number: BigInt(plain) };
      return Number.isFinite(Number(plain)) ? { kind: 'number', number: Number(plain) } : undefined;
    }
    case 'measure': {
      const amount = evaluate(expression.amount, resolve);
      return amount?.kind === 'number' && !amount.unit ? { ...amount, unit: expression.unit } : undefined;
    }
    case 'list': {
      const items = expression.items.map((item) => evaluate(item, resolve));
      return items.every((item) => item !== undefined) ? { kind: 'list', items } : undefined;
    }
    case 'operation': {
      const left = evaluate(expression.left, resolve);
      const right = left && evaluate(expression.right, resolve);
      return left && right && operate(expression.operator, left, right);
    }
    default:
      return resolve(expression);
  }
}

function operate(operator: string, left: Literal, right: Literal): Literal | undefined {
  if (operator === '+' && left.kind === 'text' && right.kind === 'text') {
    return { kind: 'text', text: left.text + right.text };
  }
  if (left.kind !== 'number' || right.kind !== 'number') return undefined;
  // Two minutes and thirty seconds are not 32 of anything, and half of one second is not 0.
  const scales = operator === '*' && !(left.unit && right.unit);
  if (!scales && (/^[+-]$/.test(operator) ? left.unit !== right.unit : left.unit || right.unit)) return undefined;
  const [a, b] = [left.number, right.number];
  const number =
    typeof a === 'bigint' && typeof b === 'bigint' ? whole(operator, a, b) : fractional(operator, Number(a), Number(b));
  return number === undefined ? undefined : { kind: 'number', number, unit: left.unit ?? right.unit };
}

/** `/` drops the remainder of whole numbers, and `÷` keeps it. */
function whole(operator: string, a: bigint, b: bigint): bigint | number | undefined {
  if (operator === '+') return a + b;
  if (operator === '-') return a - b;
  if (operator === '*') return a * b;
  if (operator === '|') return a | b;
  if (operator === '÷') return fractional(operator, Number(a), Number(b));
  // Languages differ on how these round a negative number.
  if (a < 0n || b < 0n) return undefined;
  if (operator === '/' || operator === '//') return b === 0n ? undefined : a / b;
  if (b > 256n) return undefined;
  if (operator === '<<') return a << b;
  if (operator === '>>') return a >> b;
  return operator === '**' ? a ** b : undefined;
}

function fractional(operator: string, a: number, b: number): number | undefined {
  const result = { '+': a + b, '-': a - b, '*': a * b, '/': a / b, '÷': a / b, '**': a ** b, '<<': a << b }[operator];
  if (result === undefined || !Number.isFinite(result)) return undefined;
  return Number.isInteger(result) ? result : Number(result.toPrecision(15));
}
