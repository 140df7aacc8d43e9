import { posix } from 'node:path';
import { once } from '../../../base/once.js';
import type { Content, ContentParser } from '../../../formats/markup/content.js';
import { type Build, includesHold } from '../../../formats/markup/source.js';
import type { Cache } from '../../cache.js';
import { markupIn } from '../layout.js';
import { isHtml } from '../paths.js';
import type { DocsFiles } from './docs-files.js';

/** Versions can share a page and differ in what it includes, so the cache keeps a few readings of each page. */
const READINGS_KEPT = 4;

/** Gives the reader of the files' content. A file is parsed only if it, or a file that it includes, is new. */
export function contentReader(
  files: DocsFiles,
  parser: ContentParser,
  cache: Cache,
): (path: string) => Promise<Content> {
  async function buildOf(path: string): Promise<Build> {
    if (isHtml(path)) return {};
    const layout = await files.layout();
    const { generator, folder, project } = layout;
    const toProject = project === undefined ? undefined : posix.relative(`/${folder}`, `/${project}`) || '.';
    return { generator, project: toProject, markup: markupIn(layout, path), files };
  }

  return once(async (path: string): Promise<Content> => {
    const build = await buildOf(path);
    const { generator, project, markup } = build;
    const prepare = once(async () => parser.prepare({ path, bytes: await files.read(path) }, build));
    // Git names a file's content without reading it.
    const key = files.git
      ? [await files.id(path), markup && [path, markup, generator, project], parser.selectors]
      : (await prepare()).digest;
    const known = cache.get<Content[]>('contents', key) ?? [];
    for (const content of known) {
      const includes = 'sections' in content ? content.includes : undefined;
      if (!includes || (await includesHold(includes, files))) return content;
    }
    const parsed = await (await prepare()).content();
    // A source file that was committed empty is no failed download or build.
    const content = files.git && markup && 'fault' in parsed && parsed.fault === 'empty' ? { sections: [] } : parsed;
    cache.set('contents', key, [content, ...known].slice(0, READINGS_KEPT));
    return content;
  });
}
