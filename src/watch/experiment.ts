import * as z from 'zod';
import { anyText, flag, regex, text } from './fields.js';

export const experimentSchema = z.strictObject({ command: z.array(anyText).min(1) });

export const runEvidenceSchema = z.strictObject({
  run: text.describe('The name of an experiment.'),
  read: text.optional(),
  contains: text.optional(),
  match: regex.optional(),
  refutes: flag.optional(),
});

export type Experiment = z.output<typeof experimentSchema>;
