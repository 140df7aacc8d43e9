import * as z from 'zod';
import { oneOrMore, text } from './fields.js';

const docs = z.strictObject({
  from: text.describe('A URL, a folder or git:REF:FOLDER, with {version} where the version goes.'),
  content: text.optional().describe('CSS selector of the text that counts.'),
  ignore: oneOrMore(text).optional().describe('CSS selectors of parts that do not count.'),
  index: text.optional().describe('The page that lists all pages; by default sitemap.xml, else links are followed.'),
});

export const docsSchema = z.union([docs, text.transform((from): z.output<typeof docs> => ({ from }))]);
