import { append, without } from '../base/lists.js';
import { versionMask } from '../base/version-mask.js';
import { blockLines, type Page, type Section } from '../formats/markup/page.js';
import type { Cache } from '../upstream/cache.js';

/** A shorter first line, such as "Type: string", starts many sections. */
const TELLING_CHARS = 40;

/** The lines of one section that differ. Each is a paragraph, table row or code block. */
export interface SectionChange {
  heading: string;
  anchor?: string;
  before: string[];
  after: string[];
}

type Mask = (text: string) => string;
export type EditFinder = (before: Page, after: Page) => Promise<SectionChange[]>;

/** Compares pages of the versions with these names. What differs between two digests is worked out once. */
export function editFinder(names: string[], cache: Cache): EditFinder {
  const mask = versionMask(names);
  return async (before, after) => {
    const compare = (): SectionChange[] => changedSections(before, after, mask);
    if (!before.digest || !after.digest) return compare();
    return before.digest === after.digest ? [] : cache.memo('edits', [names, before.digest, after.digest], compare);
  };
}

interface SectionLines {
  section: Section;
  lines: string[];
}

/**
 * Sections are paired by heading, since an anchor such as `example-3` changes when an earlier one is added. Of several
 * under one heading, the unchanged ones pair off first. What is left was renamed if it still starts as it did.
 */
function changedSections(before: Page, after: Page, mask: Mask): SectionChange[] {
  if (before.sections === after.sections) return [];
  const sectionsOf = ({ sections }: Page): SectionLines[] =>
    sections.map((section) => ({ section, lines: section.blocks.flatMap(blockLines) }));
  const [unpaired, parts] = [new Set(sectionsOf(before)), sectionsOf(after)];
  const partners = new Map<SectionLines, SectionLines>();
  const likenesses: ((part: SectionLines) => string | undefined)[] = [
    ({ section, lines }) => [section.heading, ...lines].join('\n'),
    ({ section, lines }) => mask([section.heading, ...lines].join('\n')),
    ({ section }) => mask(section.heading),
    ({ section }) => section.heading.toLowerCase(),
    ({ lines: [first = ''] }) => (first.length >= TELLING_CHARS ? mask(first) : undefined),
  ];
  for (const likeness of likenesses) {
    const alike = new Map<string | undefined, SectionLines[]>();
    for (const old of [...unpaired].reverse()) append(alike, likeness(old), old);
    alike.delete(undefined);
    for (const part of parts) {
      const old = partners.has(part) ? undefined : alike.get(likeness(part))?.pop();
      if (old && unpaired.delete(old)) partners.set(part, old);
    }
  }
  return [
    ...parts.flatMap((part) => changeOf(partners.get(part), part, mask) ?? []),
    ...[...unpaired].map((old) => ({ heading: old.section.heading, before: allOf(old), after: [] })),
  ];
}

function changeOf(old: SectionLines | undefined, now: SectionLines, mask: Mask): SectionChange | undefined {
  const { heading, anchor } = now.section;
  if (!old) return { heading, anchor, before: [], after: allOf(now) };
  const isRenamed = !isSame([old.section.heading], [heading], mask);
  const linesOf = ({ section, lines }: SectionLines): string[] => (isRenamed ? [section.heading, ...lines] : lines);
  const [was, is] = [linesOf(old), linesOf(now)];
  if (isSame(was, is, mask)) return undefined;
  const [gone, come] = [without(was, is, mask), without(is, was, mask)];
  const isReordered = gone.length + come.length === 0;
  return { heading, anchor, before: isReordered ? was : gone, after: isReordered ? is : come };
}

function allOf({ section, lines }: SectionLines): string[] {
  return lines.length > 0 ? lines : [section.heading];
}

function isSame(before: string[], after: string[], mask: Mask): boolean {
  const isKept = (line: string, at: number): boolean => line === after[at] || mask(line) === mask(after[at] ?? '');
  return before.length === after.length && before.every(isKept);
}
