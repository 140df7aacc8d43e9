import { orUnreadable, Unreadable } from '../../../base/errors.js';
import type { Cache } from '../../cache.js';
import { GENERATORS } from '../generators/generators.js';
import { markupIn } from '../layout.js';
import { plainAddress, withoutExtension } from '../paths.js';
import type { DocsFiles } from './docs-files.js';

/** Where the generator serves each of these pages, as plain addresses by path. */
export async function addressesOf(files: DocsFiles, pages: string[], cache: Cache): Promise<Map<string, string>> {
  const layout = await files.layout();
  const { address = withoutExtension, hasSlugs } = layout.generator ? GENERATORS[layout.generator] : {};
  const entries = pages.map(async (path): Promise<[string, string]> => {
    const matter = hasSlugs && markupIn(layout, path) ? await orUnreadable(matterOf(files, path, cache)) : {};
    // Whoever reads the page itself is told that it cannot be read.
    return [path, plainAddress(address(path, matter instanceof Unreadable ? {} : matter).replace(/^\/+/, ''))];
  });
  return new Map(await Promise.all(entries));
}

async function matterOf(files: DocsFiles, path: string, cache: Cache): Promise<Record<string, unknown>> {
  const id = await files.id(path);
  if (!id) return {};
  return cache.memo('front-matter', id, async () => {
    const { frontMatterOf } = await import('../../../formats/markup/front-matter.js');
    return frontMatterOf(new TextDecoder().decode(await files.read(path)));
  });
}
