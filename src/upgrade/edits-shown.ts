import type { PageChange } from './pages.js';
import type { RenderOptions } from './tables.js';

export interface SectionEdit {
  /** The page, and the section's heading where it has one. */
  page: string;
  heading: string;
  url?: string;
  before: string;
  after: string;
}

/** The edited sections that fit in `chars`, unless all are asked for, and how many are left out. */
export function editsShown(
  pages: PageChange[],
  chars: number,
  { full }: RenderOptions,
): { edits: SectionEdit[]; more: number } {
  const all = pages.flatMap(({ page, url, sections }) =>
    sections.map(({ heading, anchor, before, after }) => ({
      page,
      heading,
      url: url && anchor ? `${url}#${anchor}` : url,
      before: before.join(' '),
      after: after.join(' '),
    })),
  );
  let left = full ? Number.POSITIVE_INFINITY : chars;
  const edits = all.filter(({ page, heading, before, after }) => {
    const fits = left > 0;
    left -= page.length + heading.length + Math.max(before.length, after.length);
    return fits;
  });
  return { edits, more: all.length - edits.length };
}
