import { append } from '../../base/lists.js';
import { cached, once } from '../../base/once.js';
import { type Declaration, declarationsMatching } from '../../code/declaration.js';
import { namesIn } from '../../code/split.js';
import { type Field, lastName, type TermOf } from '../../code/terms.js';
import type { Value } from '../../code/values.js';
import type { Passage, Passages } from './passages.js';

/** `default`, `defVal`, `nDefault` or `boot_val`. */
const DEFAULT =
  '[$_]*(?:the|str|[abfins])?_?(?:def|default|deflt|dflt|fallback|boot|initial)_?(?:v|val|value|str|string|num|int|bool|setting|port)?_*';
/** The head of a function, constructor or macro that has a parameter for a default, unlike a call that passes one on. */
const HEAD = new RegExp(
  String.raw`(?:#\s*define +|\bdef (?:self\.)?|[{};/]\s+(?=\w+\([^(){};]*\) \{)|[\w>\]*&?][ \t*&\n]+(?<!\b(?:return|new|else)\s+))(?:\w+::)?(\w+)(?:<[\w, ]+>)?\s*\((?:[^(){};]|\([^()]*\)){1,500}?(?<![\w.>])${DEFAULT}\s*[,)=:]`,
  'gi',
);
const HAS_DEFAULT = new RegExp(String.raw`[\s,(*&]${DEFAULT}\s*(?:[,)=]|: ?\w+[\w?<> ]*[,)=])`, 'i');
const DEFAULT_NAME = new RegExp(String.raw`^(d|${DEFAULT})(\.\w+)?$`, 'i');
const MOST_OVERLOADS = 30;

/** Whether a parameter or field of this name holds a default. */
export function isDefaultName(name = ''): boolean {
  return DEFAULT_NAME.test(name);
}

/** The program's own functions, macros and classes that take a default, by name. That is how its wrappers are known. */
export const takingDefault = cached(({ evaluator }: Passages) => {
  const byName = new Map<string, Declaration[]>();
  for (const declaration of declarationsMatching(evaluator.program.files, HAS_DEFAULT)) {
    const names = namesIn(declaration.text, HEAD);
    const isConstructor = names.some((name) => /^(__construct|initialize|constructor)$/.test(name));
    const classes = isConstructor ? namesIn(declaration.text, /\bclass (\w+)/g) : [];
    for (const name of new Set([...names, ...classes])) append(byName, name, declaration);
  }
  return byName;
});

const overloads = cached((all: Passages) =>
  once((name: string): Passage[] =>
    all
      .of(...(takingDefault(all).get(name) ?? []).slice(0, MOST_OVERLOADS))
      .filter((each) => each.func && (each.name === 'constructor' ? each.owner?.named?.name : each.name) === name),
  ),
);

const parametersOf = ({ func }: Passage): Field[] => func?.parameters ?? [];

/** Those of them that a call may mean. Where it names a class, they are that class's. */
export function calledBy(call: TermOf<'call'>, { all }: Passage): Passage[] {
  const owner = call.callee.kind === 'member' && call.callee.of.kind === 'name' ? call.callee.of.name : '';
  const isClass = /^(?!Config|Setting)[A-Z][a-z]/.test(owner);
  return overloads(all)(lastName(call)).filter((each) => {
    const [parameters, count] = [parametersOf(each), call.given.length];
    const needed = parameters.filter(({ value, rest }) => !value && !rest).length - (call.named?.length ?? 0);
    const fits = count >= needed && (count <= parameters.length || parameters.some(({ rest }) => rest));
    return fits && (!isClass || each.title.includes(` ${owner}`));
  });
}

/** The name of the parameter that each argument is for. It is empty where overloads disagree on which is the default. */
export function parameterNames(call: TermOf<'call'>, passage: Passage): string[] {
  const lists = calledBy(call, passage).map(parametersOf);
  const given = lists.length > 1 ? call.given.map((term) => passage.valueOf(term)) : [];
  const fitting = lists.filter((list) => list.every(({ type }, index) => mayBe(given[index], lastName(type))));
  return (fitting[0] ?? []).map(({ name }, index) =>
    fitting.every((other) => isDefaultName(other[index]?.name) === isDefaultName(name)) ? name : '',
  );
}

function mayBe(value: Value | undefined, type: string): boolean {
  if (/^(object|\w|)$/i.test(type)) return true;
  if (value?.kind === 'variant') return type === value.type?.named?.name;
  const kind = value?.kind === 'literal' && value.literal.kind;
  return kind === 'text'
    ? /string|char/i.test(type)
    : kind !== 'number' || /int|long|short|double|float|number/i.test(type);
}
