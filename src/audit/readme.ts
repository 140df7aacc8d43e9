import { posix } from 'node:path';
import { markupOf } from '../formats/markup/markups.js';
import type { Page } from '../formats/markup/page.js';
import { Docs } from '../upstream/docs/docs.js';
import type { LinkTarget } from '../upstream/docs/version-docs.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';

export interface Readme {
  /** Its path in the repository. That of its `page` is relative to the docs, like any other's. */
  file: string;
  page: Page;
  link(href: string): Promise<LinkTarget | undefined>;
}

/** The README beside docs that were detected. No generator builds it, so it is read as one of the repository's files. */
export async function readmeOf(upstream: Upstream, version: Version): Promise<Readme | undefined> {
  const { subject, repository, access } = upstream;
  const folder = (await upstream.docs.found(version))?.folder;
  if (!folder) return undefined;
  const paths = [...(await repository.tree(version.commit)).keys()];
  const file = paths.find((path) => /^readme\.\w+$/i.test(path) && markupOf(path));
  const files = new Docs({ ...subject, docs: { from: 'git:{version}:', base: '', ignore: [] } }, repository, access);
  const page = file && (await files.page(version, file));
  if (!page) return undefined;
  const besideDocs = (each: Page): Page => ({ ...each, path: posix.relative(`/${folder}`, `/${each.path}`) });
  return {
    file,
    page: besideDocs(page),
    async link(href) {
      const target = await files.link(version, page, href);
      return target && 'page' in target ? { ...target, page: besideDocs(target.page) } : target;
    },
  };
}
