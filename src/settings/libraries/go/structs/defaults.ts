import { append, groupBy } from '../../../../base/lists.js';
import { codeAt, type Site } from '../../../../code/declaration.js';
import type { Evaluator } from '../../../../code/evaluator/evaluator.js';
import type { Field } from '../../../../code/terms.js';
import type { Type } from '../../../../code/types.js';
import {
  agreed,
  isImplied,
  isZero,
  literalOf,
  textOf,
  textValue,
  UNKNOWN,
  type Value,
  zeroOf,
} from '../../../../code/values.js';
import type { Trace } from '../../../setting.js';
import { traceOf } from '../../../shapes/facts.js';
import type { Context, Option } from '../../../shapes/library.js';
import { Tracer, traceFrom } from '../tracer.js';
import { Initial } from './initial.js';
import { defaultTagOf } from './tags.js';
import { FieldUses, type Reached } from './uses.js';
import { isUse } from './watcher.js';

/** What the tables above a field say of it. */
export interface Held {
  /** What the defaults of its struct put there. */
  given?: Value;
  /** What the program puts in the place of the table, where that is left out as a whole. */
  standIn?: Value;
  /** Whether any defaults of its struct are known. */
  hasDefaults?: boolean;
  /** It lies in a variable that the program goes on to change. */
  isChanged?: boolean;
}

const WRITES_CONSTANT = /^\S+(?: =)? +(?:true|[1-9]|"[^"]|[\w.]*[dD]efault)/;

/** Puts together all that the program says of one field. */
export class FieldDefaults {
  readonly evaluator: Evaluator;
  readonly initial: Initial;
  readonly #options = new Map<Field | undefined, Option[]>();
  readonly #uses: FieldUses;
  readonly #tracer: Tracer;
  readonly #fills: Map<string, Option[]>;

  constructor({ evaluator, options }: Context) {
    this.evaluator = evaluator;
    this.initial = new Initial(evaluator);
    this.#uses = new FieldUses(evaluator);
    this.#tracer = new Tracer(evaluator.program);
    this.#fills = groupBy(
      options.filter(({ fills }) => fills),
      ({ names }) => names.join(),
    );
    for (const option of options) append(this.#options, option.origin?.at(-1), option);
  }

