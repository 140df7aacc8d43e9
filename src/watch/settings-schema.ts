import * as z from 'zod';
import { regex, text } from './fields.js';

const auto = z.literal('auto').describe('The settings that are detected at each version.');

const entry = z.strictObject({
  files: text
    .optional()
    .describe('A path or glob of the files that declare settings. A config file is taken for the defaults.'),
  root: text.optional().describe('The type that the whole config file is read into.'),
  match: regex.optional().describe('A regular expression for one setting, with the groups key, default and alias.'),
  pattern: text.optional().describe('An ast-grep pattern for one setting, with $KEY and $VALUE.'),
  schema: text.optional().describe('A JSON Schema file in the repository.'),
});

type SourceEntry = z.output<typeof entry>;

const settings = z.strictObject({
  page: text.optional().describe('The docs page with tables of key and default.'),
  source: z.union([entry, z.array(z.union([entry, auto])), auto]).optional(),
  schema: text.optional().describe('Short for source.schema.'),
});

export const settingsSchema = z.union([settings, auto.transform((source): z.output<typeof settings> => ({ source }))]);

/** What is wrong with an entry of `settings.source` that no single key shows. */
export function sourceMistake({ files, root, match, pattern, schema }: SourceEntry): string | undefined {
  if (schema) return files || root || match || pattern ? 'give files, or schema alone' : undefined;
  if (!files) return 'give files, or schema alone';
  if ([root, match, pattern].filter(Boolean).length > 1) return 'root, match and pattern are ways to read; keep one';
  if (match && !match.includes('(?<key>')) return "match needs a group for the setting's name, as in (?<key>\\w+)";
  return pattern && !/\$KEY\b/.test(pattern) ? "pattern needs $KEY, for the setting's name" : undefined;
}
