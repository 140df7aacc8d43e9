import { plainLiteral } from '../../../formats/code/evaluate.js';
import { Collected, keyBelow, sameDefault } from '../../collected.js';
import { ANY, type Citation, type Default, type Setting } from '../../setting.js';
import { serdeName } from './attributes.js';
import { citationOf, Defaults, isDerived, UNSET, type Value } from './defaults.js';
import type { Field, Shape, TypeItem } from './items.js';
import type { Located, Program, Type } from './program.js';

/** A table of the config file, on the way down from the root. */
interface Table {
  key: string;
  citation: Citation;
  /** What the table holds when it is left out. */
  leftOut?: Value;
  /** The types around it, with their keys. One that holds itself is not followed again. */
  around: Map<TypeItem, string>;
}

/** Every key that the root struct reads. */
export function settingsBelow(root: Located<TypeItem>, program: Program): Setting[] {
  const walk = new Walk(program);
  walk.type({ kind: 'declared', item: root }, { key: '', citation: citationOf(root, root), around: new Map() });
  return walk.found.list();
}

class Walk {
  readonly found = new Collected();
  readonly #defaults: Defaults;

  constructor(private readonly program: Program) {
    this.#defaults = new Defaults(program);
  }

  type(type: Type, table: Table): void {
    const entry = { ...table, key: keyBelow(table.key, ANY), leftOut: undefined };
    if (type.kind === 'option') this.type(type.of, table);
    else if (type.kind === 'list' || type.kind === 'map') this.type(type.of, entry);
    else if (type.kind === 'declared' && isDerived(type.item) && !table.around.has(type.item)) {
      const inside = { ...table, around: new Map(table.around).set(type.item, table.key) };
      if (type.item.kind === 'enum') this.#variants(type.item, inside);
      else this.#shape(type.item, type.item, type.item.serde.rename_all, inside);
    } else if (type.kind !== 'scalar') {
      this.found.markOpaque(
        table.key,
        table.citation,
        type.kind === 'declared' ? table.around.get(type.item) : undefined,
      );
    }
    // The keys of a map of plain values are the user's to choose.
    if (type.kind === 'map' && !hasFields(type.of)) this.found.markOpaque(table.key, table.citation);
  }

  #variants(item: Located<TypeItem>, table: Table): void {
    const { tag, content, untagged, rename_all, rename_all_fields } = item.serde;
    const plain = (name: string, shape: Shape): string => {
      const key = keyBelow(table.key, name);
      this.found.add({ key, default: { kind: 'none' }, citation: citationOf(item, shape) });
      return key;
    };
    if (tag?.[0]) plain(tag[0], item);
    for (const variant of item.variants) {
      if (isSkipped(variant) || !(variant.fields || variant.inner)) continue;
      const isInline = untagged || variant.serde.untagged || (tag && !content);
      const key = isInline ? table.key : plain(content?.[0] ?? serdeName(variant, rename_all), variant);
      this.#shape(variant, item, variant.serde.rename_all ?? rename_all_fields, { ...table, key, leftOut: undefined });
    }
  }

  #shape(shape: Shape, item: Located<TypeItem>, rule: string[] | undefined, table: Table): void {
    if (shape.inner) this.type(this.program.type(shape.inner, item), table);
    for (const field of shape.fields?.filter((each) => !isSkipped(each)) ?? []) {
      const type = this.program.type(field.type, item);
      const isInline = field.serde.flatten || item.serde.transparent;
      if (isInline) this.type(type, { ...table, leftOut: partOf(table.leftOut, field, type) });
      else this.#field(keyBelow(table.key, serdeName(field, rule)), field, type, item, table);
    }
  }

  #field(key: string, field: Field, type: Type, item: Located<TypeItem>, table: Table): void {
    const leftOut = partOf(table.leftOut, field, type);
    const own = this.#ownDefault(field, type, item);
    // A field that its table must have gets a default only from the table's own.
    const value = own !== 'required' ? own : table.leftOut?.kind === 'table' ? leftOut : UNSET;
    const [given, withoutTable] = [defaultOf(value, field), leftOut && defaultOf(leftOut, field)];
    const citation = citationOf(item, field);
    this.found.add({
      key,
      aliases: field.serde.alias?.map((alias) => keyBelow(table.key, alias)),
      default: given,
      ...(withoutTable && given.kind !== 'unknown' && !sameDefault(given, withoutTable) && { withoutTable }),
      description: field.doc,
      citation,
    });
    this.type(type, { key, citation, leftOut: leftOut ?? value, around: table.around });
    if ((field.serde.with || field.serde.deserialize_with) && hasFields(type)) this.found.markOpaque(key, citation);
  }

  /** What serde gives a field that is left out of a table that is there. */
  #ownDefault(field: Field, type: Type, item: Located<TypeItem>): Value | 'required' | undefined {
    const scope = { ...item, owner: item.name };
    if (field.serde.default) return this.#defaults.ofAttribute(field.serde.default, type, scope);
    if (!item.serde.default) return type.kind === 'option' ? UNSET : 'required';
    const whole = this.#defaults.ofAttribute(item.serde.default, { kind: 'declared', item }, scope);
    return partOf(whole, field, type);
  }
}

function partOf(whole: Value | undefined, field: Field, type: Type): Value | undefined {
  return whole?.kind === 'table' ? whole.field(field, type) : undefined;
}

function defaultOf(value: Value | undefined, { serde }: Field): Default {
  if (!value) return { kind: 'unknown', reason: 'its default is not a literal in the files that were read' };
  if (value.kind !== 'literal') return { kind: 'none' };
  if (serde.with || serde.serialize_with) return { kind: 'unknown', reason: 'custom code decides how it is written' };
  return { kind: 'value', value: plainLiteral(value.literal), citation: value.citation };
}

function hasFields(type: Type): boolean {
  return 'of' in type ? hasFields(type.of) : type.kind === 'declared' && type.item.fields !== undefined;
}

function isSkipped({ serde }: Field | Shape): boolean {
  return serde.skip !== undefined || serde.skip_deserializing !== undefined;
}
