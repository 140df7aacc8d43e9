import { saysRetired } from '../code/deprecation.js';
import type { Block, Page, Section } from '../formats/markup/page.js';
import { proseOf, type Sentence } from './sentences.js';

const PAST =
  /\b(was|were|used to|previous(ly)?|formerly|earlier|older|old|legacy|no longer|historical(ly)?|original(ly)?|removed|renamed|deleted|moved|prior to|versions? (lower|below|before|up to)|(before|until|since|from|in) v?\d+\.\d+)\b/i;
const PAST_HEADING =
  /\b(migrat\w+|upgrad\w+|deprecat\w+|breaking|changelog|removed|legacy)\b|^(version |v)?\d+\.\d+(\.\d+|\.x|$)/i;

/** The sections that stand under a heading such as "Migrating from 1.x", or whose own heading speaks of the past. */
export function pastSections({ sections }: Page): Section[] {
  let level = Number.POSITIVE_INFINITY;
  return sections.filter((section) => {
    if (section.level <= level) level = PAST_HEADING.test(section.heading) ? section.level : Number.POSITIVE_INFINITY;
    return section.level >= level || PAST.test(section.heading);
  });
}

export function speaksOfPast({ text }: Sentence): boolean {
  return PAST.test(proseOf(text));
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
