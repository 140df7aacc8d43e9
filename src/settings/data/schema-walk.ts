import { unescape as unescapeUrl } from 'node:querystring';
import { sortedJson } from '../../base/digest.js';
import { groupBy } from '../../base/lists.js';
import { clip } from '../../base/words.js';
import { childrenOf, dataText, isTable, type Table } from '../../formats/data/entries.js';
import type { DataDocument } from '../../formats/data/format.js';
import { Collected } from '../collected.js';
import { ANY, type Citation, type Default, keyBelow, type Setting, type ValueType } from '../setting.js';

/** A schema, and where it stands: the path of its file, and the names that lead to it there. */
interface Part<Schema = Table> {
  schema: Schema;
  pointer: string[];
  /** It is one of several alternatives, or holds only under a condition. */
  isOptional?: boolean;
  /** It refers to something that is not in the repository. */
  isLost?: boolean;
}

/** The files that a schema is spread over. */
export interface SchemaFiles {
  documents: Map<string, DataDocument>;
  /** The path of the file that an address in another one names. */
  pathOf(address: string, from: string): string | undefined;
}

const TYPES = new Map<unknown, ValueType>([
  ...(['boolean', 'integer', 'number', 'string'] as const).map((type) => [type, type] as const),
  ['array', 'list'],
  ['object', 'table'],
]);

/** The settings that the JSON Schema in the file at `path` describes, and whether it refuses any other key at the top. */
export function schemaSettings(path: string, { documents, pathOf }: SchemaFiles) {
  const found = new Collected();
  const cite = ([file = path, ...names]: string[], name: string, given?: unknown): Citation => {
    const quote = clip(`"${name}": ${given === undefined ? '{ … }' : `{ "default": ${JSON.stringify(given)} }`}`);
    return { path: file, line: documents.get(file)?.lineOf(names), quote };
  };

  const referredTo = (reference: string, from: string): Part<unknown> | undefined => {
    const [address, inside = ''] = reference.split('#');
    const file = address ? pathOf(address, from) : from;
    if (!file || !/^(\/|$)/.test(inside)) return undefined;
    const names = unescapeUrl(inside).split('/').slice(1);
    const top: Part<unknown> = { schema: documents.get(file)?.data, pointer: [file] };
    return names.reduce((part, name) => child(part, name.replaceAll('~1', '/').replaceAll('~0', '~')), top);
  };

  /** A schema, and all those that it refers to or is made of. */
  const partsOf = ({ schema, pointer, isOptional }: Part<unknown>, seen = new Set<Table>()): Part[] => {
    if (!isTable(schema) || seen.has(schema)) return [];
    seen.add(schema);
    const target = typeof schema.$ref === 'string' ? referredTo(schema.$ref, pointer[0] ?? '') : undefined;
    const part = { schema, pointer, isOptional, isLost: '$ref' in schema && !isTable(target?.schema) };
    const sure = [...(target ? [{ ...target, isOptional }] : []), ...members(part, 'allOf')];
    const optional = [...members(part, 'anyOf'), ...members(part, 'oneOf'), ...children(part, 'then', 'else')];
    const others = [...sure, ...optional.map((each) => ({ ...each, isOptional: true }))];
    return [part, ...others.flatMap((each) => partsOf(each, seen))];
  };

  /**
   * Tells whether there are named keys below. `around` has the schemas on the way here, with their keys. One that holds
   * itself is not followed again.
   */
  const walk = (key: string, parts: Part[], around: [Table, string][], inherited?: unknown, isSure = true): boolean => {
    const keyAbove = ({ schema }: Part): string | undefined => around.find(([each]) => each === schema)?.[1];
    const fresh = parts.filter((part) => keyAbove(part) === undefined);
    const inside = [...around, ...fresh.map(({ schema }): [Table, string] => [schema, key])];
    const allowed = fresh.flatMap((part) => members(part, 'properties')).filter(({ schema }) => schema !== false);
    const required = new Set(fresh.flatMap(({ schema, isOptional }) => (isOptional ? [] : schema.required)));
    for (const [name, written] of groupBy(allowed, ({ pointer }) => pointer.at(-1) ?? '')) {
      const own = written.flatMap((each) => partsOf(each));
      const stated = statedDefaults(own);
      if (stated.length === 0 && isTable(inherited) && Object.hasOwn(inherited, name)) stated.push(inherited[name]);
      // In a table that may be left out as a whole, a key is required only of some users.
      const isNeeded = isSure && required.has(name) && stated.length === 0;
      found.add({
        key: keyBelow(key, name),
        default: defaultOf(stated, own),
        ...(name.includes('.') && { segments: [...key.split('.').filter(Boolean), name] }),
        ...(isNeeded && { required: true }),
        ...(isClosed(own) && { isClosed: true }),
        ...acceptedBy(own.map(({ schema }) => schema)),
        ...(own[0]?.schema.deprecated === true && { deprecated: [keyBelow(key, name)] }),
        description: own.map(({ schema }) => schema.description).find((each) => typeof each === 'string'),
        citation: cite(own[0]?.pointer ?? [], name, stated[0]),
      });
      walk(keyBelow(key, name), own, inside, stated[0], isNeeded);
    }
    const entries = fresh
      .flatMap((part) => [...children(part, 'additionalProperties', 'items'), ...members(part, 'patternProperties')])
      .flatMap((each) => partsOf(each));
    const entriesHaveKeys = entries.length > 0 && walk(keyBelow(key, ANY), entries, inside);
    const isOpen = ({ schema: { additionalProperties, patternProperties, type } }: Part): boolean =>
      Boolean(patternProperties ?? additionalProperties ?? (allowed.length === 0 && [type].flat().includes('object')));
    const like = parts.map(keyAbove).find((each) => each !== undefined);
    if (like !== undefined || parts.some(({ isLost }) => isLost) || (parts.some(isOpen) && !entriesHaveKeys))
      found.markOpaque(key, cite([], ANY), like);
    return allowed.length > 0 || entriesHaveKeys;
  };

  const top = partsOf({ schema: documents.get(path)?.data, pointer: [path] });
  walk('', top, []);
  return { settings: found.list(), isClosed: isClosed(top) };
}

