import * as z from 'zod';
import { text } from './fields.js';

export const settingsSchema = z.strictObject({
  page: text.optional().describe('The docs page with tables of key and default.'),
  source: z
    .strictObject({
      files: text.optional().describe('A glob of the Rust files that hold the serde structs.'),
      root: text.optional().describe('The struct that the whole config file is read into.'),
      schema: text.optional().describe('A JSON Schema file in the repository.'),
    })
    .optional(),
  schema: text.optional().describe('Short for source.schema.'),
});
