import { posix } from 'node:path';
import { append } from '../../base/lists.js';
import { once } from '../../base/once.js';
import { type Builtin, duration } from '../builtins.js';
import type { File } from '../declaration.js';
import type { Language, Modules } from '../language.js';
import { type Literal, numberLiteral } from '../literal.js';
import type { Program } from '../program.js';
import { namesIn } from '../split.js';
import { noteComparison, switchOf } from '../unset.js';
import { isNil, isZero, literalOf, textOf, wordValue } from '../values.js';

/**
 * For languages in which a name is known throughout a program, or by its last part. Of several files that declare it,
 * the one meant is the file itself, one that it imports or one in its folder.
 */
export function modulesByName(program: Program, declared: RegExp | ((file: File) => string[])): Modules {
  const namesOf = (file: File): string[] =>
    declared instanceof RegExp ? namesIn(file.text, declared) : declared(file);
  const index = once(() => {
    const byName = new Map<string, File[]>();
    for (const file of program.files) {
      for (const name of new Set(namesOf(file))) append(byName, name, file);
    }
    return byName;
  });
  return {
    seeing(file) {
      const names = namesOf(file);
      return program.files.filter(
        (each) => each === file || names.length > 5 || names.some((name) => each.text.includes(name)),
      );
    },
    filesOf(from, name, importer) {
      const all = /^(javax?|kotlin|System|Microsoft|std|boost)\b/.test(from) ? [] : (index().get(name) ?? []);
      if (all.length < 2 || all.includes(importer)) return all.length < 2 ? all : [importer];
      const imported = new RegExp(String.raw`^(?:import|use) [\w.\\]*?(\w+)[.\\]${name.replace(/\W/g, '.')}\b;?$`, 'm');
      const folder = imported.exec(importer.text)?.[1]?.toLowerCase();
      if (folder) return all.filter((file) => posix.basename(file.folder).toLowerCase() === folder);
      const beside = all.filter((file) => file.folder === importer.folder);
      const meant = beside.length > 0 ? beside : all;
      return meant.length > (program.language.runsInOrder ? 1 : 8) ? [] : meant;
    },
  };
}

export const TYPES: Language['types'] = [
  [/^bool(ean)?$/, 'boolean'],
  [/^(u?(int|long|short)|byte|size_t|u?int\d+_t)$/, 'integer'],
  [/^(float|double|decimal)$/, 'number'],
  [/^[Ss]tring$/, 'string'],
  [/^(Duration|TimeSpan)$/, 'duration'],
  [/^(Optional|optional|Nullable)$/, 'optional'],
  [/^(I?(ReadOnly)?(List|Set|Collection)|(Mutable|Array|Hash)(List|Set)|IEnumerable|Array|vector)$/, 'list'],
  [/^(\w*Map|I?(ReadOnly)?Dictionary|map)$/, 'map'],
];

const LIMITS: [names: RegExp, digits: string][] = [
  [/^Short\.MAX_VALUE$/, '32767'],
  [/^UINT16_MAX$/, '65535'],
  [/^(Int(eger)?\.MAX_VALUE|int\.MaxValue|INT_MAX)$/, '2147483647'],
  [/^UINT32_MAX$/, '4294967295'],
  [/^(Long\.MAX_VALUE|long\.MaxValue)$/, '9223372036854775807'],
];

/** The constants of the standard libraries. */
export function constantNamed(name: string): Literal | undefined {
  if (/^Boolean\.(TRUE|FALSE)$/.test(name)) return { kind: 'word', text: name.slice(8).toLowerCase() };
  if (/^[sS]tring\.Empty$/.test(name)) return { kind: 'text', text: '' };
  return numberLiteral(LIMITS.find(([names]) => names.test(name))?.[1] ?? '', true);
}

export const listOf: Builtin = (given) => ({ kind: 'list', items: given });

/** Reads a switch from a text. One that is unset is off. */
export const parseSwitch: Builtin = ([first]) => {
  if (!first) return undefined;
  if (isNil(first))
    return { ...wordValue(false), findings: noteComparison(first, wordValue(true), false) ?? first.findings };
  const isOn = switchOf(textOf(first) ?? '');
  return isOn === undefined ? first : { ...wordValue(isOn), findings: first.findings };
};

/** Whether a text is missing or empty or, with `false`, whether it is not. */
export function isEmpty(answer: boolean): Builtin {
  return ([first]) =>
    literalOf(first) ? { ...wordValue(isZero(first) === answer), findings: first?.findings } : undefined;
}

/** `a.equals(b)`, in which either may be a setting. */
export const equals: Builtin = ([a, b]) => {
  if (!a || !b || !literalOf(a) || !literalOf(b)) return undefined;
  const [read, word] = b.findings ? [b, a] : [a, b];
  if (textOf(word) === undefined) return undefined;
  const isEqual = textOf(read)?.toLowerCase() === textOf(word)?.toLowerCase();
  return { ...wordValue(isEqual), findings: noteComparison(read, word, isEqual) };
};

/** A duration whose unit is the name of the function, as in `30.seconds` and `std::chrono::seconds(30)`. */
export const durationNamed: Builtin = (given, call, run) =>
  given.length === 1 && literalOf(given[0])?.kind === 'number' ? duration(call.name)(given, call, run) : undefined;

/** A duration as the bare number that it is in the unit that ends the name of the function, as in `toMillis`. */
export const countIn: Builtin = (given, call, run) => {
  const counted = duration(/^(?:to|inWhole|get)(\w+)/.exec(call.name)?.[1])(given.slice(0, 1), call, run);
  return counted?.kind === 'literal' ? counted : undefined;
};
