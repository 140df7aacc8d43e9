import { createContext, Script } from 'node:vm';
import { codeOf, type ProblemSource, Unreadable } from './errors.js';
import { LIMITS } from './limits.js';
import { once } from './once.js';
import { type Unit, unitAround } from './units.js';

export interface Hit {
  index: number;
  length: number;
  /** The first group, where the expression has one that took part. */
  value?: string;
  /** The unit that stands beside the group. */
  unit?: Unit;
}

/** Text with its typography taken out: straight quotes, plain hyphens and dots, and single spaces. */
export function plainText(text: string): string {
  return text
    .normalize('NFC')
    .replace(/[\u00ad\u200b\ufeff]/g, '')
    .replace(/[‘’]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑]/g, '-')
    .replaceAll('…', '...')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Finds a phrase in text as it was written, whatever its line wraps and quotes. */
export function findPhrase(text: string, phrase: string): Hit[] {
  const pattern = escapeRegExp(plainText(phrase))
    .replaceAll('\\.\\.\\.', '(?:\\.\\.\\.|…)')
    .replaceAll("'", "['‘’]")
    .replaceAll('"', '["“”]')
    .replaceAll('-', '[-‐‑]')
    .replaceAll(' ', '\\s+');
  // "retries 2" is not in "retries 25", nor in "retries 2.5".
  const whole = pattern.replace(/^\d/, '(?<!\\d|\\d[.,])$&').replace(/\d$/, '$&(?![.,]?\\d)');
  return [...text.matchAll(new RegExp(whole, 'g'))].map(toHit);
}

/** Compiles a `match` of a watch. `^` and `$` match at each line. */
export function compileMatch(expression: string): RegExp {
  return new RegExp(expression, 'dgm');
}

export function hasGroup(expression: string): boolean {
  // The empty alternative comes first, so that the user's expression is not run.
  return (new RegExp(`|${expression}`).exec('')?.length ?? 0) > 1;
}

/** Making a context takes fifteen times as long as a search does, so all searches share one. */
const sandbox = once(() => ({ script: new Script('[...text.matchAll(pattern)]'), context: createContext() }));

/** Runs a user's regular expression. Only a script can be interrupted, so it runs as one. */
export function runMatch(text: string, expression: string, source: ProblemSource): RegExpExecArray[] {
  const { script, context } = sandbox();
  Object.assign(context, { text, pattern: compileMatch(expression) });
  try {
    return Array.from(script.runInContext(context, { timeout: LIMITS.regexMs }) as RegExpExecArray[]);
  } catch (error) {
    if (codeOf(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
    throw new Unreadable(source, `match /${expression}/ took over the limit of ${LIMITS.regexMs} ms; simplify it`);
  }
}

export function findMatches(text: string, expression: string, source: ProblemSource): Hit[] {
  return runMatch(text, expression, source).map(toHit);
}

function toHit(match: RegExpExecArray): Hit {
  const [whole, value] = match;
  const span = /^[\d.,_]+$/.test(value ?? '') ? match.indices?.[1] : undefined;
  const unit = span && unitAround(match.input, ...span);
  return { index: match.index, length: whole.length, ...(value !== undefined && { value }), ...(unit && { unit }) };
}
