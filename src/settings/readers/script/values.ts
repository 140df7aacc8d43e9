import { unitNamed } from '../../../base/units.js';
import { clip } from '../../../base/words.js';
import {
  evaluate,
  type Literal,
  literalValue,
  measured,
  operate,
  plainLiteral,
} from '../../../formats/code/evaluate.js';
import { lastName, type TermOf } from '../../../formats/code/terms/term.js';
import type { Default } from '../../setting.js';
import { entriesOf, type Fuel, follow, fuel } from './follow.js';
import { type Call, type Code, is, receiver } from './scope.js';
import { variableReadBy } from './variable-read.js';

const UNSET: Literal = { kind: 'word', text: 'None' };
const MINUS_ONE: Literal = { kind: 'number', number: -1n };

/** Calls that change the type of their first argument, and leave its value as a user would write it. */
const CONVERSIONS =
  /^(int|float|str|list|tuple|set|frozenset|Path|Decimal|SecretStr|Number|String|Set|URL|parse(Int|Float)|loads|dumps|stringify)$/;
const EMPTY: Record<string, Literal> = { list: { kind: 'list', items: [] }, dict: { kind: 'word', text: '{}' } };
const METHODS: [RegExp, (text: string) => string][] = [
  [/^(upper|toUpperCase)$/, (text) => text.toUpperCase()],
  [/^(lower|toLowerCase)$/, (text) => text.toLowerCase()],
  [/^(strip|trim|toString)$/, (text) => text.trim()],
];

const isUnset = (literal: Literal): boolean => literal.kind === 'word' && /^(None|null|undefined)$/.test(literal.text);

/** The default that this code gives. `name` may tell its unit. */
export async function defaultOf(code: Code | undefined, name = ''): Promise<Default> {
  if (!code) return { kind: 'none' };
  const literal = await literalOf(code);
  if (literal && isUnset(literal)) return { kind: 'none' };
  const { term, scope } = await follow(code);
  if (literal) return { kind: 'value', ...literalValue(literal, name), citation: scope.module.cite(term.at) };
  const written = clip(
    scope.module.text
      .slice(...term.at)
      .replace(/\s+|,(?=\s*[)\]}])/g, '')
      .replaceAll("'", '"'),
    2000,
  );
  return { kind: 'unknown', reason: 'its default is worked out when the program runs', written };
}

export async function textOf(code: Code | undefined): Promise<string | undefined> {
  const literal = code && (await literalOf(code));
  return literal?.kind === 'text' ? literal.text : undefined;
}

/** A string, or each of a list of strings. */
export async function textsOf(code: Code | undefined): Promise<string[]> {
  const literal = code && (await literalOf(code));
  const items = literal?.kind === 'list' ? literal.items : [literal];
  return items.flatMap((each) => (each?.kind === 'text' ? each.text : []));
}

export async function isTrue(code: Code | undefined): Promise<boolean> {
  const literal = code && (await literalOf(code));
  return literal !== undefined && plainLiteral(literal) === 'true';
}

/** The plain values of a list whose every item is known. */
export async function choicesOf(code: Code | undefined): Promise<string[] | undefined> {
  const literal = code && (await literalOf(code));
  return literal?.kind === 'list' && literal.items.length > 0 ? literal.items.map(plainLiteral) : undefined;
}

/** What code comes to when no variable of the environment is set. */
async function literalOf(code: Code, left = fuel()): Promise<Literal | undefined> {
  if (left.steps-- <= 0) return undefined;
  const found = await follow(code, left);
  const variable = await variableReadBy(found);
  if (variable) return variable.fallback ? literalOf(variable.fallback, left) : UNSET;
  if (is(found, 'literal')) return evaluate(found.term.expression);
  if (is(found, 'list')) {
    const items = await all(
      found.term.items.map((item) => found.scope.code(item)),
      left,
    );
    return items && { kind: 'list', items };
  }
  if (is(found, 'operation')) return ofOperation(found, left);
  const entries = await entriesOf(found, left);
  if (!entries) return is(found, 'call') ? ofCall(found, left) : undefined;
  const values = await all(
    entries.map(({ value }) => value),
    left,
  );
  const pairs = values?.map((value, index) => `${entries[index]?.key}: ${plainLiteral(value)}`);
  return pairs && { kind: 'word', text: `{${pairs.sort().join(', ')}}` };
}