function child({ schema, pointer, isOptional }: Part<unknown>, name: string): Part<unknown> {
  const has = typeof schema === 'object' && schema !== null && Object.hasOwn(schema, name);
  return { schema: has ? Reflect.get(schema, name) : undefined, pointer: [...pointer, name], isOptional };
}

function children(part: Part, ...words: string[]): Part<unknown>[] {
  return words.filter((word) => word in part.schema).map((word) => child(part, word));
}

/** The schemas in a keyword's list or table. */
function members(part: Part, word: string): Part<unknown>[] {
  return childrenOf(part.schema[word]).map(([name]) => child(child(part, word), name));
}

function isClosed(parts: Part[]): boolean {
  const closes = ({ schema, isOptional }: Part): boolean => !isOptional && schema.additionalProperties === false;
  return parts.some(closes) && !parts.some(({ schema }) => schema.patternProperties);
}

/** A default beside a `$ref` overrides the one behind it. Alternatives may each have their own. */
function statedDefaults(parts: Part[]): unknown[] {
  const stating = parts.filter(({ schema }) => 'default' in schema);
  const own = stating.filter(({ pointer }) => pointer.at(-2) === 'properties');
  return (own.length > 0 ? own : stating).map(({ schema }) => schema.default);
}

function defaultOf([given, ...others]: unknown[], parts: Part[]): Default {
  if (others.some((each) => sortedJson(each) !== sortedJson(given)))
    return { kind: 'unknown', reason: 'its alternatives have different defaults' };
  if (given === undefined && parts.some(({ isLost }) => isLost))
    return { kind: 'unknown', reason: 'it refers to a schema outside the file' };
  const hasKeys = isTable(given) && parts.some(({ schema }) => schema.properties);
  return given === undefined || given === null || hasKeys
    ? { kind: 'none' }
    : { kind: 'value', value: dataText(given) };
}

/** The type and the values that a property takes, where all its schemas and their alternatives settle them. */
function acceptedBy(schemas: Table[]): Pick<Setting, 'type' | 'types' | 'choices'> {
  const ends = schemas.filter((each) => each.type !== 'null' && !(each.$ref ?? each.allOf ?? each.anyOf ?? each.oneOf));
  const names = new Set(ends.flatMap(({ type }) => [type].flat()).filter((type) => type !== 'null'));
  const types = [...names].flatMap((each) => TYPES.get(each) ?? []);
  const listed = ends.map((schema) => ('const' in schema ? [schema.const] : schema.enum));
  const choices = listed.length > 0 && listed.every(Array.isArray) ? listed.flat() : undefined;
  return {
    ...(names.size > 1 ? { types } : types[0] && { type: types[0] }),
    ...(choices && { choices: choices.filter((each) => each !== null).map(dataText) }),
  };
}
