import { hasMark, marksOf } from '../../code/marks.js';
import { folded } from '../../code/names.js';
import { type Field, lastName, type Marked, pathOf, stringOf } from '../../code/terms.js';
import type { StructType } from '../../code/types.js';
import { textOf, textsOf, textValue, type Value, zeroOf } from '../../code/values.js';
import { ANY, type Default, flagName } from '../setting.js';
import { defaultOf } from '../shapes/facts.js';
import { keyIn, NONE, type Offer, UNTRACED } from './habit.js';
import type { Passages } from './passages.js';
import { isDefaultName } from './signatures.js';

/** How a framework spells the key of a field: as it is, in the relaxed way of Spring, or as .NET does. */
export type Naming = 'plain' | 'relaxed' | 'dotnet';

interface FieldMark {
  mark: string;
  /** What a file that uses the library has in it. */
  from: RegExp;
  /** The arguments that hold the names. The empty one stands for those without a name. */
  names: string[];
  /** A placeholder is a text with `${key:default}` in it. */
  gives: 'key' | 'flag' | 'placeholder';
}

/** Marks that make one field, setter or parameter a setting. */
const FIELD_MARKS: FieldMark[] = [
  { mark: 'Value', from: /springframework|micronaut/, names: ['', 'value'], gives: 'placeholder' },
  { mark: 'Property', from: /micronaut/, names: ['name'], gives: 'key' },
  { mark: 'ConfigProperty', from: /microprofile/, names: ['name'], gives: 'key' },
  { mark: 'Config', from: /airlift|skife/, names: [''], gives: 'key' },
  { mark: 'Key', from: /aeonbits/, names: [''], gives: 'key' },
  { mark: 'Parameter', from: /jadconfig/, names: ['', 'value'], gives: 'key' },
  { mark: 'Parameter', from: /jcommander/, names: ['names'], gives: 'flag' },
  { mark: 'Option', from: /picocli|args4j|airline/, names: ['names', 'name', 'aliases'], gives: 'flag' },
  { mark: 'Option', from: /using (CommandLine|McMaster)/, names: [''], gives: 'flag' },
  { mark: 'CommandOption', from: /using (Spectre|CliFx)/, names: [''], gives: 'flag' },
];
const DEFAULT_MARKS = ['DefaultValue', 'WithDefault', 'Default', 'Bindable.defaultValue'];
const COMMAND_MARKS = ['Command.name', 'Parameters.commandNames', 'Verb'];
const PLACEHOLDERS = /\$\{([\w.-]+)(?::((?:[^{}]|\{[^{}]*\})*))?\}/g;

export const anyMark = (names: string[]): RegExp => new RegExp(String.raw`[@[](?:\w+[.:])*(${names.join('|')})\b`);
export const HAS_FIELD_MARK = anyMark(FIELD_MARKS.map(({ mark }) => mark));

/** The marks of a method are those of its function. */
export const markedPart = (item: Marked & Partial<Field>): Marked =>
  item.value?.kind === 'function' ? item.value : item;

/** The arguments that these marks are given. */
export function said(item: Marked, marks: string[], { scope }: StructType, { evaluator }: Passages): Value[] {
  return marks
    .flatMap((mark) => marksOf(markedPart(item)).get(mark) ?? [])
    .map((term) => evaluator.valueOf(term, scope));
}

/** The fields, setters and parameters that have a mark of their own. */
export function markedFields(passages: Passages): Offer[] {
  return passages.classes(HAS_FIELD_MARK).flatMap((owner) => {
    const rows = FIELD_MARKS.filter(({ from }) => from.test(owner.scope.declaration.file.text));
    const parameters = owner.fields.flatMap(({ value }) => (value?.kind === 'function' ? value.parameters : []));
    return [...owner.fields, ...parameters].flatMap((field) => {
      const row = rows.find(({ mark }) => hasMark(markedPart(field), mark));
      return row ? offersOf(field, row, owner, passages) : [];
    });
  });
}

