import { innerTerms, lastName } from '../../../formats/code/terms/term.js';
import { assertFewEnough, Collected } from '../../collected.js';
import { type Default, named, type Setting, type ValueType } from '../../setting.js';
import { isOwnVariable } from '../../variables.js';
import { follow } from './follow.js';
import type { Code } from './scope.js';
import { textOf } from './values.js';
import { variableReadBy } from './variable-read.js';

const TYPES: [RegExp, ValueType][] = [
  [/^(bool(ean)?|BOOL|Bool(ean)?)$/, 'boolean'],
  [/^(int(eger)?|INT|Int(eger|Range)?|port)$/, 'integer'],
  [/^(float|FLOAT|Float(Range)?|num(ber)?|Number)$/, 'number'],
  [/^(list|List|array|Array|tuple)$/, 'list'],
];

export const FALSE: Default = { kind: 'value', value: 'false' };

export function typeNamed(name: string): ValueType | undefined {
  return TYPES.find(([names]) => names.test(name))?.[1];
}

/** The type that code names, as `int`, `'number'` or `click.IntRange(1, 5)` do. */
export async function typeOf(code: Code | undefined): Promise<ValueType | undefined> {
  return code && typeNamed((await textOf(code)) ?? lastName(code.term));
}

/** The variables that a default reads, which are then other names of its setting. */
export async function variablesOf(code: Code | undefined): Promise<string[]> {
  const found = code && (await follow(code));
  if (!found) return [];
  const inner = found.term.kind === 'call' ? found.term.args.slice(0, 1) : [];
  const first =
    found.term.kind === 'operation' && found.term.operator === 'or' ? innerTerms(found.term).slice(0, 1) : inner;
  const reads = await Promise.all([found, ...first.map((term) => found.scope.code(term))].map(variableReadBy));
  const names = await Promise.all(reads.map((read) => textOf(read?.name)));
  return names.filter((name) => name !== undefined).filter(isOwnVariable);
}

/** A setting before its names are sorted into a key and aliases. */
export type Declared = Omit<Setting, 'key' | 'aliases'> & { names: string[] };

/** What `read` gives for each entry of a table. Tables that hold one another many times over are refused early. */
export async function declaredIn<Entry>(
  entries: Iterable<Entry>,
  read: (entry: Entry) => Promise<Declared[]>,
): Promise<Declared[]> {
  const declared: Declared[] = [];
  for (const entry of entries) {
    declared.push(...(await read(entry)));
    assertFewEnough(declared.length);
  }
  return declared;
}

export function settingsOf(declared: (Declared | undefined)[]): Setting[] {
  const found = new Collected();
  for (const { names, ...rest } of declared.filter((each) => each !== undefined)) {
    if (names.length > 0) found.add({ ...named(names), ...rest });
  }
  return found.list();
}

/** A flag's names, with its long ones first. It is deprecated where its help starts with that word. */
export function flagNames(flags: string[], help = ''): Pick<Declared, 'names' | 'deprecated' | 'description'> {
  const names = [/^--\w/, /^-[\w?]/].flatMap((kind) => flags.filter((flag) => kind.test(flag)));
  const description = help.replace(/\s+/g, ' ').trim() || undefined;
  return { names, description, ...(/^\W*deprecated\b/i.test(help) && { deprecated: names }) };
}

export function longFlag(names: string[]): string {
  return names.find((name) => name.startsWith('--'))?.slice(2) ?? '';
}

/** `max-age` and `maxAge` as `MAX_AGE`. */
export function asVariable(name: string): string {
  return name
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase();
}
