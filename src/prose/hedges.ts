import { blockLines, type Page } from '../formats/markup/page.js';
import { proseOf, type Sentence } from './sentences.js';

const RECORD =
  /\b(adrs?|rfcs?|decisions?|proposals?|roadmap|change-?logs?|changes|release[- _]?notes|releases|migrat(e|ion|ing)|upgrading|blog|archive)\b|^history\b/i;
const HAS_STATUS = /\bstatus:? (\| )?(accepted|proposed|draft|superseded|rejected|implemented)\b/i;
const CALLS_ITSELF = /\bthis (RFC|ADR|proposal|design doc)/i;
const PAST =
  /\b(was|were|used to|previous(ly)?|formerly|earlier|older|old|legacy|no longer|historical(ly)?|original(ly)?|removed|renamed|deleted|moved|prior to|(before|until|since|from|in) v?\d+\.\d+)\b/i;

/** Whether the page records a decision, a plan or a past release, and so need not be true of this version. */
function isRecord({ path, sections }: Page): boolean {
  const opening = sections
    .slice(0, 3)
    .flatMap(({ heading, blocks }) => [heading, ...blocks.slice(0, 4).flatMap(blockLines)]);
  const lines = sections.flatMap(({ blocks }) => blocks.flatMap(blockLines));
  return RECORD.test(path) || HAS_STATUS.test(opening.join(' ')) || lines.some((line) => CALLS_ITSELF.test(line));
}

/** Why a sentence may not be about the version as it is. */
export function otherTime({ page, section, text }: Pick<Sentence, 'page' | 'section' | 'text'>): string | undefined {
  if (isRecord(page)) return 'the page records a decision, a plan or a past release';
  if (PAST.test(proseOf(text)) || PAST.test(section.heading)) return 'the text may speak of an earlier version';
  return undefined;
}
