import { fingerprint } from '../../base/digest.js';
import { citationOf, codeAt } from '../../code/declaration.js';
import { isDeprecation, retirementIn, successorIn } from '../../code/deprecation.js';
import { codeOf } from '../../code/evaluator/functions.js';
import { literalValue, plainLiteral } from '../../code/literal.js';
import { respelt } from '../../code/names.js';
import type { Type } from '../../code/types.js';
import { isImplied, isNil, literalOf, textOf, type Value } from '../../code/values.js';
import type { Default, Setting, Trace, ValueType } from '../setting.js';

/** The reason for an unknown default where code is seen to give one, as against where code only might. */
export const COMPUTED = 'its default is not a literal in the source';

interface Spelling {
  /** Gives the text of a member of an enum. Without this, it is the member's name. */
  spell?(variant: Value): string | undefined;
  /** Fingerprints the code behind an unknown default. */
  trace?(): Trace;
}

/** The default that a value is. `name` may tell the unit, as `timeout_seconds` does. */
export function defaultOf(value: Value | undefined, name: string, { spell = nameOf, trace }: Spelling = {}): Default {
  if (!value || isNil(value)) return { kind: 'none' };
  const literal = literalOf(value, spell);
  if (!literal) {
    const reason = value.site ? COMPUTED : 'code that was not followed may give it a default';
    return { kind: 'unknown', reason, ...(trace?.() ?? fingerprinted(traceOf(value))) };
  }
  const known = literalValue(
    literal.kind === 'number' && literal.spelled ? { kind: 'text', text: literal.spelled } : literal,
    name,
  );
  return {
    kind: 'value',
    ...known,
    ...(isImplied(value) ? { implied: true } : { citation: value.site && citationOf(value.site) }),
  };
}

const MAX_TRACE_DEPTH = 4;
const MAX_TRACED_PARTS = 12;

/** A literal or an outside name, or else some code and the parts that it works with. */
type Traced = string | undefined | [code: string, parts: Traced[]];

const LITERAL = /"(?:[^"\\]|\\.)*"|\b(?:\d[\w.]*|[Tt]rue|[Ff]alse)\b/g;
/** A longer text is a message, whose wording gives no default. */
const MAX_TRACED_TEXT = 30;

function fingerprinted(trace: Traced): Trace {
  const pieces = new Map<string, string>();
  const add = (each: Traced): void => {
    if (typeof each !== 'object') return;
    const [code, parts] = each;
    const own = (code.match(LITERAL) ?? []).filter(({ length }) => length <= MAX_TRACED_TEXT);
    const [form, literals] = [
      code.replace(LITERAL, '_'),
      [...own, ...parts.filter((part) => typeof part === 'string')],
    ];
    if (code && literals.length > 0) pieces.set(fingerprint([form, literals]), fingerprint(form));
    parts.forEach(add);
  };
  add(trace);
  return { written: fingerprint(trace), pieces: [...pieces].map(([whole, form]) => [form, whole]) };
}

/** The code of a value and what it was worked out from, less its layout. */
export function traceOf(value: Value, depth = 0): Traced {
  if (value.kind === 'literal') return plainLiteral(value.literal);
  if (value.kind === 'unknown' && value.importer && !value.madeOf) return value.path;
  const code = value.kind === 'function' ? codeOf(value) : value.site ? codeAt(value.site) : '';
  const made = value.kind === 'unknown' ? [...(value.madeOf ?? []), ...(value.initial ? [value.initial] : [])] : [];
  const parts = value.kind === 'list' ? value.items : value.kind === 'record' ? [...value.fields.values()] : made;
  return [
    code
      .slice(0, 4000)
      .replace(/^\s*(\/\/|#).*|\s+|,(?=\s*[)\]}])/gm, '')
      .replaceAll("'", '"'),
    depth < MAX_TRACE_DEPTH ? parts.slice(0, MAX_TRACED_PARTS).map((part) => traceOf(part, depth + 1)) : [],
  ];
}

/** The word that a value is or names: `int` for `"int"`, `int`, `types.int` and `int(…)`. */
export function nameOf(value: Value | undefined): string {
  if (value?.kind === 'variant') return value.field.name;
  if (value?.kind === 'function') return value.name;
  if (value?.kind === 'type') return value.of.named?.name ?? '';
  return textOf(value) ?? value?.call?.name ?? value?.path?.split('.').pop() ?? '';
}

const TYPES: [words: RegExp, ValueType][] = [
  [/\bstring to\b|\b(map|dict)\b/, 'table'],
  [/\b(slice|array|list|tuple|(string|int\d*|bool|duration|enum|file|url|ip)s)\b/, 'list'],
  [/\b(get)?bool(ean)?\b/, 'boolean'],
  [/\b((get|u)?int(eger|\d*)|count(er)?)\b|^port$/, 'integer'],
  [/\b((get)?float\d*|double|num(ber)?)\b/, 'number'],
  [/\bduration\b/, 'duration'],
  [/^((must|get) )?(string|path|enum)\b/, 'string'],
];

/** Libraries name their functions by type: `Bool`, `Int64`, `StringSlice`, `get_float`. */
export function typeNamed(name: string): ValueType | undefined {
  const words = respelt(name, ' ');
  return TYPES.find(([each]) => each.test(words))?.[1];
}

export function valueTypeOf({ kind }: Type): ValueType | undefined {
  if (kind === 'map') return 'table';
  return kind === 'struct' || kind === 'outside' || kind === 'other' || kind === 'scalar' ? undefined : kind;
}

/** The variable that a library makes for a flag or a subcommand: `APP_MAX_AGE` for `--max-age`. */
export function variableFor(prefix: string, name: string): string {
  return `${prefix}_${respelt(name, '_').toUpperCase()}`;
}

/** What a help text or comment says of a setting that is on its way out. `marked` are names that code deprecates. */
export function statusOf(names: string[], text = '', marked: string[] = []): Partial<Setting> {
  const deprecated = isDeprecation(text) ? names : marked;
  if (deprecated.length === 0) return {};
  const replacedBy = successorIn(text);
  return {
    deprecated,
    ...(replacedBy && { replacedBy }),
    ...(retirementIn(text)?.says === 'ignored' && { retired: 'ignored' }),
  };
}
