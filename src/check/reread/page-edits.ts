import { orUnreadable, Unreadable } from '../../base/errors.js';
import { markupOf } from '../../formats/markup/markups.js';
import { blockLines } from '../../formats/markup/page.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';

/** A page as it is now. Its old content is gone, so it alone can tell whether the stored text was edited since. */
interface CurrentPage {
  /** Whether the text is still on the page, in any way that a reader may have taken it. */
  says(text: string): boolean;
  /** It is HTML, so its anchors and its address leave a reader nothing to work out. */
  isBuilt: boolean;
  /** It has no tag or include that an older reader may have stumbled over, so new words on it are upstream's. */
  isPlain: boolean;
}

/** Docs in git can be read again as they were, which those on a site cannot. */
export async function areDocsInGit({ docs }: Upstream, version: Version): Promise<boolean> {
  return typeof (await orUnreadable(docs.commit(version))) === 'string';
}

/** Undefined if the page is gone or cannot be read. */
export async function currentPage(
  upstream: Upstream,
  version: Version,
  path: string,
): Promise<CurrentPage | undefined> {
  const page = await orUnreadable(upstream.docs.page(version, path));
  if (!page || page instanceof Unreadable) return undefined;
  const fetched = await orUnreadable(upstream.docs.asWritten(version, page));
  const written = fetched instanceof Unreadable ? '' : fetched;
  const views = [
    page.sections.flatMap(({ heading, blocks }) => [heading, ...blocks.flatMap(blockLines)]).join(' '),
    written,
    written.replace(/<[^<>]*>|&#?\w+;|\]\([^()]*\)/g, ' '),
  ].map(squeezed);
  const isBuilt = !markupOf(page.path);
  return {
    says: (text) => views.some((view) => view.includes(squeezed(text))),
    isBuilt,
    isPlain: isBuilt || !/[<{]/.test(written),
  };
}

/** Whether upstream edited a passage: some stored text has left the page, or a plain page has gained words. */
export function wasEdited(stored: string[], now: string[], page: CurrentPage): boolean {
  if (!stored.every((line) => page.says(line))) return true;
  const known = squeezed(stored.join(' '));
  return page.isPlain && now.some((line) => line.split(/\s/).some((word) => !known.includes(squeezed(word))));
}

/** Readers differ in spacing and marks, so only letters and whole numbers are compared. */
function squeezed(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+|\p{N}+/gu, (run) => (/^\p{N}/u.test(run) ? `<${run}>` : ''));
}
