import { saysRetired } from '../code/deprecation.js';
import type { Block, Page, Section } from '../formats/markup/page.js';
import { proseOf, type Sentence } from './sentences.js';

const PAST =
  /\b(was|were|used to|previous(ly)?|formerly|earlier|older|old|legacy|no longer|historical(ly)?|original(ly)?|removed|renamed|deleted|moved|prior to|versions? (lower|below|before|up to)|(before|until|since|from|in) v?\d+\.\d+)\b/i;
const PAST_HEADING =
  /\b(migrat\w+|upgrad\w+|deprecat\w+|breaking|changelog|removed|legacy)\b|^(version |v)?\d+\.\d+(\.\d+|\.x|$)/i;

/** Tells why a sentence of a page may not be about the version as it is. */
export class Hedges {
  /** The sections that stand under a heading such as "Migrating from 1.x". */
  readonly #past = new Set<Section>();

  constructor(
    page: Page,
    readonly isRecord: boolean,
  ) {
    let level = Number.POSITIVE_INFINITY;
    for (const section of page.sections) {
      if (section.level <= level) level = PAST_HEADING.test(section.heading) ? section.level : Number.POSITIVE_INFINITY;
      if (section.level >= level) this.#past.add(section);
    }
  }

  otherTime({ section, text }: Sentence): string | undefined {
    if (this.isRecord) return 'the page records a decision, a plan or a past release';
    const isPast = PAST.test(proseOf(text)) || PAST.test(section.heading) || this.#past.has(section);
    return isPast ? 'the text may speak of an earlier version' : undefined;
  }
}

/** Whether the row, or the text just before and after, says that something has been given up. */
export function speaksOfRetired({ cell, section, place, text: line }: Sentence): boolean {
  const around = cell
    ? [...cell.table.headers, ...cell.row.cells.map(({ text }) => text), ...textsBetween(section, place - 1, place)]
    : [...textsBetween(section, place - 1, place + 3), ...linesAround(line, section.blocks[place])];
  return around.some(saysRetired);
}

function textsBetween({ blocks }: Section, start: number, end: number): string[] {
  return blocks.slice(Math.max(0, start), end).flatMap((block) => (block.kind === 'text' ? block.text : []));
}

/** In a long example, a comment speaks only of the lines up to the next blank one. */
function linesAround(line: string, block: Block | undefined): string[] {
  return block?.kind === 'code' ? block.text.split(/\n\s*\n/).filter((lines) => lines.includes(line)) : [];
}
