import { plainValue } from '../../base/value.js';

const SCALES: [unit: RegExp, dimension: string, factors: number[]][] = [
  [/^(ms|millis|milliseconds?)$/, 'time', [1]],
  [/^(s|secs?|seconds?)$/, 'time', [1000]],
  [/^(mins?|minutes?)$/, 'time', [60_000]],
  [/^(h|hours?)$/, 'time', [3_600_000]],
  [/^days?$/, 'time', [86_400_000]],
  [/^bytes$/, 'size', [1]],
  [/^(k|ki?b)$/, 'size', [1000, 1024]],
  [/^(m|mi?b)$/, 'size', [1000 ** 2, 1024 ** 2]],
  [/^gi?b$/, 'size', [1000 ** 3, 1024 ** 3]],
  [/^(%|percent|pct)$/, 'share', [0.01]],
];

const SWITCHES: Record<string, string> = { on: 'true', enabled: 'true', off: 'false', disabled: 'false' };

const NO_LITERAL = /[{}<>…]|\.\.\.|::|\(\)|^(null|none|unset|[—–-])$/i;

export interface Disagreement {
  /** The stated value in plain form, without its unit. */
  value: string;
  doubt?: string;
}

const typeOf = (value: string): string =>
  /^-?[\d.]+$/.test(value) && !Number.isNaN(Number(value))
    ? 'number'
    : /^(true|false)$/.test(value)
      ? 'boolean'
      : /^\[.*\]$/.test(value)
        ? 'list'
        : 'text';

/** How a default as the docs write it differs from the actual one of `name`; undefined where it may be the same. */
export function disagreement(written: string, actual: string, name: string): Disagreement | undefined {
  const bare = written.replaceAll('`', '').replace(/^Some\((.*)\)$/, '$1');
  const [, amount, unit = ''] = /^(-?[\d,_.]+) ?([a-zA-Z]+|%)$/.exec(bare) ?? [];
  if (amount && scaleOf(unit) && typeOf(actual) === 'number')
    return withUnit(plainValue(amount), unit, Number(actual), name);

  const value = (typeOf(actual) === 'boolean' && SWITCHES[bare]) || plainValue(bare);
  const type = typeOf(value);
  if (value === actual || type !== typeOf(actual)) return undefined;
  if (type === 'number' || type === 'boolean') return { value };
  if (isRespelt(value, actual) || NO_LITERAL.test(value)) return undefined;
  const isPath = [value, actual].some((text) => /^[~.]?[/\\]|^[$%]\w/.test(text));
  // Words with spaces between them may describe the value, not give it.
  const isLiteral = type === 'list' || [value, actual].every((text) => /^\S+$/.test(text));
  return { value, doubt: isLiteral && !isPath ? undefined : 'text can be written in several ways' };
}

/** Docs spell a variant as the code does, and give a list or a set of flags in any order. */
function isRespelt(value: string, actual: string): boolean {
  const words = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words(value).join('') === words(actual).join('') || words(value).sort().join() === words(actual).sort().join();
}

function scaleOf(unit: string): (typeof SCALES)[number] | undefined {
  return SCALES.find(([pattern]) => pattern.test(unit.toLowerCase()));
}

function withUnit(value: string, unit: string, actual: number, name: string): Disagreement | undefined {
  const [, dimension, factors = []] = scaleOf(unit) ?? [];
  const own = scaleOf(name.split(/[_.-]|(?<=[a-z])(?=[A-Z])/).at(-1) ?? '');
  const isKnown = own?.[1] === dimension;
  const units = isKnown
    ? (own?.[2] ?? [])
    : [1, ...SCALES.filter((scale) => scale[1] === dimension).flatMap((scale) => scale[2])];
  const isSame = factors.some((factor) =>
    units.some((each) => Math.abs(Number(value) * factor - actual * each) < 1e-9),
  );
  return isSame ? undefined : { value, doubt: isKnown ? undefined : 'the name does not tell its unit' };
}
