import { posix } from 'node:path';
import { markupOf } from '../../../formats/markup/markups.js';
import { isHtml, isPageLink } from '../paths.js';
import type { DocsFiles } from './docs-files.js';
import type { Locator } from './locator.js';

/**
 * The file that a link's path leads to, or the one that it names in vain. Generators take a link to a source file as
 * relative to the page's file, and leave any other to the browser, which takes it as relative to the page's address.
 * That address may or may not end in a slash, so a link is missing only when no way of reading it finds a page.
 */
export async function followLink(
  from: string,
  link: string,
  files: DocsFiles,
  locator: Locator,
): Promise<{ file: string } | { missing: string } | undefined> {
  const isAbsolute = link.startsWith('/');
  const address = await locator.address(from);
  const folders = isHtml(from) ? [posix.dirname(from)] : [posix.dirname(from), address, posix.dirname(address), ''];
  const readings = isAbsolute ? tailsOf(link) : folders.map((folder) => posix.join(folder, link));
  const inside = readings.filter((path) => !isOutside(path)).map((path) => path.replace(/^\.\/?$/, ''));
  for (const path of isPageLink(link.replace(/^[./]+/, '')) ? inside : []) {
    const file = await locator.locate(path);
    if (file) return { file };
  }
  const [missing = ''] = readings;
  // The site's other parts, and the place of the docs within it, are not known.
  if (isAbsolute || !isPageLink(posix.basename(link))) return undefined;
  const { git } = files;
  if (isOutside(missing) && (!git || !markupOf(link) || isOutside(git.file(missing)))) return undefined;
  return (await (git ? git.names(missing) : files.has(missing))) ? undefined : { missing };
}

function isOutside(path: string): boolean {
  return path.split('/')[0] === '..';
}

/** `/docs/a/b` is `docs/a/b`, or `a/b` where the docs are served below `/docs/`. */
function tailsOf(link: string): string[] {
  const path = posix.normalize(link).slice(1);
  return [path, ...(/^docs?\//.test(path) ? [path.replace(/^[^/]+\//, '')] : [])];
}
