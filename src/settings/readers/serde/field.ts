import { plainValue } from '../../../base/value.js';
import type { Default } from '../../setting.js';
import { citationOf, type Defaults, defaultOf, isDerived, type Value } from '../rust/defaults.js';
import type { Field, Shape, TypeItem } from '../rust/items.js';
import { serdeName } from '../rust/names.js';
import type { Located, Type } from '../rust/program.js';

/** The default that a user is told, where serde gives a field this value. */
export function fieldDefault(
  value: Value | undefined,
  field: Field,
  type: Type,
  item: Located<TypeItem>,
  defaults: Defaults,
): Default {
  const { serde, stated, name } = field;
  if (stated && value?.kind === 'unset') {
    const { expression, isQuoted } = stated;
    const given =
      isQuoted && expression.kind === 'text'
        ? quotedDefault(expression.text)
        : defaultOf(defaults.of(expression, type, item), name);
    return given.kind === 'value' ? { ...given, citation: citationOf(item, field) } : given;
  }
  if (value?.kind === 'unset' && field.isDeprecated && item.fields?.some((each) => each.stated)) {
    return { kind: 'unknown', reason: 'it is deprecated, and no longer states its default' };
  }
  const isDuration = value?.kind === 'literal' && value.literal.kind === 'number' && value.literal.unit;
  if (value?.kind === 'literal' && !isDuration && (serde.with || serde.serialize_with)) {
    return { kind: 'unknown', reason: 'custom code decides how it is written' };
  }
  return defaultOf(value, name);
}

/** An attribute that takes a string has the default as the project's reference prints it. */
function quotedDefault(text: string): Default {
  return /^(null|None)$/.test(text) ? { kind: 'none' } : { kind: 'value', value: plainValue(text) };
}

export function isCustom({ serde }: Field): boolean {
  return serde.with !== undefined || serde.deserialize_with !== undefined;
}

/** The names of an enum whose every variant is a bare name. */
export function choicesOf(type: Type): string[] | undefined {
  if (type.kind === 'option') return choicesOf(type.of);
  if (type.kind !== 'declared' || type.item.kind !== 'enum' || !isDerived(type.item)) return undefined;
  const { variants, serde } = type.item;
  const isOpen = serde.tag || serde.untagged || variants.some((each) => each.fields || each.inner || each.serde.other);
  return isOpen
    ? undefined
    : variants.flatMap((each) =>
        isSkipped(each) ? [] : [serdeName(each, serde.rename_all), ...(each.serde.alias ?? [])],
      );
}

export function isSkipped({ serde }: Field | Shape): boolean {
  return serde.skip !== undefined || serde.skip_deserializing !== undefined;
}
