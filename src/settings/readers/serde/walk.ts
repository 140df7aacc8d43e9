import { Collected, sameDefault } from '../../collected.js';
import { ANY, type Citation, keyBelow, type Setting } from '../../setting.js';
import { citationOf, Defaults, isDerived, isMirrored, UNSET, type Value, valueTypeOf } from '../rust/defaults.js';
import type { Field, Shape, TypeItem } from '../rust/items.js';
import { serdeName } from '../rust/names.js';
import type { Located, Program, Type } from '../rust/program.js';
import { choicesOf, fieldDefault, isCustom, isSkipped } from './field.js';

/** A table of the config file, on the way down from the root. */
interface Table {
  key: string;
  citation: Citation;
  /** What the table holds when it is left out. */
  leftOut?: Value;
  /** The types around it, with their keys. One that holds itself is not followed again. */
  around: Map<TypeItem, string>;
}

/** Every key that the root struct reads, and the types that it reads them through. */
export function settingsBelow(
  root: Located<TypeItem>,
  program: Program,
): { settings: Setting[]; types: Set<TypeItem> } {
  const walk = new Walk(program);
  walk.type({ kind: 'declared', item: root }, { key: '', citation: citationOf(root, root), around: new Map() });
  return { settings: walk.found.list(), types: walk.types };
}

class Walk {
  readonly found = new Collected();
  readonly types = new Set<TypeItem>();
  readonly #defaults: Defaults;

  constructor(private readonly program: Program) {
    this.#defaults = new Defaults(program);
  }

  type(type: Type, table: Table): void {
    const entry = { ...table, key: keyBelow(table.key, ANY), leftOut: undefined };
    if (type.kind === 'option') this.type(type.of, table);
    else if (type.kind === 'list' || type.kind === 'map') this.type(type.of, entry);
    else if (
      type.kind === 'declared' &&
      (isDerived(type.item) || isMirrored(type.item, this.program)) &&
      !table.around.has(type.item)
    ) {
      if (table.around.size > 0) this.types.add(type.item);
      const inside = { ...table, around: new Map(table.around).set(type.item, table.key) };
      if (type.item.kind === 'enum') this.#variants(type.item, inside);
      else this.#shape(type.item, type.item, this.#renaming(type.item), inside);
      if (!isDerived(type.item)) this.found.markOpaque(table.key, table.citation);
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

  /** The `rename_all` of a struct, or of the twin that it is read through. */
  #renaming(item: Located<TypeItem>): string[] | undefined {
    const [twin] = item.serde.from ?? item.serde.try_from ?? [];
    return ((twin && this.program.typesNamed(twin, item)[0]) || item).serde.rename_all;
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
      const type = this.#typeOf(field, item);
      const isInline = field.serde.flatten || item.serde.transparent;
      if (isInline) this.type(type, { ...table, leftOut: partOf(table.leftOut, field, type) });
      else this.#field(keyBelow(table.key, serdeName(field, rule)), field, type, item, table);
    }
  }

  /** A field that is first read as any value has the type that its namesake has in a struct of the same file. */
  #typeOf(field: Field, item: Located<TypeItem>): Type {
    const type = this.program.type(field.type, item);
    const inner = type.kind === 'option' ? type.of : type;
    if (inner.kind !== 'foreign' || inner.name !== 'Value') return type;
    const twins = this.program
      .types()
      .filter((each) => each.path === item.path && each !== item && item.name.includes(each.name));
    const twin = twins[0]?.fields?.find(({ name }) => name === field.name);
    return twin && twins[0] ? { kind: 'option', of: this.program.type(twin.type, twins[0]) } : type;
  }

  #field(key: string, field: Field, type: Type, item: Located<TypeItem>, table: Table): void {
    const leftOut = partOf(table.leftOut, field, type);
    const own = this.#ownDefault(field, type, item);
    // A field that its table must have gets a default only from the table's own.
    const value = own !== 'required' ? own : table.leftOut?.kind === 'table' ? leftOut : UNSET;
    const [given, withoutTable] = [
      fieldDefault(value, field, type, item, this.#defaults),
      leftOut && fieldDefault(leftOut, field, type, item, this.#defaults),
    ];
    const citation = citationOf(item, field);
    this.found.add({
      key,
      aliases: field.serde.alias?.map((alias) => keyBelow(table.key, alias)),
      default: given,
      ...(withoutTable && given.kind !== 'unknown' && !sameDefault(given, withoutTable) && { withoutTable }),
      ...(field.isDeprecated && { deprecated: [key] }),
      ...(!isCustom(field) && { type: valueTypeOf(type), choices: choicesOf(type) }),
      description: field.doc,
      citation,
    });
    this.type(type, { key, citation, leftOut: leftOut ?? value, around: table.around });
    if (isCustom(field) && hasFields(type)) this.found.markOpaque(key, citation);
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

function hasFields(type: Type): boolean {
  return 'of' in type ? hasFields(type.of) : type.kind === 'declared' && type.item.fields !== undefined;
}
