import { ratio } from '../../../base/amount.js';
import { escapeRegExp } from '../../../base/text-search.js';
import { unitNamed } from '../../../base/units.js';
import * as builtin from '../../builtins.js';
import type { Language } from '../../language.js';
import type { Literal } from '../../literal.js';
import {
  integerValue,
  isZero,
  itemsOf,
  literalOf,
  NIL,
  textOf,
  textValue,
  UNKNOWN,
  unknownFrom,
  type Value,
  wordValue,
  zeroOf,
} from '../../values.js';
import { modules, piecesOf } from './packages.js';
import { it, statementsIn } from './syntax.js';

const MAX_ITEMS = 500;

/** An error that is certainly not nil. */
const failure = (): Value => ({ kind: 'record', fields: new Map([['error', UNKNOWN]]) });

export const tuple = (...items: Value[]): Value => ({ kind: 'list', items, isTuple: true });

const parse: builtin.Builtin = ([first = UNKNOWN]) => {
  const [text, { findings }] = [textOf(first), first];
  if (text) return tuple(first, NIL);
  return tuple({ ...unknownFrom(first), findings }, text === '' ? { ...failure(), findings } : UNKNOWN);
};

/** `new(bool)` is a value that somebody wrote, while `make([]string, n)` is filled in later. */
const allocate: builtin.Builtin = ([first], { name, term: call, scope }, run) => {
  const type = run.evaluator.types.of(call.kind === 'call' ? call.given[0] : undefined, scope);
  if (type.kind === 'other' || (type.kind === 'outside' && !type.from)) return first;
  const zero: Value = type.kind === 'map' ? { kind: 'record', fields: new Map(), type } : zeroOf(type);
  return zero.kind === 'literal' ? { ...zero, implied: name !== 'new' } : zero;
};

/** `String()` is the same amount, and `Seconds()` is the number of those. */
const ofDuration: builtin.Builtin = ([value], { name }) => {
  const [literal, unit] = [literalOf(value), unitNamed(name)];
  if (literal?.kind !== 'number' || !(literal.unit || isZero(value))) return undefined;
  if (!unit) return value;
  const number = Number(literal.number) * ratio(literal.unit ?? unit, unit);
  return Number.isInteger(number) ? integerValue(number) : { kind: 'literal', literal: { kind: 'number', number } };
};

const append: builtin.Builtin = ([first = UNKNOWN, ...others]) => {
  const items = itemsOf(first);
  return items && items.length < MAX_ITEMS ? { kind: 'list', items: [...items, ...others] } : unknownFrom(first);
};

export function joinHostPort(given: Value[]): Value | undefined {
  const [host, port] = given.map(builtin.printed);
  return host === undefined || !port ? undefined : textValue(`${host.includes(':') ? `[${host}]` : host}:${port}`);
}

/** What a function gives for an empty text, as an unset variable is. */
function ofEmpty(result: Value): builtin.Builtin {
  return ([first]) => (textOf(first) === '' ? result : undefined);
}

export const go: Language = {
  name: 'go',
  paths: /\.go$/,
  statements: statementsIn,
  term: it.term,
  body: 'func f() …',
  split: piecesOf,
  modules,
  manifests: /(^|\/)go\.mod$/,
  types: [
    [/^bool$/, 'boolean'],
    [/^(u?int(8|16|32|64)?|byte|rune)$/, 'integer'],
    [/^float(32|64)$/, 'number'],
    [/^string$/, 'string'],
    [/^Duration$/, 'duration'],
    [/^\[\]$/, 'list'],
    [/^map$/, 'map'],
    [/^(any|error)$/, 'other'],
  ],
  builtins: [
    [/^(new|make)$/, allocate],
    [/^strconv\.(Itoa|Format\w+)$/, builtin.same],
    [
      /^fmt\.Sprint$|\/(ptr|pointer|to|lo|aws|proto|swag)\.(To|Ptr|ToPtr|(Bool|String|Int\d*|Float64)(Ptr)?)$/,
      builtin.only,
    ],
    [/^(strconv\.(Atoi|Parse\w+)|time\.ParseDuration)$/, parse],
    [/^strings\.ToUpper$/, builtin.upper],
    [/^strings\.ToLower$/, builtin.lower],
    [/^strings\.Trim(Space)?$/, builtin.trim],
    [/^strings\.TrimPrefix$/, builtin.onTexts((text, start) => text.slice(text.startsWith(start) ? start.length : 0))],
    [/^strings\.TrimSuffix$/, builtin.onTexts((text, end) => text.replace(new RegExp(`${escapeRegExp(end)}$`), ''))],
    [/^strings\.Replace(All)?$/, builtin.replaceAll],
    [/^strings\.Split$/, builtin.split],
    [/^strings\.Cut$/, ofEmpty(tuple(textValue(''), textValue(''), wordValue(false)))],
    [/^net\.JoinHostPort$/, joinHostPort],
    [/^net\.SplitHostPort$/, ofEmpty(tuple(UNKNOWN, UNKNOWN, failure()))],
    [/^net\.ParseIP$/, ofEmpty(NIL)],
    [/^strings\.Join$/, builtin.joinTexts],
    [/^path(\/filepath)?\.Join$/, builtin.joinPath],
    [/^fmt\.Sprintf$/, builtin.printf],
    // An error is its message, which is what docs quote.
    [/(^|\/)errors\.New$/, ([message]) => (textOf(message) ? message : failure())],
    [/^fmt\.Errorf$/, failure],
    [/^cmp\.Or$|\/lo\.CoalesceOrEmpty$|\/gosettings\.Default(Comparable|Slice)$/, builtin.firstSet('or')],
    [/\/(ptr\.Deref|lo\.FromPtrOr|gosettings\.DefaultPointer)$/, builtin.firstSet('??')],
    [/^len$/, builtin.length],
    [/^#(String|(Nano|Micro|Milli)seconds|Seconds|Minutes|Hours)$/, ofDuration],
    [/^append$/, append],
  ],
  constant,
  // At the top of a file, Go takes a call for a conversion of type.
  contexts: ['func f() {\n…\n}', '…\n', 'var v = T{…}'],
};

function constant(path: string): Literal | undefined {
  const unit = unitNamed(/^time\.(\w*[sS]econd|Minute|Hour)$/.exec(path)?.[1]);
  if (unit) return { kind: 'number', number: 1n, unit };
  const power = 'KMGT'.indexOf(/\.([KMGT])iB(yte)?$/.exec(path)?.[1] ?? '-') + 1;
  if (power > 0) return { kind: 'number', number: 1024n ** BigInt(power) };
  const [, sign, bits] = /^math\.Max(Int|Uint)(\d\d?)$/.exec(path) ?? [];
  return bits ? { kind: 'number', number: 2n ** BigInt(Number(bits) - (sign === 'Int' ? 1 : 0)) - 1n } : undefined;
}
