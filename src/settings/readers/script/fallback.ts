import { innerTerms, lastName, stringOf, type Term } from '../../../formats/code/terms/term.js';
import type { Default } from '../../setting.js';
import { is } from './scope.js';
import type { Site } from './sites.js';
import { defaultOf } from './values.js';

/** What stands in for a variable that is not set, by the code around its read: `… ?? 5`, or `… === 'true'`. */
export async function defaultAround(site: Site, name: string): Promise<Default> {
  const { parent, term, scope } = site;
  if (!parent) return { kind: 'none' };
  const inner = innerTerms(parent.term);
  if (is(parent, 'member') || is(parent, 'call')) {
    // A conversion or a method passes on that nothing was set. Any other argument may be anything.
    const isPassedOn = inner[0] === term || (inner[1] === term && lastName(parent.term) !== '');
    return isPassedOn ? defaultAround(parent, name) : { kind: 'none' };
  }
  if (!is(parent, 'operation')) return { kind: 'none' };
  const { operator } = parent.term;
  const [first, second, third] = inner;
  if (operator === 'or') {
    const fallback = await defaultOf(first === term && second ? scope.code(second) : undefined, name);
    return fallback.kind === 'none' ? defaultAround(parent, name) : fallback;
  }
  if (operator === '?' && first === term && second && third && mentions(second, name)) {
    return defaultOf(scope.code(third), name);
  }
  const [, on, off] = /^(?:(true|1)|(false|0))$/.exec(stringOf(second) ?? '') ?? [];
  if ((operator === '==' && on) || (operator === '!=' && off)) {
    return { kind: 'value', value: String(operator === '!='), implied: true };
  }
  return operator === '!=' && !stringOf(second) ? defaultAround(parent, name) : { kind: 'none' };
}

function mentions(term: Term, name: string): boolean {
  return lastName(term) === name || stringOf(term) === name || innerTerms(term).some((each) => mentions(each, name));
}
