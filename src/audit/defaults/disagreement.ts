import { parseAmount } from '../../base/amount.js';
import { compareValues, type Value, withUnit } from '../../base/compare-values.js';
import { unitOfName } from '../../base/units.js';
import { plainValue } from '../../base/value.js';
import { likeness } from '../source/words.js';

const SWITCHES: Record<string, string> = {
  on: 'true',
  enabled: 'true',
  yes: 'true',
  off: 'false',
  disabled: 'false',
  no: 'false',
};
const NO_LITERAL = /[{}<>…]|\.\.\.|::|\(\)|^\(|^(null|nil|none|unset|undefined|empty|required|n\/a|[—–-]|)$/i;
/** A glob such as `*.{js,ts}` may be spelled out as several. */
const ALTERNATIVES = /\{[\w.*-]*(,[\w.*-]*)+\}/;

export interface Disagreement {
  /** The stated value in plain form, without its unit. */
  value: string;
  doubt?: Pairing;
}

/** A doubt on whether this is the setting and the default that the docs mean. History lifts it. */
export interface Pairing {
  reason: string;
  /** The page can lift it too, by being right about the rest of that source. */
  isLiftedByTrust?: boolean;
  /** It is nearly always borne out, so the finding is withheld while it stands. */
  isGrave?: boolean;
}

/** Undefined where the two cannot be compared, or may be the same. */
export type Agreement = 'agrees' | Disagreement | undefined;

function typeOf(value: string): 'amount' | 'boolean' | 'list' | 'text' {
  if (/^-?[\d.]/.test(value) && parseAmount(value)) return 'amount';
  if (/^(true|false)$/.test(value)) return 'boolean';
  return /^\[.*\]$/.test(value) ? 'list' : 'text';
}

/** Holds a default as the docs write it against the actual one of `name`. */
export function agreement(written: string, actual: Value, name: string): Agreement {
  const bare = written.replaceAll('`', '').replace(/^Some\((.*)\)$/, '$1');
  const isSwitch = typeOf(actual.value) === 'boolean';
  const value = (isSwitch && SWITCHES[bare.toLowerCase()]) || unquoted(bare);
  const comparison = compareValues({ value }, withUnit(actual.value, actual.unit ?? unitOfName(name)));
  if (comparison === 'equal') return 'agrees';
  const type = typeOf(value);
  if (isSwitch && /^(["']).+\1$/.test(bare) && type === 'text')
    return { value, doubt: { reason: 'the two are not of one type' } };
  if (comparison === 'unsure' || type !== typeOf(actual.value)) return undefined;
  if (type === 'amount') return { value: plainValue(value.replace(/^(-?[\d,_.]+) ?[a-z%]+$/i, '$1')) };
  if (type === 'boolean') {
    // Whether a thing is "enabled" says the opposite of a switch that turns it off.
    const isInverse =
      !/^(true|false)$/i.test(bare) &&
      /(^|[\W_])(no|dis\w+|skip|without|ignore)([\W_]|$)|^(no|disable|skip)[A-Z]/i.test(name);
    return isInverse ? undefined : { value };
  }
  if (isRespelt(value, actual.value)) return 'agrees';
  const areTemplates = [value, actual.value].every((text) => text.includes('{{'));
  if (NO_LITERAL.test(value) && !areTemplates) return undefined;
  if (ALTERNATIVES.test(actual.value)) return undefined;
  const isPath = [value, actual.value].some((text) => /^[~.]?[/\\]|^[$%]\w/.test(text));
  const [stated = '', own = ''] = [value, actual.value].map((text) => ` ${wordsOf(text).join(' ')} `);
  // A class, module or command goes by its full name and by a short one.
  const isShortened = type === 'text' && !isPath && (own.includes(stated) || stated.includes(own));
  if (isShortened || /^\w+(\.\w+)*\.[A-Z]\w+$/.test(value))
    return { value, doubt: { reason: 'one thing can have several names', isGrave: true } };
  // Words with spaces between them may describe the value, not give it.
  const isLiteral =
    type === 'list' ||
    (areTemplates && likeness(value, actual.value) > 0.8) ||
    [value, actual.value].every((text) => /^\S+$/.test(text));
  return { value, doubt: isLiteral && !isPath ? undefined : { reason: 'text can be written in several ways' } };
}

/** The plain form, also of a text that has other quotes within it. */
function unquoted(text: string): string {
  return plainValue(plainValue(text).replace(/^(["'])(.*)\1$/, '$2'));
}

/** Docs spell a variant as the code does, and give a list or a set of flags in any order. */
function isRespelt(value: string, actual: string): boolean {
  const [stated, own] = [wordsOf(value), wordsOf(actual)];
  return stated.join('') === own.join('') || stated.sort().join() === own.sort().join();
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}
