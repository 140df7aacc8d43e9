import type { UpgradeResult } from './result.js';
import { namesIn } from './settings/announce.js';
import { isOfDocsAlone, type RenderOptions } from './tables.js';

export interface SectionEdit {
  /** The page, and the section's heading where it has one. */
  page: string;
  heading: string;
  url?: string;
  before: string;
  after: string;
}

const YOURS_SHOWN = 2;

/**
 * The edited sections that fit in `chars`. Unless all are asked for, or the docs are all that was compared, they are
 * only the first few in which a passage that names a key of the user's was rewritten.
 */
export function editsShown(result: UpgradeResult, chars: number, { full }: RenderOptions) {
  const all = result.pages.flatMap(({ page, url: top, sections }) =>
    sections.map(({ heading, anchor, before, after }): SectionEdit => {
      const url = top && anchor ? `${top}#${anchor}` : top;
      return { page, heading, url, before: before.join(' '), after: after.join(' ') };
    }),
  );
  if (full) return { edits: all, more: 0 };
  const named = namesIn(result.keys.flatMap(({ name }) => name ?? []));
  const isYours = ({ heading, before, after }: SectionEdit): boolean =>
    before.length + after.length < chars && before !== '' && named(`\`${heading}\` ${before}`).length > 0;
  let left = chars;
  const wanted = isOfDocsAlone(result) ? all : all.filter(isYours).slice(0, YOURS_SHOWN);
  const edits = wanted.filter(({ page, heading, before, after }) => {
    const fits = left > 0;
    left -= page.length + heading.length + Math.max(before.length, after.length);
    return fits;
  });
  return { edits, more: all.length - edits.length };
}
