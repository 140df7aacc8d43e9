import { posix } from 'node:path';
import { groupBy } from '../base/lists.js';
import { blockLines, type Page } from '../formats/markup/page.js';

const RECORD =
  /\b(adrs?|rfcs?|decisions?|proposals?|enhancements|keps?|roadmap|change-?logs?|changes|release[- _]?notes|releases|whats-?new|news|migrat(e|ions?|ing)|upgrad(e|ing)|deprecat\w+|blog|_?posts|archived?|legacy|versioned docs)\b|^history\b|\bdesigns?\/|\b20\d\d-?[01]\d-?[0-3]\d\b|(^|\/)(version-|v)?\d+\.(\d+|x)\b/i;
/** The notes that go with a piece of work name what it is to make or remove. */
const WORKING_NOTE = /[- ](plan|design|prd|post-?mortem)\.\w+$|(^|\/)plans\//i;
const HAS_STATUS = /\bstatus:? (\| )?(accepted|proposed|draft|superseded|rejected|implemented)\b/i;
const CALLS_ITSELF = /\bthis (RFC|ADR|proposal|design doc|spec(ification)? (seeks|aims|proposes))|\b(I|we) propose\b/i;
/** In a smaller folder, a changelog and a guide to upgrading may be most of the pages. */
const FOLDER_OF_RECORDS = 6;

/** The pages that record a decision, a plan or a past release, and so need not be true of this version. */
export function recordsAmong(pages: Page[]): Set<Page> {
  return new Set(
    [...groupBy(pages, ({ path }) => posix.dirname(path))].flatMap(([folder, all]) => {
      const records = all.filter(isRecord);
      return folder !== '.' && all.length >= FOLDER_OF_RECORDS && records.length > all.length / 2 ? all : records;
    }),
  );
}

/** Whether a page's path shows it to be a changelog, a guide to upgrading, a proposal or the like. */
export function isNamedAsRecord(path: string): boolean {
  const words = path.replace(/_|(?<=[a-z])(?=[A-Z])/g, ' ');
  return RECORD.test(words) || WORKING_NOTE.test(words);
}

function isRecord({ path, sections }: Page): boolean {
  const opening = sections
    .slice(0, 3)
    .flatMap(({ heading, blocks }) => [heading, ...blocks.slice(0, 4).flatMap(blockLines)]);
  const lines = sections.flatMap(({ blocks }) => blocks.flatMap(blockLines));
  return isNamedAsRecord(path) || HAS_STATUS.test(opening.join(' ')) || lines.some((line) => CALLS_ITSELF.test(line));
}