/** The value of each, or undefined if any is not known. */
async function all(codes: Code[], left: Fuel): Promise<Literal[] | undefined> {
  const literals: Literal[] = [];
  for (const code of codes) {
    const literal = await literalOf(code, left);
    if (!literal) return undefined;
    literals.push(literal);
  }
  return literals;
}

async function ofOperation({ term, scope }: Code<TermOf<'operation'>>, left: Fuel): Promise<Literal | undefined> {
  const { operator } = term;
  const [first, ...others] = term.operands.map((operand) => scope.code(operand));
  const head = first && (await literalOf(first, left));
  if (!head) return first ? undefined : { kind: 'text', text: '' };
  if (operator === 'or' || operator === '?') {
    const isFalse = head.kind === 'text' ? head.text === '' : isUnset(head) || /^(false|0|)$/.test(plainLiteral(head));
    const chosen = operator === 'or' ? (isFalse ? others[0] : first) : others[isFalse ? 1 : 0];
    return chosen && literalOf(chosen, left);
  }
  const rest = await all(others, left);
  if (!rest) return undefined;
  const [second] = rest;
  if (operator === 'text') {
    const parts = [head, ...rest].map((each) => (each.kind === 'text' ? each.text : plainLiteral(each)));
    return [head, ...rest].some(isUnset) ? undefined : { kind: 'text', text: parts.join('') };
  }
  if (!second) return operator === '-' ? operate('*', MINUS_ONE, head) : operator === '+' ? head : undefined;
  if (operator === '+' && head.kind === 'list' && second.kind === 'list')
    return { kind: 'list', items: [...head.items, ...second.items] };
  if (operator !== '==' && operator !== '!=') return operate(operator, head, second);
  const isSame = isUnset(head) ? isUnset(second) : plainLiteral(head) === plainLiteral(second);
  return { kind: 'word', text: String(isSame === (operator === '==')) };
}

async function ofCall(call: Call, left: Fuel): Promise<Literal | undefined> {
  const { term, scope } = call;
  const [name, [first]] = [lastName(term), term.args];
  if (name === 'timedelta') return ofTimedelta(call, left);
  if (CONVERSIONS.test(name)) {
    const literal = first ? await literalOf(scope.code(first), left) : EMPTY[name];
    const number = literal?.kind === 'text' && /^(int|float|Number|parse\w+)$/.test(name) ? literal.text : undefined;
    if (name === 'Path' && term.args.length > 1) return undefined;
    return number ? evaluate({ kind: /^\d+$/.test(number) ? 'integer' : 'float', text: number }) : literal;
  }
  const [method, object] = [METHODS.find(([names]) => names.test(name))?.[1], receiver(call)];
  const literal = method && object && (await literalOf(object, left));
  return method && literal?.kind === 'text' ? { kind: 'text', text: method(literal.text) } : undefined;
}

async function ofTimedelta({ term, scope }: Call, left: Fuel): Promise<Literal | undefined> {
  const units = [...['days', 'seconds'].slice(0, term.args.length), ...term.named.map(({ key }) => String(key))];
  const amounts = await all(
    [...term.args, ...term.named.map(({ value }) => value)].map((each) => scope.code(each)),
    left,
  );
  const terms = amounts?.map((amount, index) => measured(amount, unitNamed(units[index])));
  return terms?.length ? terms.reduce((sum, each) => sum && each && operate('+', sum, each)) : undefined;
}
