import * as z from 'zod';
import { oneOrMore, text } from './fields.js';

const docs = z.strictObject({
  from: text.describe('A URL, a folder or git:REF:FOLDER, with {version}, {number}, {major} or {minor}; or auto.'),
  latest: text.optional().describe('The address of the latest release, in any form that from takes.'),
  branch: text.optional().describe('The address of the branch, in any form that from takes.'),
  fallback: text
    .optional()
    .describe(
      'The address of a version that the site does not have. If upgrade needs it for one version, it reads both there.',
    ),
  content: text.optional().describe('CSS selector of the text that counts.'),
  ignore: oneOrMore(text).optional().describe('CSS selectors of parts that do not count.'),
  index: text.optional().describe('The page that lists all pages; by default a sitemap, else links are followed.'),
});

export const docsSchema = z.union([docs, text.transform((from): z.output<typeof docs> => ({ from }))]);
