import * as z from 'zod';
import { Unreadable } from '../../base/errors.js';

/** A field that may be left out, null or empty. */
export function maybe<T>(schema: z.ZodType<T>): z.ZodType<T | undefined> {
  return z.preprocess((value) => value || undefined, schema.optional());
}

/** Checked strictly, since it is passed to git. */
export const commitId = z.string().regex(/^[\da-f]{40,64}$/, 'expected a full commit id');
export const state = z
  .string()
  .toLowerCase()
  .pipe(z.enum(['open', 'closed', 'merged']));
export const stateReason = maybe(z.string().toLowerCase());
/** Older versions of `gh` write year 1 for a date that is not set. */
export const date = maybe(z.string().transform((text) => (text.startsWith('0001-') ? undefined : text)));
export const labels = z
  .array(z.union([z.string(), z.object({ name: z.string() }).transform(({ name }) => name)]))
  .nullish()
  .transform((names) => (names ?? []).sort());

export function parseReply<T>(schema: z.ZodType<T>, reply: unknown): T {
  const result = schema.safeParse(reply);
  if (!result.success) throw new Unreadable('tracker', "the tracker's reply is not what GitHub's API sends");
  return result.data;
}
