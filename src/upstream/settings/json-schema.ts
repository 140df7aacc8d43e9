import { unescape as unescapeUrl } from 'node:querystring';
import { messageOf, Unreadable } from '../../base/errors.js';
import { clip } from '../../base/words.js';
import { plainData } from '../source/data/format.js';
import { placesIn } from '../source/data/json.js';
import { Collected, keyBelow } from './collected.js';
import { ANY, type Citation, type Default, type Setting } from './setting.js';

type Json = Record<string, unknown>;

/** A schema, and where in the file it stands. */
interface Part {
  schema: Json;
  pointer: string[];
}

const isObject = (value: unknown): value is Json => typeof value === 'object' && value !== null;

/** The settings that a JSON Schema describes. `path` is the file that `text` came from. */
export function schemaSettings(text: string, path: string): Setting[] {
  let root: unknown;
  try {
    root = JSON.parse(text);
  } catch (error) {
    throw new Unreadable('source', `${path} is not valid JSON: ${clip(messageOf(error).replace(/\n.*/s, ''), 120)}`);
  }
  const walk = new Walk(root, path, placesIn(text));
  walk.below('', walk.partsAt([]), []);
  const settings = walk.found.list();
  if (settings.every(({ key }) => key === ANY))
    throw new Unreadable('source', `${path} is no JSON Schema with properties`);
  return settings;
}

class Walk {
  readonly found = new Collected();

  constructor(
    private readonly root: unknown,
    private readonly path: string,
    private readonly places: ReturnType<typeof placesIn>,
  ) {}

  /** The schema at `pointer`, and all those that it refers to or is made of. */
  partsAt(pointer: string[], seen = new Set<Json>()): Part[] {
    const schema = this.#at(pointer);
    if (!isObject(schema) || seen.has(schema)) return [];
    seen.add(schema);
    const members = ['allOf', 'anyOf', 'oneOf'].flatMap((word) => this.#namesIn([...pointer, word]));
    const target = targetOf(schema);
    const linked = [...(target ? [target] : []), ...members, [...pointer, 'then'], [...pointer, 'else']];
    return [{ schema, pointer }, ...linked.flatMap((each) => this.partsAt(each, seen))];
  }

  /** `around` are the schemas on the way here. One that holds itself is not followed again. */
  below(key: string, parts: Part[], around: Json[], inherited?: unknown): void {
    const fresh = parts.filter(({ schema }) => !around.includes(schema));
    const inside = [...around, ...fresh.map(({ schema }) => schema)];
    const properties = fresh.flatMap(({ pointer }) => this.#namesIn([...pointer, 'properties']));
    const byName = new Map<string, Part[]>();
    for (const pointer of properties.filter((each) => this.#at(each) !== false)) {
      const name = pointer.at(-1) ?? '';
      byName.set(name, [...(byName.get(name) ?? []), ...this.partsAt(pointer)]);
    }
    for (const [name, own] of byName) {
      const fromTable = isObject(inherited) && Object.hasOwn(inherited, name) ? [inherited[name]] : [];
      const stated = this.#statedDefaults(own);
      const defaults = stated.length > 0 ? stated : fromTable;
      const description = own.map(({ schema }) => schema.description).find((each) => typeof each === 'string');
      const citation = this.#cite(own[0]?.pointer ?? [], name, defaults);
      this.found.add({ key: keyBelow(key, name), default: defaultOf(defaults), description, citation });
      this.below(keyBelow(key, name), own, inside, defaults[0]);
    }
    const entries = fresh
      .flatMap(({ pointer }) => [
        [...pointer, 'additionalProperties'],
        [...pointer, 'items'],
        ...this.#namesIn([...pointer, 'patternProperties']),
      ])
      .flatMap((pointer) => this.partsAt(pointer));
    if (entries.length > 0) this.below(keyBelow(key, ANY), entries, inside);
    const hasTables = entries.some(({ schema }) => schema.properties);
    const isOpen = ({ schema }: Part): boolean =>
      schema.additionalProperties === true ||
      (Boolean(schema.additionalProperties ?? schema.patternProperties) && !hasTables);
    const isBare =
      byName.size === 0 && !hasTables && parts.some(({ schema }) => [schema.type].flat().includes('object'));
    const isLost = ({ schema }: Part): boolean => '$ref' in schema && !isObject(this.#at(targetOf(schema)));
    const holdsItself = parts.some(({ schema }) => around.includes(schema));
    if (isBare || holdsItself || parts.some(isOpen) || parts.some(isLost))
      this.found.markOpaque(key, this.#cite([], ANY, []));
  }

  /** A default beside a `$ref` overrides the one behind it. Alternatives may each have their own. */
  #statedDefaults(parts: Part[]): unknown[] {
    const stating = parts.filter(({ schema }) => 'default' in schema);
    const own = stating.filter(({ pointer }) => pointer.at(-2) === 'properties');
    return (own.length > 0 ? own : stating).map(({ schema }) => schema.default);
  }

  #at(pointer: string[] | undefined): unknown {
    return pointer?.reduce(
      (value, name) => (isObject(value) && Object.hasOwn(value, name) ? value[name] : undefined),
      this.root,
    );
  }

  #namesIn(pointer: string[]): string[][] {
    const value = this.#at(pointer);
    return isObject(value) ? Object.keys(value).map((name) => [...pointer, name]) : [];
  }

  #cite(pointer: string[], name: string, [given]: unknown[]): Citation {
    const quote = clip(`"${name}": ${given === undefined ? '{ … }' : `{ "default": ${JSON.stringify(given)} }`}`);
    return { path: this.path, line: this.places(pointer)?.line, quote };
  }
}

/** Where a `$ref` within the file points. */
function targetOf({ $ref }: Json): string[] | undefined {
  if (typeof $ref !== 'string' || !/^#(\/|$)/.test($ref)) return undefined;
  return unescapeUrl($ref)
    .split('/')
    .slice(1)
    .map((name) => name.replaceAll('~1', '/').replaceAll('~0', '~'));
}

function defaultOf(stated: unknown[]): Default {
  if (new Set(stated.map((each) => JSON.stringify(each))).size > 1) {
    return { kind: 'unknown', reason: 'its alternatives have different defaults' };
  }
  const [given = null] = stated;
  if (given === null || (isObject(given) && !Array.isArray(given))) return { kind: 'none' };
  return { kind: 'value', value: plainData(given) ?? JSON.stringify(given) };
}
