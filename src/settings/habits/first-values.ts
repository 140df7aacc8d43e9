import { append, groupBy } from '../../base/lists.js';
import { cached } from '../../base/once.js';
import { type Unit, unitNamed } from '../../base/units.js';
import type { Declaration } from '../../code/declaration.js';
import { wordsOfName } from '../../code/names.js';
import { namesIn } from '../../code/split.js';
import { lastName, other, pathOf, type Term } from '../../code/terms.js';
import { OTHER_TYPE, type Type } from '../../code/types.js';
import { isZero } from '../../code/values.js';
import { eitherDefault } from '../collected.js';
import type { Default } from '../setting.js';
import { type Choice, typedDefault } from './choices.js';
import { UNTRACED } from './habit.js';
import type { Passage, Passages } from './passages.js';
import { isDefaultName, parameterNames, takingDefault } from './signatures.js';
import { nameOf, type Store, storeOf } from './stores.js';

/** A place that gives a store a value before any setting is read or, as a fallback, when none was. */
interface FirstValue extends Store {
  value: Term;
  isFallback?: boolean;
  unit?: Unit;
}

const PREPARES = /init|default|create|new|reset|preset|setup|constructor/i;
const FALLBACK = /\bif\s*\([^;{}]*?(\w+)\s*(?:(?:==|<=?)\s*[-\w]+\s*)?\)\s*\{?\s*[\w.>-]*\b\1\s*=(?!=)/g;
const ASSIGNED = /\b(\w+) *=(?!=)/g;
/** A comment after an item that is only the name of its field. */
const LABEL = /^,?[ \t]*\/[*/] ?\.?(\w+) *(?:\*\/|\r?\n)/;
const UNSET = /^(-1|\(.*\) *-1)$|UNSET|NOT_?SET/;
/** Where more whole files assign to a name, only those that are named for settings are parsed. */
const MOST_FILES = 7;

/** What a store holds when its setting is left out. */
export function defaultIn(store: Store, key: string, choices?: Choice[]): Default {
  const all = [...declared(store), ...assigned(store)].filter(({ value, passage }) => !UNSET.test(passage.code(value)));
  const inFile = all.filter(({ passage }) => passage.file === store.passage.file);
  // A field of another object counts only where the file gives this object's none.
  const isOfRoot = inFile.some(({ root }) => root === store.root) && inFile.every(({ passage }) => passage.func);
  const near = inFile.length > 0 ? inFile : all;
  const first = near.filter(({ isFallback, root }) => !isFallback && (!isOfRoot || root === store.root));
  const fallbacks = near.filter(({ isFallback }) => isFallback);
  const isEmpty = ({ value, passage }: FirstValue): boolean => isZero(passage.valueOf(value));
  // Several functions may prepare the same fields, and the one for the whole program sets the most.
  const size = ({ passage }: FirstValue): number => (passage.func ? passage.contents.writes.length : 0);
  const most = Math.max(...first.map(size));
  const usual = first.filter((each) => most === 0 || size(each) * 3 > most || (size(each) === 0 && !isEmpty(each)));
  const [given, ...others] = (fallbacks.length > 0 && usual.every(isEmpty) ? fallbacks : usual).map((each) => {
    const typed = typedDefault(each.value, each.passage, key, choices);
    if (typed.kind !== 'value') return typed;
    if ((store.scale ?? 1) === 1) return each.unit ? { unit: each.unit, ...typed } : typed;
    const amount = Number(typed.value) / Number(store.scale);
    return Number.isSafeInteger(amount) ? { ...typed, value: String(amount) } : UNTRACED;
  });
  // A number below zero stands for a word, or for nothing.
  const isKnown = given && !(given.kind === 'value' && /^-\d/.test(given.value));
  return isKnown ? others.reduce(eitherDefault, given) : UNTRACED;
}

/** The value that a field of the class, or a variable of the file, is declared with. */
function declared(store: Store): FirstValue[] {
  const { types } = store.passage.all.evaluator;
  return store.passage.meaning(store.root).flatMap((passage) => {
    const { func, statement, scope } = passage;
    const type = types.of(statement.kind === 'assign' ? statement.type : undefined, scope);
    const value = func ? undefined : partOf(passage.contents.terms[0], store.fields, type, passage);
    return value && (store.fields || value.kind !== 'other') ? { ...store, passage, value } : [];
  });
}

/** What a struct that is written out gives a path of fields. By position, it must give every field or name it. */
function partOf(whole: Term | undefined, fields: string, type: Type, passage: Passage): Term | undefined {
  if (!fields || !whole) return whole;
  const members = type.kind === 'struct' ? type.fields.filter(({ value }) => value?.kind !== 'function') : [];
  const items = whole.kind === 'list' ? whole.items : [];
  if (items.length > 0 && items.length !== members.length) {
    const labelOf = ({ end }: Term) => LABEL.exec(passage.code({ start: end, end: end + 100 }))?.[1];
    return items.find((item) => labelOf(item) === fields) ?? (items.length > 1 ? other(whole) : undefined);
  }
  const entries =
    whole.kind === 'record' ? whole.entries : items.map((value, at) => ({ key: members[at]?.name, value }));
  const found = entries.find(({ key }) => key === fields || fields.startsWith(`${key}.`));
  const member = members.find(({ name }) => name === found?.key);
  const inner = member && type.kind === 'struct' ? passage.all.evaluator.types.ofField(member, type) : OTHER_TYPE;
  return found && partOf(found.value, fields.slice(`${found.key}.`.length), inner, passage);
}

function assigned(store: Store): FirstValue[] {
  const [{ all }, name] = [store.passage, nameOf(store)];
  const declarations = (assigning(all).get(name) ?? []).filter(
    ({ file, keyword }, _, { length }) =>
      keyword === 'function' || length <= MOST_FILES || /(conf|setting|option|default)[^/]*$/i.test(file.path),
  );
  return all
    .of(...declarations)
    .flatMap((each) => (each.func && each.code().includes(name) && firstValuesIn(each).get(name)) || [])
    .filter((each) => isSame(store, each));
}

/** Two fields of one name are the same where they stand in one file, or are reached in the same way. */
function isSame(store: Store, { root, fields, passage }: FirstValue): boolean {
  if (store.fields !== fields) return false;
  if (!fields) return store.root === root && (!passage.owner || passage.owner.fields === store.passage.owner?.fields);
  const isGlobal = store.root === root && !passage.isLocal(root);
  const isNear = passage.file === store.passage.file || /conf|setting|option/i.test(passage.name);
  return isGlobal || isNear || fields.includes('.');
}

/** The declarations that may give each name its first value, as far as their text tells. */
const assigning = cached((all: Passages) => {
  const byName = new Map<string, Declaration[]>();
  const wrappers = [...takingDefault(all).keys(), '\\0'].join('|');
  const filled = new RegExp(String.raw`\b(?:${wrappers})\([\w\s.>-]*[.>](\w+),`, 'g');
  for (const declaration of all.files.flatMap(({ declarations }) => declarations)) {
    const isWhole = declaration.file.declarations.length === 1;
    if (declaration.keyword !== 'function' && !isWhole) continue;
    const patterns = [filled, isWhole || PREPARES.test(declaration.name) ? ASSIGNED : FALLBACK];
    for (const name of new Set(patterns.flatMap((each) => namesIn(declaration.text, each))))
      append(byName, name, declaration);
  }
  return byName;
});

const firstValuesIn = cached((passage: Passage) => {
  const given = (target: Term | undefined, value: Term | undefined, rest: Partial<FirstValue> = {}): FirstValue[] => {
    const store = storeOf(target, passage);
    // A copy of another object's field says nothing.
    return store && value && lastName(value) !== nameOf(store) ? [{ ...store, value, ...rest }] : [];
  };
  const written = passage.contents.writes.flatMap(({ target, value, conditions }) => {
    if (asksIfUnset(conditions.at(-1), target, passage)) return given(target, value, { isFallback: true });
    if (!PREPARES.test(passage.name)) return [];
    if (passage.isC && dependsOnBuild(value, passage)) return given(target, other(value));
    return conditions.length === 0 ? given(target, value) : [];
  });
  // A wrapper that is given a store and a default fills the one in with the other.
  const filled = passage.contents.calls.flatMap((call) => {
    const at = parameterNames(call, passage).findIndex(isDefaultName);
    if (at < 1) return [];
    const unit = wordsOfName(lastName(call)).find((word) => /^(m?sec(ond)?s?|ms|millis)$/.test(word));
    return given(call.given[0], call.given[at], { isFallback: true, unit: unit ? unitNamed(unit) : undefined });
  });
  return groupBy([...written, ...filled], nameOf);
});

/** `!a`, `a == NULL` or `a <= 0`. */
function asksIfUnset(condition: Term | undefined, target: Term, passage: Passage): boolean {
  const [tested, bound] = condition?.kind === 'operation' ? condition.operands : [];
  if (condition?.kind !== 'operation' || !pathOf(tested) || pathOf(tested) !== pathOf(target)) return false;
  if (!bound) return condition.operator === 'not';
  const isEmpty =
    bound.kind === 'operation' || /^(0\w?|-\d+|null\w*|nil|false)$|UNSET|NOT_?SET/i.test(passage.code(bound));
  return isEmpty && /^(==|<=?)$/.test(condition.operator);
}

/** Whether a place stands between an `#if` and its `#endif`. */
function dependsOnBuild({ start }: Term, passage: Passage): boolean {
  const before = passage.code({ start: passage.place.start, end: start });
  return before.includes('#') && before.split(/^[ \t]*#\s*if/m).length > before.split(/^[ \t]*#\s*endif/m).length;
}
