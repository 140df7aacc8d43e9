const NUMBER =
  /^([+-]?)(\d{1,3}(?:,\d{3})+|\d[\d_]*)?(?:\.(\d[\d_]*)?)?(e[+-]?\d+)?(?:_?[iuf](?:8|16|32|64|128|size)|n)?$/i;
const RADIX = /^(0x[\da-f_]+|0o[0-7_]+|0b[01_]+)(?:[iu](?:8|16|32|64|128|size)|n)?$/i;
const QUOTED = /^(?:"([^"]*)"|'([^']*)'|`([^`]*)`|“([^”]*)”|‘([^’]*)’)$/;

/** The form in which values are compared and shown: `2.0` and `2u32` are `2`, `1_000` is `1000`, `"a"` is `a`. */
export function plainValue(written: string): string {
  const text = written.replace(/\s+/g, ' ').trim().normalize('NFC');
  const quoted = QUOTED.exec(text);
  if (quoted) return plainValue(quoted.slice(1).join(''));
  if (/^(true|false)$/i.test(text)) return text.toLowerCase();
  return plainNumber(text.replace(/^−/, '-')) ?? plainList(text) ?? text;
}

/**
 * A plain value as a person should read it. `1.20` equals `1.2`, but it may well be a version, so it is shown with the
 * zeros that it has in the text that it was read from.
 */
export function shownValue(value: string, quote = ''): string {
  return (/^[1-9]/.test(value) && spellingOf(value, quote)) || value;
}

/** How a decimal number is written in the text that it was read from, where that is clear. */
export function spellingOf(value: string, quote = ''): string | undefined {
  if (!/^\d+\.\d+$/.test(value)) return undefined;
  const spellings = new Set(quote.match(new RegExp(`(?<![\\d.])${value.replace('.', '\\.')}0*(?!\\.?\\d)`, 'g')));
  return spellings.size === 1 ? [...spellings].join() : undefined;
}

function plainNumber(text: string): string | undefined {
  const radix = RADIX.exec(text)?.[1]?.replaceAll('_', '');
  if (radix && radix.length > 2) return BigInt(radix).toString();
  const parts = NUMBER.exec(text);
  if (!parts || (!parts[2] && !parts[3])) return undefined;
  const sign = parts[1] === '-' ? '-' : '';
  const whole = (parts[2] ?? '0').replace(/[,_]/g, '');
  const fraction = (parts[3] ?? '').replaceAll('_', '').replace(/0+$/, '');
  // Whole numbers stay digits, since a double cannot tell large ones apart.
  if (!fraction && !parts[4]) return BigInt(sign + whole).toString();
  const number = Number(`${sign}${whole}.${fraction}0${parts[4] ?? ''}`);
  if (!Number.isFinite(number)) return undefined;
  return Number.isInteger(number) ? BigInt(number).toString() : String(asWritten(number));
}

/** Generated docs widen 32-bit floats, so that 0.01 shows as 0.009999999776482582. This undoes it. */
function asWritten(number: number): number {
  if (Math.fround(number) !== number || String(number).length < 15) return number;
  const short = Number(number.toPrecision(6));
  return Math.fround(short) === number ? short : number;
}

/** A flat list, so that `["a","b"]` and `['a', 'b']` are equal. */
function plainList(text: string): string | undefined {
  if (!text.startsWith('[')) return undefined;
  const item = String.raw`"[^"]*"|'[^']*'|[\w.+-]+`;
  if (!new RegExp(`^\\[ ?(?:(?:${item})(?: ?, ?(?:${item}))* ?,? ?)?\\]$`).test(text) || !/^\[ ?\]$|["',]/.test(text)) {
    return undefined;
  }
  const items = (text.match(new RegExp(item, 'g')) ?? []).map((each) =>
    QUOTED.test(each) ? JSON.stringify(each.slice(1, -1)) : plainValue(each),
  );
  return `[${items.join(', ')}]`;
}
