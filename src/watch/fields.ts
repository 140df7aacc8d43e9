import * as z from 'zod';
import { messageOf } from '../base/errors.js';
import { compileMatch } from '../base/text-search.js';
import { parseItemReference, parseRepo } from './names.js';

// A watch is parsed with every scalar kept as typed, so that `1.10` stays `1.10`. The number and boolean
// alternatives below are for editors, which check the file against the JSON Schema with ordinary YAML typing.

export const anyText = z.union([z.string(), z.number(), z.boolean()], { error: 'expected text' }).transform(String);

export const text = anyText.refine((typed) => typed.trim() !== '', {
  error: 'the value is empty (text that starts with # needs quotes)',
  abort: true,
});

/** Text that `parse` understands, which gives undefined for anything else. */
export function parsed<T>(
  expected: string,
  parse: (typed: string) => T | undefined,
): z.ZodType<T, z.input<typeof text>> {
  return text.transform((typed, context) => {
    const result = parse(typed.trim());
    if (result !== undefined) return result;
    context.addIssue({ code: 'custom', message: `expected ${expected}, but found "${typed}"` });
    return z.NEVER;
  });
}

export const flag = parsed('true or false', (typed) =>
  /^(true|yes|on)$/i.test(typed) ? true : /^(false|no|off)$/i.test(typed) ? false : undefined,
);

export const httpStatus = parsed('an HTTP status such as 404', (typed) =>
  /^[1-5]\d\d$/.test(typed) ? Number(typed) : undefined,
);

export const regex = text.superRefine((typed, context) => {
  try {
    compileMatch(typed);
  } catch (error) {
    context.addIssue({ code: 'custom', message: messageOf(error) });
  }
});

export function oneOrMore<T extends z.ZodType>(item: T): z.ZodType<z.output<T>[], z.input<T> | z.input<T>[]> {
  return z.union([z.array(item), item.transform((one) => [one])]);
}

export const repo = parsed('OWNER/NAME or a GitHub URL (for another host, put its URL under git)', parseRepo);

export const itemNumber = parsed(
  'an issue or PR number, such as 123, "#123" or its URL',
  (typed) => parseItemReference(typed)?.number,
);
