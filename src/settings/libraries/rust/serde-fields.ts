import { citationOf } from '../../../code/declaration.js';
import type { Evaluator } from '../../../code/evaluator/evaluator.js';
import { fieldOf } from '../../../code/evaluator/members.js';
import { pathTerm } from '../../../code/languages/rust/items.js';
import { hasMark, marksOf, markTexts } from '../../../code/marks.js';
import { at, type Field, type Marked, stringOf, type Term } from '../../../code/terms.js';
import type { StructType, Type } from '../../../code/types.js';
import { isNil, NIL, textValue, UNKNOWN, type Value } from '../../../code/values.js';
import { sameDefault } from '../../collected.js';
import { type Default, keyBelow } from '../../setting.js';
import { type Dialect, innermost, type Member, type Place } from '../../shapes/annotated.js';
import { defaultOf, statusOf, valueTypeOf } from '../../shapes/facts.js';
import { typesIn } from '../../shapes/table.js';
import { derives, isDerived, serdeName, serdeText, spell } from './names.js';

interface State {
  /** What the table holds when it is left out. */
  leftOut?: Value;
  /** The `rename_all` that an enum gives the fields of its variants. */
  rule?: string;
}

const has = (item: Marked, ...names: string[]): boolean => names.some((name) => hasMark(item, `serde.${name}`));
const isSkipped = (field: Field): boolean => has(field, 'skip', 'skip_deserializing');
const isTable = (value?: Value): boolean =>
  value?.kind === 'record' && value.type?.kind === 'struct' && !(value.isOpen && value.fields.size === 0);

/** How serde reads the fields of a struct and the variants of an enum. */
export class SerdeFields implements Dialect<State> {
  constructor(private readonly evaluator: Evaluator) {}

  shapeOf(type: Type): 'table' | 'plain' | 'opaque' {
    const isRead = !type.named || isDerived(type) || this.#twin(type) !== undefined;
    if (!isRead || type.kind === 'outside' || type.kind === 'other') return 'opaque';
    const hasKeys = type.kind === 'struct' && (type.variants?.some((each) => each.type) ?? true);
    return hasKeys || has(type.named ?? {}, 'tag') ? 'table' : 'plain';
  }

  inEntry(): State {
    return {};
  }

  members(type: StructType, table: Place<State>): Member<State>[] {
    if (type.variants) return this.#variants(type, table);
    const twin = this.#twin(type);
    const rule = serdeText(twin ?? type, 'rename_all') ?? table.state.rule;
    const members = type.fields
      .filter((field) => !isSkipped(field))
      .map((field) => this.#field(field, type, rule, table));
    return twin ? [...members, { ...table, isOpaque: true }] : members;
  }

  /** The struct that this one is read through and then converted from. It may have more fields. */
  #twin(type: Type): StructType | undefined {
    const name =
      derives(type, 'Deserialize') && (serdeText(type.named ?? {}, 'from') ?? serdeText(type.named ?? {}, 'try_from'));
    if (!name || type.kind !== 'struct') return undefined;
    const twin = this.evaluator.types.of(pathTerm(type, name), type.scope);
    return twin.kind === 'struct' && type.fields.some((field) => this.evaluator.types.field(twin, field.name))
      ? twin
      : undefined;
  }

