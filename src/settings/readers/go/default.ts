import { literalValue } from '../../../formats/code/evaluate.js';
import type { Default } from '../../setting.js';
import { isNil, literalOf, type Value } from './machine/values.js';
import { citationOf } from './source/unit.js';

/** `name` may tell the unit, as `timeout_seconds` does. */
export function defaultOf(value: Value | undefined, name: string): Default {
  const literal = literalOf(value);
  const citation = value?.site && citationOf(value.site);
  if (!literal || (isNil(value) && !citation)) {
    const reason = 'its default is not a literal in the source';
    return { kind: 'unknown', reason, ...(citation && { written: citation.quote }) };
  }
  if (isNil(value)) return { kind: 'none' };
  const implied = value?.kind === 'literal' && value.implied;
  return { kind: 'value', ...literalValue(literal, name), ...(implied ? { implied } : { citation }) };
}
