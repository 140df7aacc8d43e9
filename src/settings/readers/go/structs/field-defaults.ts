import { append } from '../../../../base/append.js';
import { once } from '../../../../base/once.js';
import type { Field } from '../../../../formats/code/languages/go/syntax.js';
import type { Option, Seen } from '../machine/option.js';
import { agreed, isImplied, isZero, literalOf, textValue, UNKNOWN, type Value, zeroOf } from '../machine/values.js';
import type { Program } from '../source/program.js';
import type { Struct, Type } from '../source/types.js';
import { factsOf } from './tags.js';

/** Code that may give a field a default which was not followed. Each pattern's group is the name of the field. */
const DOUBTS = {
  /** The field or a copy of it is compared with zero, or it is handed to something that may fill it in. */
  tested: new RegExp(
    [
      String.raw`\.([A-Z]\w*)\)? (?:[=!<>]=|[<>]) (?:[01]\b|""|nil)`,
      String.raw`:?= [\w.(]+\.([A-Z]\w*)\)?(?:\n\s*if|;) (?:len\()?\w+\)? [=!<>]`,
      String.raw`&[\w.]+\.([A-Z]\w*)`,
      String.raw`(?:[oO]r|[dD]efault)\w*\([\w.]+\.([A-Z]\w*),`,
    ].join('|'),
    'g',
  ),
  written: /\b([A-Z]\w*)(?::| =) +(?:true|[1-9]|"[^"]|[\w.]*[dD]efault)/g,
};

/** A field, as a walk from its root finds it. */
export interface Found {
  /** The fields that lead to it from the root, with itself last. */
  path: Field[];
  owner: Struct;
  type: Type;
  /** What the defaults of its struct put there. */
  given?: Value;
  /** Whether any defaults of its struct are known. */
  hasDefaults: boolean;
}

/** Puts together all that the program says of one field. */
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

  valueAt({ path, owner, type, given, hasDefaults }: Found): Value {
    const field = path.at(-1) as Field;
    // A flag's default is written to its field, unless it was just read from there.
    const bound = this.optionsAt(path).flatMap(({ value }) => (value && !value.origin?.includes(field) ? value : []));
    const held = literalOf(given) ? given : (tagged(field, owner, type) ?? given);
    const written = bound.length > 0 ? agreed(bound) : (held ?? zeroOf(type));
    const value = (isZero(written) && this.fallbackAt(path)) || written;
    if (!isImplied(value)) return value;
    const isIn = (doubt: keyof typeof DOUBTS): boolean =>
      this.#seenFrom(owner.scope.unit.file.folder, doubt).has(field.name);
    const isEnum = type.kind === 'integer' && type.named !== undefined;
    return isEnum || (type.kind !== 'boolean' && isIn('tested')) || (!hasDefaults && isIn('written')) ? UNKNOWN : value;
  }

  /** This goes by names alone, since a doubt too many only leaves a default unknown. */
  readonly #seenFrom = once((folder: string, doubt: keyof typeof DOUBTS): Set<string> => {
    const folders = new Set(this.program.filesSeeing(folder).map((file) => file.folder));
    return new Set([...folders].flatMap((each) => this.#namesIn(each, doubt)));
  });

  readonly #namesIn = once((folder: string, doubt: keyof typeof DOUBTS): string[] => {
    const found = this.program.filesOf(folder).flatMap(({ text }) => [...text.matchAll(DOUBTS[doubt])]);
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
  if (type.kind !== 'list' || text.startsWith('[')) return { ...textValue(text), site };
  return { kind: 'list', items: text.split(',').filter(Boolean).map(textValue), site };
}