  #variants(type: StructType, table: Place<State>): Member<State>[] {
    const [tag, content] = [serdeText(type, 'tag'), serdeText(type, 'content')];
    const plain = (name: string, where: Field | StructType): Member<State> => {
      const key = keyBelow(table.key, name);
      const site = type.scope.site({ start: where.start, end: where.start });
      return { key, site, state: {}, setting: { names: [key], default: { kind: 'none' } } };
    };
    const variants = (type.variants ?? [])
      .filter((each) => each.type && !isSkipped(each))
      .map((variant) => {
        const isInline = has(type, 'untagged') || has(variant, 'untagged') || (tag && !content);
        const name = content ?? serdeName(variant, serdeText(type, 'rename_all'));
        const rule = serdeText(variant, 'rename_all') ?? serdeText(type, 'rename_all_fields');
        const place = isInline ? { key: table.key, site: table.site } : plain(name, variant);
        const state = variant.type?.kind === 'struct' ? { rule } : {};
        return { ...place, type: this.evaluator.types.ofField(variant, type), state };
      });
    return tag ? [plain(tag, type), ...variants] : variants;
  }

  #field(field: Field, owner: StructType, rule: string | undefined, table: Place<State>): Member<State> {
    const type = this.#typeOf(field, owner);
    const part = (whole?: Value): Value | undefined =>
      whole && isTable(whole) ? fieldOf(whole, field, owner, this.evaluator) : undefined;
    const leftOut = part(table.state.leftOut);
    if (has(field, 'flatten') || has(owner, 'transparent'))
      return { key: table.key, site: table.site, type, state: { leftOut } };
    const ofTable = has(owner, 'default')
      ? (part(this.#stated(owner, { ...owner, isOptional: false }, owner)) ?? UNKNOWN)
      : undefined;
    // A field that its table must have gets a default only from the table's own.
    const value = has(field, 'default')
      ? this.#stated(field, type, owner)
      : (ofTable ?? (type.isOptional ? NIL : (leftOut ?? NIL)));
    const [given, withoutTable] = [this.#told(value, field, owner), leftOut && this.#told(leftOut, field, owner)];
    const key = keyBelow(table.key, serdeName(field, rule));
    const isCustom = has(field, 'with', 'deserialize_with') || hasMark(field, 'serde_as');
    const setting = {
      names: [key],
      aliases: has(field, 'alias')
        ? markTexts(field, 'serde.alias').map((alias) => keyBelow(table.key, alias))
        : undefined,
      default: given,
      ...(withoutTable && given.kind !== 'unknown' && !sameDefault(given, withoutTable) && { withoutTable }),
      ...(hasMark(field, 'deprecated') &&
        statusOf([key], [...markTexts(field, 'deprecated'), ...markTexts(field, 'deprecated.note')][0], [key])),
      ...(!isCustom && {
        type: type.named && !isDerived(type) ? undefined : valueTypeOf(type),
        choices: choicesOf(type),
      }),
      description: field.comment,
    };
    const held = innermost(type);
    return {
      key,
      site: owner.scope.site(field),
      type,
      setting,
      state: { leftOut: leftOut ?? value },
      isOpaque: isCustom && held.kind === 'struct' && !held.variants,
    };
  }

  /** A field that is first read as any value has the type that its namesake has in a struct of the same file. */
  #typeOf(field: Field, owner: StructType): Type {
    const { types } = this.evaluator;
    const [type, own = ''] = [types.ofField(field, owner), owner.named?.name];
    if (type.kind !== 'outside' || type.name !== 'Value') return type;
    const [twin] = typesIn(
      [owner.scope.declaration.file],
      /\bstruct /,
      this.evaluator,
      (name) => name !== own && own.includes(name),
    );
    const namesake = twin && types.field(twin, field.name);
    return namesake ? { ...types.ofField(namesake, twin), isOptional: true } : type;
  }

  /** What `#[serde(default)]` gives, or with a path, `#[serde(default = "path")]`. */
  #stated(item: Field | StructType, type: Type, { scope }: StructType): Value {
    const path = serdeText(item, 'default');
    return path
      ? this.evaluator.valueOf(at(item, { kind: 'call', callee: pathTerm(item, path), given: [] }), scope, type)
      : this.evaluator.zeroOf(type);
  }

  /** The default that a user is told, where serde gives a field this value. */
  #told(value: Value, field: Field, owner: StructType): Default {
    const stated = isNil(value) ? statedBy(field) : undefined;
    if (stated) {
      // An attribute that takes a string has the default as the project's reference prints it.
      const text = stated.isQuoted ? stringOf(stated.term) : undefined;
      const printed = text === undefined ? undefined : /^(null|None)$/.test(text) ? NIL : textValue(text);
      const given = defaultOf(printed ?? this.evaluator.valueOf(stated.term, owner.scope), printed ? '' : field.name, {
        spell,
      });
      return given.kind === 'value' ? { ...given, citation: citationOf(owner.scope.site(field)) } : given;
    }
    if (isNil(value) && hasMark(field, 'deprecated') && owner.fields.some(statedBy)) {
      return { kind: 'unknown', reason: 'it is deprecated, and no longer states its default' };
    }
    const given: Default = isTable(value) ? { kind: 'none' } : defaultOf(value, field.name, { spell });
    const isDuration = value.kind === 'literal' && value.literal.kind === 'number' && value.literal.unit;
    const isCustom =
      given.kind === 'value' && !isDuration && (has(field, 'with', 'serialize_with') || hasMark(field, 'serde_as'));
    return isCustom
      ? { kind: 'unknown', reason: 'custom code decides how it is written', written: given.value }
      : given;
  }
}

/** The default that another library's attribute gives, as in `#[config(default = 5)]` or `#[default(5)]`. */
function statedBy(field: Field): { term: Term; isQuoted: boolean } | undefined {
  const [name, [term] = []] =
    [...marksOf(field)].find(
      ([each, { length }]) => length > 0 && /^(?!serde\.)(\w+\.|serde_inline_)?default$/.test(each),
    ) ?? [];
  return term && { term, isQuoted: name?.includes('.') ?? false };
}

/** The names of an enum whose every variant is a bare name. */
function choicesOf(type: Type): string[] | undefined {
  if (type.kind !== 'struct' || !type.variants || !isDerived(type) || has(type, 'tag', 'untagged')) return undefined;
  if (type.variants.some((each) => each.type || has(each, 'other'))) return undefined;
  return type.variants.flatMap((each) =>
    isSkipped(each) ? [] : [serdeName(each, serdeText(type, 'rename_all')), ...markTexts(each, 'serde.alias')],
  );
}