function offersOf(
  field: Field,
  { mark, names: places, gives }: FieldMark,
  owner: StructType,
  passages: Passages,
): Offer[] {
  const site = owner.scope.site(field);
  const below = (...names: string[]): string[] => names.map((name) => (name ? `${mark}.${name}` : mark));
  const texts = said(field, below(...places), owner, passages).flatMap(textsOf);
  if (gives === 'placeholder') {
    return Array.from((texts[0] ?? '').matchAll(PLACEHOLDERS), ([, key = '', fallback = '#{null}']) => {
      const given = fallback === '#{null}' ? NONE : statedDefault(textValue(fallback.replace(/^`|`$/g, '')), key);
      return { names: spellingsOf(key, 'relaxed'), site, default: given, ignoresCase: true, isRead: true };
    });
  }
  const names = texts
    .flatMap((text) => text.split('|').flatMap((each) => keyIn(each) ?? []))
    .map((name) => (gives === 'flag' && !name.startsWith('-') ? flagName(name) : name));
  const isSetBy = ({ name, value }: Field): boolean =>
    value?.kind !== 'function' && folded(`set${name}`) === folded(field.name);
  const stored = field.value?.kind === 'function' ? owner.fields.find(isSetBy) : field;
  const [stated] = said(field, below('defaultValue', 'Default'), owner, passages);
  const given = stated ? statedDefault(stated, field.name) : stored && fieldDefault(stored, owner, [owner], passages);
  const command = gives === 'flag' ? textOf(said(owner, COMMAND_MARKS, owner, passages)[0]) : undefined;
  return names.length > 0
    ? [{ names, site, default: given ?? UNTRACED, ...(command && { command: { name: command } }) }]
    : [];
}

/** A default in a mark may be made from other values. */
function statedDefault(value: Value, name: string): Default {
  return /[$#]\{/.test(textOf(value) ?? '') ? UNTRACED : defaultOf(value, name);
}

/** What a field starts with. A constructor without parameters runs after the field is given its own value. */
export function fieldDefault(field: Field, owner: StructType, lineage: StructType[], passages: Passages): Default {
  const { name, value: term } = field;
  const [stated] = said(field, DEFAULT_MARKS, owner, passages);
  if (stated) return statedDefault(stated, name);
  for (const { scope, fields } of lineage) {
    const maker = passages
      .of(scope.declaration)
      .find(
        (each) => each.name === 'constructor' && each.owner?.fields === fields && each.func?.parameters.length === 0,
      );
    const last = maker?.contents.writes.findLast(({ target }) => pathOf(target)?.replace(/^this\./, '') === name);
    if (maker && last) return last.conditions.length > 0 ? UNTRACED : maker.defaultOf(last.value, name);
  }
  if (!term || term.kind === 'function') {
    const type = passages.evaluator.types.ofField(field, owner);
    return !term && /^(boolean|integer|number)$/.test(type.kind) ? defaultOf(zeroOf(type), '') : NONE;
  }
  // A property may be handed over to an object that is told its default.
  const told = term.kind === 'call' ? term.named?.find(({ key }) => isDefaultName(stringOf(key))) : undefined;
  const isEmpty = term.kind === 'call' && term.given.length === 0 && /List$|Set$/.test(lastName(term));
  const value: Value = isEmpty
    ? { kind: 'list', items: [] }
    : passages.evaluator.valueOf(told?.value ?? term, owner.scope);
  // It may also give a field of its own, whose value is the one that it starts with.
  return defaultOf({ ...((value.kind === 'unknown' && value.initial) || value), site: owner.scope.site(field) }, name);
}

/** A key with the other names under which a framework takes it. */
export function spellingsOf(key: string, naming: Naming): string[] {
  if (naming === 'plain' || key.includes(ANY) || !key.includes('.')) return [key];
  if (naming === 'dotnet') return [key, key.replaceAll('.', ':'), key.replaceAll('.', '__')];
  const variable = key.toUpperCase().replaceAll('.', '_');
  const camel = key.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
  return [key, camel, variable.replaceAll('-', ''), variable.replaceAll('-', '_')];
}
