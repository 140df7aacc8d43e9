import { append } from '../base/append.js';
import { blockLines, type Page, type Section } from '../formats/markup/page.js';

/** The lines of one section that differ. Each is a paragraph, table row or code block. */
export interface SectionChange {
  heading: string;
  anchor?: string;
  before: string[];
  after: string[];
}

/** Sections are paired by heading, since an anchor such as `example-3` changes when an earlier one is added. */
export function changedSections(before: Page, after: Page, mask: (text: string) => string): SectionChange[] {
  if (before.sections === after.sections) return [];
  const unpaired = new Map<string, { section: Section; lines: string[] }[]>();
  for (const section of before.sections) {
    append(unpaired, mask(section.heading), { section, lines: linesOf(section) });
  }
  // Of several sections under one heading, the ones that are unchanged pair off first.
  const differing = after.sections.flatMap((section) => {
    const lines = linesOf(section);
    const namesakes = unpaired.get(mask(section.heading)) ?? [];
    const same = namesakes.findIndex((old) => isSame(old.lines, lines, mask));
    if (same >= 0) namesakes.splice(same, 1);
    return same >= 0 ? [] : [{ section, lines, namesakes }];
  });
  const changes = differing.map(({ section: { heading, anchor }, lines, namesakes }): SectionChange => {
    const old = namesakes.shift();
    if (!old) return { heading, anchor, before: [], after: lines.length > 0 ? lines : [heading] };
    const [gone, come] = [without(old.lines, lines, mask), without(lines, old.lines, mask)];
    const isReordered = gone.length + come.length === 0;
    return { heading, anchor, before: isReordered ? old.lines : gone, after: isReordered ? lines : come };
  });
  for (const { section, lines } of [...unpaired.values()].flat()) {
    changes.push({ heading: section.heading, before: lines.length > 0 ? lines : [section.heading], after: [] });
  }
  return changes;
}

function linesOf(section: Section): string[] {
  return section.blocks.flatMap(blockLines);
}

function isSame(before: string[], after: string[], mask: (text: string) => string): boolean {
  return (
    before.length === after.length &&
    before.every((line, at) => line === after[at] || mask(line) === mask(after[at] ?? ''))
  );
}

/** The lines that `others` lacks, each repeat counting by itself. */
function without(lines: string[], others: string[], mask: (text: string) => string): string[] {
  const spare = new Map<string, number>();
  for (const line of others.map(mask)) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const key = mask(line);
    const left = spare.get(key) ?? 0;
    spare.set(key, left - 1);
    return left <= 0;
  });
}