  /** The flags and variables that are stored in the field. */
  optionsAt(path: Field[]): Option[] {
    return nearest(this.#options.get(path.at(-1))?.filter(({ names }) => names.length > 0) ?? [], path);
  }

  /** What the program gives the field while it is empty. */
  fallbackAt(reached: Reached): Value | undefined {
    const field = reached.path.at(-1);
    const sign = new RegExp(`\\b${field?.name} = |\\.Or\\(`, 'i');
    const assigns = ({ declaration }: Site): boolean => sign.test(declaration.text);
    const uses = [...(this.#options.get(field)?.filter(isUse) ?? []), ...this.#uses.of(reached, 'fills', assigns)];
    const given = uses.filter(({ value }) => value);
    const values = nearest(given, reached.path).flatMap(({ value }) => value ?? []);
    return values.length > 0 ? agreed(values) : undefined;
  }

  /** A default that is a field, or that is left to the field where the setting is stored, is the field's own. */
  ofOption({ value: stated, origin, isRead }: Option): Value | undefined {
    const fields = stated ? stated.origin : origin;
    const held = literalOf(stated) || !fields ? undefined : this.initial.at(fields);
    const value = held && !(isRead && isImplied(held)) ? held : stated;
    const reached = (value ? isZero(value) : !isRead) && this.#reached(origin);
    return (reached && this.fallbackAt(reached)) || value;
  }

  ofField(reached: Reached, type: Type, { given, hasDefaults, isChanged }: Held): Value {
    const field = reached.path.at(-1) as Field;
    // A change while the program starts may be its default. A later one is the user's doing.
    const isAtStart = ({ declaration: { keyword, name } }: Site) =>
      keyword === 'function' && /^init$|default/i.test(name);
    if (isChanged && this.#uses.of(reached, 'writes', isAtStart).length > 0) return UNKNOWN;
    // A flag's default is written to its field, unless it was just read from there.
    const bound = this.optionsAt(reached.path).flatMap(({ value }) =>
      value && !value.origin?.includes(field) ? value : [],
    );
    const held = literalOf(given) ? given : (tagged(field, reached, type) ?? given);
    const written = bound.length > 0 ? agreed(bound) : (held ?? zeroOf(type));
    const value = (isZero(written) && this.fallbackAt(reached)) || written;
    if (!isImplied(value)) return value;
    const replaced =
      type.kind === 'boolean' ? [] : this.#uses.fillers(reached).map((use) => this.#replaced(use.replaces));
    if (replaced.length > 0) return replaced.every(isWritten) ? agreed(replaced) : UNKNOWN;
    return this.#isZeroInDoubt(reached, type, hasDefaults) ? UNKNOWN : value;
  }

  /** The code that may give a field, or the options that are stored in it, a default. */
  trace(value: Value | undefined, reached: Reached | undefined, options: Option[]): Trace {
    const tracer = this.#tracer;
    const field = value?.site && !value.origin ? undefined : reached;
    // Where nothing is known of what a field holds, any assignment to it may be the one.
    const isBlank = value?.kind === 'unknown' && value.origin && !value.site && !value.initial;
    const counts = (site: Site) =>
      setsUp(site) || writesConstant(site) || Boolean(isBlank && codeAt(site).includes('.'));
    const [fillers, writes] = field ? [this.#uses.fillers(field), this.#uses.of(field, 'writes', counts)] : [[], []];
    const fills = options.flatMap(({ value, names }) => (value ? [] : (this.#fills.get(names.join()) ?? [])));
    const values = [
      value,
      ...[...options, ...fills].map((each) => each.value),
      ...fillers.flatMap((each) => [each.value, each.replaces]),
    ].flatMap((each) => each ?? []);
    const last = field?.path.at(-1);
    const isEnum = field && last?.type && this.evaluator.types.ofField(last, field.owner).kind === 'integer';
    const pieces = [
      ...values.flatMap(({ site }) => (site ? tracer.ofCode(site) : [])),
      ...options.flatMap(({ value, site }) => (value ? tracer.ofArguments(site) : tracer.ofUse(site))),
      ...fillers.flatMap(({ value, site }) => (value ? [] : tracer.ofUse(site))),
      ...writes.flatMap(({ site }) => tracer.ofAssignment(site)),
      ...(isEnum && last.type ? tracer.ofNames(field.owner.scope.site(last.type)) : []),
    ];
    return traceFrom(
      pieces,
      values.map((each) => traceOf(each)),
    );
  }

  traceOf(option: Option): Trace {
    return this.trace(option.value, this.#reached(option.value?.origin ?? option.origin), [option]);
  }

  #isZeroInDoubt(reached: Reached, { kind, named }: Type, hasDefaults?: boolean): boolean {
    const { owner, path } = reached;
    // Users type the names of an enum's members.
    if (kind === 'integer' && named) return true;
    if (!hasDefaults && this.#uses.of(reached, 'writes', writesConstant).length > 0) return true;
    // A field that has lost its flag, and that nothing reads, is kept only so that old files still load.
    const isRead = ({ text }: { text: string }): boolean => text.includes(`.${path.at(-1)?.name}`);
    const hasFlags = owner.fields.some((field) => this.#options.get(field)?.some(({ names }) => names.length > 0));
    if (hasFlags && !this.evaluator.program.seeing(owner.scope.declaration.file).some(isRead)) return true;
    return /integer|number|duration/.test(kind) && this.#uses.of(reached, 'handsOver').length > 0;
  }

  /** A field that only ever replaces another value has that one for its default. */
  #replaced(value: Value | undefined): Value | undefined {
    // A text in a variable is as often something to show as a default.
    if (!value?.origin) return textOf(value) === undefined ? value : undefined;
    return value.origin.map((_, start, all) => this.initial.at(all.slice(start))).find(isWritten);
  }

  #reached(path: Field[] = []): Reached | undefined {
    const owner = this.evaluator.types.ownerOf(path.at(-1));
    return owner && { path, owner };
  }
}

function setsUp({ declaration: { keyword, name, text } }: Site): boolean {
  return keyword === 'variable' || /default|^(new|init|main$)/i.test(name) || /Unmarshal|Decode/.test(text);
}

/** A struct that the program writes out in the course of its work is not the one that a config is read into. */
function writesConstant(site: Site): boolean {
  const code = site.declaration.text.slice(site.start, site.start + 200);
  return WRITES_CONSTANT.test(code) && (/^\w*\./.test(code) || setsUp(site));
}

function isWritten(value: Value | undefined): value is Value {
  return literalOf(value) !== undefined && !isImplied(value);
}

/** Those whose origin is the longest end of the path. A struct that is used twice may be treated differently in each. */
function nearest<Item extends { origin?: Field[] }>(items: Item[], path: Field[]): Item[] {
  const fitting = items.filter(({ origin = [] }) =>
    origin.slice(-path.length).every((field, at, end) => field === path.at(at - end.length)),
  );
  const longest = fitting.reduce((most, { origin = [] }) => Math.max(most, origin.length), 0);
  return fitting.filter(({ origin = [] }) => origin.length === longest);
}

function tagged(field: Field, { owner }: Reached, type: Type): Value | undefined {
  const text = defaultTagOf(field);
  if (text === undefined) return undefined;
  const site = owner.scope.site(field);
  // `${name}` is filled in when the program starts.
  if (/\$\{/.test(text)) return { ...UNKNOWN, site };
  if (type.kind !== 'list' || text.startsWith('[')) return { ...textValue(text), site };
  return { kind: 'list', items: text.split(',').filter(Boolean).map(textValue), site };
}
