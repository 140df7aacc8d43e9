import { UsageError } from '../../base/errors.js';
import { readGuide } from '../../guide/files.js';
import { GuideMistake } from '../../guide/mistake.js';
import type { Guide } from '../../guide/parse.js';

/** A page in one of these would show an HTML comment, or fail to build. */
const NO_COMMENTS = /\.(mdx|rst|adoc|asciidoc)$/i;

/** The guides to draft from. One with a mistake in its comments is passed over, unless it is to be written to. */
export async function openGuides(paths: string[], toBind = false): Promise<{ guides: Guide[]; notices: string[] }> {
  const guides: Guide[] = [];
  const notices: string[] = [];
  for (const path of paths) {
    if (toBind && NO_COMMENTS.test(path)) throw new UsageError(`${path}: --bind writes comments into Markdown only`);
    try {
      guides.push(await readGuide(path, path));
    } catch (error) {
      if (toBind || !(error instanceof GuideMistake)) throw error;
      notices.push(`no claim was drafted from a guide with a mistake: ${error.message}`);
    }
  }
  return { guides, notices };
}
