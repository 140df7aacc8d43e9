import { append } from '../../../../base/append.js';
import { once } from '../../../../base/once.js';
import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import { agreed, isImplied, isZero, literalOf, textValue, UNKNOWN, type Value } from '../machine/values.js';
import type { Option, Seen } from '../option.js';
import type { Program } from '../program.js';
import type { Struct, Type } from '../types.js';
import { factsOf } from './tags.js';

/** Code that treats a field's zero as "not set", or may write to the field. */
const TESTED =
  /\.([A-Z]\w*)\)? (?:[=!<>]=|[<>]) (?:0|1|""|nil)\b|\.([A-Z]\w*) [=!]= ""|&[\w.]+\.([A-Z]\w*)|[oO]r\w*\([\w.]+\.([A-Z]\w*),/g;
const WRITTEN = /\b([A-Z]\w*)(?::| =) +(?:true|[1-9]|"[^"]|[\w.]*[dD]efault)/g;

/** Puts together all that the program says of one field. A `path` is the fields that lead to it from its root. */
export class FieldDefaults {
  readonly #options = new Map<Field | undefined, Option[]>();
  readonly #fallbacks = new Map<Field | undefined, Seen['fallbacks']>();

  constructor(
    private readonly program: Program,
    { options, fallbacks }: Seen,
  ) {
    for (const option of options) append(this.#options, option.origin?.at(-1), option);
    for (const fallback of fallbacks) append(this.#fallbacks, fallback.origin.at(-1), fallback);
  }

  /** The flags and variables that are stored in the field. */
  optionsAt(path: Field[]): Option[] {
    return nearest(this.#options.get(path.at(-1)), path);
  }

  fallbackAt(path: Field[]): Value | undefined {
    const values = nearest(this.#fallbacks.get(path.at(-1)), path).map(({ value }) => value);
    return values.length > 0 ? agreed(values) : undefined;
  }

  /** `held` is what the struct's own defaults put there, and is undefined where it has none. */
  valueAt(path: Field[], owner: Struct, type: Type, held: Value, hasDefaults: boolean): Value {
    const field = path.at(-1) as Field;
    const bound = this.optionsAt(path).flatMap(({ value }) => (value && !value.origin?.includes(field) ? value : []));
    const written = bound.length > 0 ? agreed(bound) : isImplied(held) ? (tagged(field, owner, type) ?? held) : held;
    const value = (isZero(written) && this.fallbackAt(path)) || written;
    if (!isImplied(value)) return value;
    const { folder } = owner.scope.unit.file;
    const isEnum = type.kind === 'integer' && type.named !== undefined;
    const isTested = type.kind !== 'boolean' && this.#mentioned(folder, 'tested').has(field.name);
    return isEnum || isTested || (!hasDefaults && this.#mentioned(folder, 'written').has(field.name)) ? UNKNOWN : value;
  }

  /** This goes by names alone, since a doubt too many only leaves a default unknown. */
  readonly #mentioned = once(
    (folder: string, how: 'tested' | 'written'): Set<string> =>
      new Set(
        [...new Set(this.program.filesSeeing(folder).map((file) => file.folder))].flatMap((each) =>
          this.#namesIn(each, how),
        ),
      ),
  );

  readonly #namesIn = once((folder: string, how: 'tested' | 'written'): string[] => {
    const found = this.program
      .filesOf(folder)
      .flatMap(({ text }) => [...text.matchAll(how === 'tested' ? TESTED : WRITTEN)]);
    return [...new Set(found.map((match) => match.slice(1).join('')))];
  });
}

/** Those whose origin is the longest end of the path. A struct that is used twice may be treated differently in each. */
function nearest<Item extends { origin?: Field[] }>(items: Item[] = [], path: Field[]): Item[] {
  const fitting = items.filter(({ origin = [] }) =>
    origin.slice(-path.length).every((field, at, end) => field === path.at(at - end.length)),
  );
  const longest = fitting.reduce((most, { origin = [] }) => Math.max(most, origin.length), 0);
  return fitting.filter(({ origin = [] }) => origin.length === longest);
}

function tagged(field: Field, owner: Struct, type: Type): Value | undefined {
  const text = factsOf(field).default;
  if (text === undefined) return undefined;
  const site = { unit: owner.scope.unit, at: field.at };
  // `${name}` is filled in when the program starts.
  if (/\$\{/.test(text)) return { ...UNKNOWN, site };
  const isList = type.kind === 'list' && !text.startsWith('[');
  const value: Value = isList
    ? { kind: 'list', items: text.split(',').filter(Boolean).map(textValue) }
    : textValue(text);
  return literalOf(value) && { ...value, site };
}
