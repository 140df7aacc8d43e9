import { resolve } from 'node:path';
import { VersionGone } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import { ContentParser } from '../../formats/markup/content.js';
import { isCloneUrl } from '../../watch/names.js';
import type { DocsConfig, Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import { filled, gitPlace, hasPlaceholder, isUrl, otherVersionsIn, refOf, versionedPart } from './address.js';
import { FileDocs } from './files/file-docs.js';
import { FolderFiles } from './files/folder-files.js';
import { gitFiles } from './files/git-files.js';
import type { DocsFiles } from './layout.js';
import { cleanPath } from './paths.js';
import type { VersionDocs } from './version-docs.js';
import { WebDocs } from './web/web-docs.js';
import { WebFolder } from './web/web-folder.js';

/** Gives the function that opens a version's docs at one of the watch's addresses, whatever kind of place that is. */
export function addressOpener(
  config: DocsConfig,
  subject: Subject,
  repository: Repository,
  access: Access,
): (address: string, version: Version) => Promise<VersionDocs> {
  const parser = new ContentParser({ content: config.content, ignore: config.ignore });
  const known = { index: config.index && cleanPath(config.index), cited: citedPages(subject) };

  function filesAt(address: string, version: Version): DocsFiles | Promise<DocsFiles> {
    if (refOf(address)) return gitFiles(address, version, repository, access.cache);
    const name = filled(address, version.name);
    const base = address === config.from ? config.base : subject.folder;
    return new FolderFiles(name, resolve(base, name), isCloneUrl(subject.git ?? '') ? undefined : subject.git);
  }

  return async (address, version) => {
    if (hasPlaceholder(filled(address, version.name))) {
      const cause = `${version.name} lacks a number that ${withoutCredentials(address)} needs`;
      throw new VersionGone('docs', `${cause}; the address of the branch goes in docs.branch`);
    }
    const isOtherVersion = otherVersionsIn(address, config);
    if (isUrl(address)) {
      return new WebDocs(new WebFolder(address, version.name, access, isOtherVersion), parser, known);
    }
    const versioned = versionedPart((gitPlace(address)?.folder ?? address).replaceAll('\\', '/'));
    const root = `/${filled(versioned, version.name)}/`.replace(/\/+$/, '/');
    const serving = { version: version.name, root, isOtherVersion };
    return new FileDocs(await filesAt(address, version), serving, parser, access.cache);
  };
}

function citedPages({ claims, settings }: Subject): string[] {
  const pages = claims.flatMap(({ evidence }) => evidence.flatMap((each) => ('page' in each ? [each.page] : [])));
  return [...new Set([...pages, ...(settings?.page ? [settings.page] : [])].map(cleanPath))];
}
