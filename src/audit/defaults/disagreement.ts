import { parseAmount } from '../../base/amount.js';
import { compareValues, type Value, withUnit } from '../../base/compare-values.js';
import { unitOfName } from '../../base/units.js';
import { plainValue } from '../../base/value.js';
import { valueStated } from '../../prose/stated-value.js';
import type { Statement } from '../../prose/statements.js';
import type { DoubtId } from '../doubts.js';
import { likeness } from '../source/words.js';

const OPPOSITES: [on: string, off: string][] = [
  ['true', 'false'],
  ['on', 'off'],
  ['enabled', 'disabled'],
  ['yes', 'no'],
];
const NO_LITERAL = /[{}<>…]|\.\.\.|::|\(\)|^\(|^(null|nil|none|unset|undefined|empty|required|n\/a|[—–-]|)$/i;

export interface Disagreement {
  /** The stated value in plain form, without its unit. */
  value: string;
  doubts: DoubtId[];
}

export const NOT_COMPARABLE = 'the docs and the source give it in forms that cannot be compared';
export const SAYS_NONE = /^`?(null|nil|none|unset|not set|undefined|empty|""|''|\[\]|\{\})`?$/i;

/** Undefined where the two cannot be compared, or may be the same. */
export type Agreement = 'agrees' | Disagreement | undefined;

function typeOf(value: string): 'amount' | 'boolean' | 'list' | 'text' {
  if (/^-?[\d.]/.test(value) && parseAmount(value)) return 'amount';
  if (/^(true|false)$/.test(value)) return 'boolean';
  return /^\[.*\]$/.test(value) ? 'list' : 'text';
}

/** Where no usual wording gave the value, the text is read for one of the same kind as the actual one. */
export function agreementOf({ value, around }: Statement, actual: Value, name: string): Agreement {
  if (!around) return value ? agreement(value, actual, name) : undefined;
  const stated = valueStated(around, withUnit(actual.value, actual.unit ?? unitOfName(name)), false);
  const result = stated?.agrees ? 'agrees' : stated && agreement(stated.value, actual, name);
  return typeof result === 'object' ? { ...result, doubts: ['loose-wording', ...result.doubts] } : result;
}

/** What to replace in a stated default to make it the actual one, in the docs' own unit and spelling. */
export function rewritten(written: string, actual: Value, name: string): { from: string; to: string } | undefined {
  const bare = written.replaceAll('`', '').replace(/^(["'])(.*)\1$/, '$2');
  const [, digits, gap = '', unit] = /^(-?[\d.,_]*\d)( ?)([a-zµ%]*)$/i.exec(bare) ?? [];
  const from = digits && (gap || !written.includes(bare)) ? digits : bare;
  const own = parseAmount(actual.value);
  const scaled = [1, 1e-3, 1e3, 1 / 60, 60, 1 / 3600, 1 / 1024, 1 / 1024 ** 2].map((by) => (own?.amount ?? 0) * by);
  const amounts = scaled
    .map((each) => `${Number(each.toPrecision(12))}`)
    .filter((each) => /^\d+(\.\d{1,2})?$/.test(each));
  const opposite = OPPOSITES.flatMap(([a, b]) => ({ [a]: b, [b]: a })[bare.toLowerCase()] ?? []);
  const ways = [
    ...opposite.map((word) => (/^[A-Z]/.test(bare) ? word.charAt(0).toUpperCase() + word.slice(1) : word)),
    ...(own && unit ? amounts.map((amount) => (from === digits ? amount : amount + unit)) : []),
    ...(unit && from === digits ? [] : [actual.value + (unit && !own?.unit ? (actual.unit ?? '') : '')]),
  ];
  // A value of the source goes into a page only where no markup can take it for more than text.
  const to = ways.find(
    (each) =>
      /^[\w./:-]+$/.test(each) &&
      agreement(
        bare.replace(from, () => each),
        actual,
        name,
      ) === 'agrees',
  );
  return to === undefined || from === '' ? undefined : { from, to };
}

/** Holds a default as the docs write it against the actual one of `name`. */
export function agreement(written: string, actual: Value, name: string): Agreement {
  const bare = written.replaceAll('`', '').replace(/^Some\((.*)\)$/, '$1');
  const isSwitch = typeOf(actual.value) === 'boolean';
  const word = unquoted(bare).toLowerCase();
  const pair = isSwitch && OPPOSITES.find((each) => each.includes(word));
  const value = pair ? String(pair[0] === word) : unquoted(bare);
  const comparison = compareValues({ value }, withUnit(actual.value, actual.unit ?? unitOfName(name)));
  if (comparison === 'equal' || (SAYS_NONE.test(bare) && /^(|\[\]|\{\})$/.test(actual.value))) return 'agrees';
  const type = typeOf(value);
  if (isSwitch && /^(["']).+\1$/.test(bare) && type === 'text') return { value, doubts: [] };
  if (comparison === 'unsure' || type !== typeOf(actual.value)) return undefined;
  if (type === 'amount') return { value: plainValue(value.replace(/^(-?[\d,_.]+) ?[a-z%]+$/i, '$1')), doubts: [] };
  if (type === 'boolean') {
    // Whether a thing is "enabled" says the opposite of a switch that turns it off.
    const isInverse =
      !/^(true|false)$/i.test(unquoted(bare)) &&
      /(^|[\W_])(no|dis\w+|skip|without|ignore)([\W_]|$)|^(no|disable|skip)[A-Z]/i.test(name);
    return isInverse ? undefined : { value, doubts: [] };
  }
  if (isRespelt(value, actual.value))
    return type === 'list' && dottedItems(value) !== dottedItems(actual.value) ? { value, doubts: [] } : 'agrees';
  const areTemplates = [value, actual.value].every((text) => text.includes('{{'));
  if (NO_LITERAL.test(value) && !areTemplates) return undefined;
  // The program fills in what stands in braces, as in `*.{js,ts}` or `{home}/bin`, and the docs give the result.
  if (/\{.+\}/.test(actual.value) && !areTemplates) return undefined;
  const isPath = [value, actual.value].some((text) => /^[~.]?[/\\]|^[$%]\w/.test(text));
  const [stated = '', own = ''] = [value, actual.value].map((text) => ` ${plainWords(text).join(' ')} `);
  // A class, module or command goes by its full name and by a short one.
  const isShortened = type === 'text' && !isPath && (own.includes(stated) || stated.includes(own));
  if (isShortened || /^\w+(\.\w+)*\.[A-Z]\w+$/.test(value)) return { value, doubts: ['short-name'] };
  // Words with spaces between them may describe the value, unless they are a string in code.
  const isLiteral =
    type === 'list' ||
    /^`(["']).*\1`$/.test(written) ||
    (areTemplates && likeness(value, actual.value) > 0.8) ||
    [value, actual.value].every((text) => /^\S+$/.test(text));
  return { value, doubts: isLiteral && !isPath ? [] : ['free-text'] };
}

/** The plain form, also of a text that has other quotes within it. */
function unquoted(text: string): string {
  return plainValue(plainValue(text).replace(/^(["'])(.*)\1$/, '$2'));
}

/** Docs spell a variant as the code does, and give a list or a set of flags in any order. */
function isRespelt(value: string, actual: string): boolean {
  const [stated, own] = [plainWords(value), plainWords(actual)];
  return stated.join('') === own.join('') || stated.sort().join() === own.sort().join();
}

/** In a list of files or their endings, `.env` is not `env`. */
function dottedItems(list: string): number {
  return list.match(/[[, ]["']?\.\w/g)?.length ?? 0;
}

function plainWords(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
