import type * as z from 'zod';
import { nearest } from '../base/words.js';
import { EVIDENCE_KINDS, EVIDENCE_SCHEMAS } from './evidence-schemas.js';
import { watchJsonSchema } from './schema.js';

/** Something wrong in a watch, and the path of the key where it is. */
export interface Mistake {
  path: PropertyKey[];
  message: string;
}

interface SchemaNode {
  properties?: Record<string, SchemaNode>;
  additionalProperties?: SchemaNode | boolean;
  items?: SchemaNode;
  anyOf?: SchemaNode[];
}

const SHAPES: Record<string, string> = { object: 'keys and values', record: 'keys and values', array: 'a list' };

/** Turns the schema's complaints about `data` into mistakes that a person can fix. */
export function mistakesIn(issues: readonly z.core.$ZodIssue[], data: unknown, base: PropertyKey[] = []): Mistake[] {
  // A misspelt key also leaves a required one missing; the spelling is the cause.
  const unknownFirst = [...issues].sort(
    (a, b) => Number(b.code === 'unrecognized_keys') - Number(a.code === 'unrecognized_keys'),
  );
  return unknownFirst.flatMap((issue): Mistake[] => {
    const path = [...base, ...issue.path];
    const found = valueAt(data, path);
    if (issue.code === 'unrecognized_keys') return issue.keys.map((key) => unknownKey(key, path, keysAt(path, found)));
    if (found === undefined) return [{ path, message: 'this key is required; add it' }];
    if (issue.code === 'invalid_union') return mistakesInUnion(issue, data, path);
    if (issue.code === 'invalid_type')
      return [{ path, message: `expected ${SHAPES[issue.expected] ?? issue.expected}` }];
    if (issue.code === 'invalid_value') return [{ path, message: `expected one of ${issue.values.join(', ')}` }];
    return [{ path, message: issue.message }];
  });
}

function mistakesInUnion(issue: z.core.$ZodIssueInvalidUnion, data: unknown, path: PropertyKey[]): Mistake[] {
  const found = valueAt(data, path);
  if (path.at(-2) === 'evidence') {
    const keys = isMap(found) ? Object.keys(found) : [];
    const kinds = EVIDENCE_KINDS.filter((kind) => keys.includes(kind));
    if (kinds.length > 1) return [{ path, message: `${kinds.join(' and ')} are two pieces of evidence; split them` }];
    if (kinds[0]) return mistakesIn(EVIDENCE_SCHEMAS[kinds[0]].safeParse(found).error?.issues ?? [], data, path);
    const valid = keysAt(path, found);
    const stray = keys.find((key) => !valid.includes(key));
    if (stray) return [unknownKey(stray, path, valid)];
    return [{ path, message: `evidence needs one of the keys ${EVIDENCE_KINDS.join(', ')}` }];
  }
  const isWrongShape = (each: z.core.$ZodIssue): boolean =>
    each.path.length === 0 && (each.code === 'invalid_type' || each.code === 'invalid_union');
  const meant = issue.errors.find((alternative) => !alternative.some(isWrongShape));
  if (meant) return mistakesIn(meant, data, path);
  return [{ path, message: 'expected text (put quotes around text that starts with [ or {, or holds ": ")' }];
}

function unknownKey(key: string, path: PropertyKey[], valid: string[]): Mistake {
  const meant = nearest(key, valid);
  const known = meant ? `did you mean "${meant}"?` : `the keys here are ${valid.join(', ')}`;
  const fix = key.includes(' ') && !meant ? 'inside { }, put text that holds a comma in quotes' : known;
  return { path: [...path, key], message: `unknown key "${key}"; ${fix}` };
}

/** The keys that the schema allows at `path`; for evidence, those of its kind. */
function keysAt(path: PropertyKey[], found: unknown): string[] {
  const alternatives = (node: SchemaNode): SchemaNode[] => node.anyOf?.flatMap(alternatives) ?? [node];
  let nodes = [watchJsonSchema() as SchemaNode];
  for (const step of path) {
    nodes = nodes.flatMap((node) => {
      const next =
        typeof step === 'number' ? node.items : (node.properties?.[String(step)] ?? node.additionalProperties);
      return typeof next === 'object' ? alternatives(next) : [];
    });
  }
  const keyLists = nodes.map((node) => Object.keys(node.properties ?? {}));
  const ofItsKind = keyLists.find(([kind]) => kind && isMap(found) && kind in found);
  return ofItsKind ?? [...new Set(keyLists.flat())];
}

export function isMap(value: unknown): value is Record<PropertyKey, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function valueAt(data: unknown, path: PropertyKey[]): unknown {
  return path.reduce((value, step) => (value as Record<PropertyKey, unknown> | undefined)?.[step], data);
}
