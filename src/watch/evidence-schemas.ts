import * as z from 'zod';
import { runEvidenceSchema } from './experiment.js';
import { flag, httpStatus, itemNumber, oneOrMore, parsed, regex, text } from './fields.js';
import { parseItemReference } from './names.js';

const refutes = flag.optional().describe('Finding this counts against the claim.');
const contains = text.optional().describe('A phrase. Line wraps, inline tags and curly quotes make no difference.');
const match = regex.optional().describe('A regular expression, whose first group is the value.');

const ALSO = 'Where it is at other versions: the keys that differ there. The command repair writes this.';

const page = z.strictObject({
  page: text.describe('A docs page, relative to docs.from.'),
  section: text.optional().describe('An anchor or a heading.'),
  row: text.optional().describe('The first cell of a table row.'),
  column: text.optional().describe('The header of a table column.'),
  contains,
  match,
  refutes,
  also: oneOrMore(z.strictObject({ page: text, section: text, row: text }).partial())
    .optional()
    .describe(ALSO),
});

const file = z.strictObject({
  file: text.describe('A path or glob in the repository.'),
  in: z.enum(['code', 'tests', 'comments']).optional(),
  symbol: oneOrMore(text).optional().describe('A constant, or a function that returns a literal; or its names.'),
  key: text.optional().describe('A key of a Fluent, TOML, JSON or YAML file, dotted where nested.'),
  pattern: text.optional().describe('An ast-grep pattern, whose $VALUE is the value.'),
  contains,
  match,
  refutes,
  also: oneOrMore(z.strictObject({ file: text, symbol: oneOrMore(text), key: text }).partial())
    .optional()
    .describe(ALSO),
});

const setting = z.strictObject({
  setting: text.describe('A dotted key, --flag or ENV_VAR. The value is its default in the source.'),
});

const url = z.strictObject({
  url: parsed('an http or https URL', (typed) =>
    /^https?:\/\//i.test(typed) && URL.canParse(typed.replace(/\{\w+\}/g, 'v')) ? typed : undefined,
  ),
  status: httpStatus.optional().describe('The HTTP status expected; 200 by default.'),
  refutes,
});

const bug = z.strictObject({
  bug: itemNumber.describe("An issue. It refutes the claim at each version that lacks the issue's fix."),
  since: parsed('a version or a PR', (typed) => parseItemReference(typed)?.number ?? typed)
    .optional()
    .describe('The version or PR that brought the bug in.'),
});

const seen = z.strictObject({
  seen: parsed('a date such as 2026-10-01', (typed) =>
    /^\d{4}-\d\d-\d\d/.test(typed) && !Number.isNaN(Date.parse(typed)) ? typed.slice(0, 10) : undefined,
  ),
  at: text.describe('The version that was observed.'),
  by: text.optional().describe('Who observed it, or where.'),
  note: text.optional(),
  refutes,
});

/** Each kind of evidence is told by the key that bears its name. */
export const EVIDENCE_SCHEMAS = { page, file, setting, url, bug, seen, run: runEvidenceSchema };

export const EVIDENCE_KINDS = Object.keys(EVIDENCE_SCHEMAS) as (keyof typeof EVIDENCE_SCHEMAS)[];

export const evidenceSchema = z.union(Object.values(EVIDENCE_SCHEMAS));
