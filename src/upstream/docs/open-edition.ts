import { resolve } from 'node:path';
import { UsageError } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import { ContentParser } from '../../formats/markup/content.js';
import type { DocsConfig, Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { Edition } from './edition.js';
import { contentExtractor } from './extractors.js';
import { FileEdition } from './file-edition.js';
import { FolderFiles } from './folder-files.js';
import { GitFiles } from './git-files.js';
import { cleanPath } from './paths.js';
import { Site } from './site.js';
import { SiteEdition } from './site-edition.js';

/** The parts of `git:REF:FOLDER`. A ref cannot hold a colon. */
export function gitPlace(from: string): { ref: string; folder: string } | undefined {
  const [, ref, folder = ''] = /^git:(?!\/\/)([^:]+)(?::(.*))?$/.exec(from) ?? [];
  return ref ? { ref, folder: cleanPath(`${folder}/`).replace(/\/+$/, '') } : undefined;
}

/** Gives the function that opens a version's docs at the kind of place that `docs.from` names. */
export function editionOpener(
  config: DocsConfig,
  subject: Subject,
  repository: Repository,
  access: Access,
): (version: Version) => Edition {
  const { from, base, content, ignore, index } = config;
  const parser = new ContentParser({ content, ignore });
  const place = gitPlace(from);
  if (/^https?:\/\//i.test(from) && URL.canParse(from.replaceAll('{version}', 'v'))) {
    const known = { index: index && cleanPath(index), cited: citedPages(subject) };
    return ({ name }) => new SiteEdition(new Site(from, name, access), contentExtractor(parser), known);
  }
  if (!place && /^(git:|https?:|\w{2,}:\/\/)/i.test(from)) {
    throw new UsageError(`docs.from: "${withoutCredentials(from)}" is not an http(s) URL, a folder or git:REF:FOLDER`);
  }
  return (version) => {
    const name = from.replaceAll('{version}', version.name);
    const files = place
      ? new GitFiles({ ...place, version }, repository, parser, access.cache)
      : new FolderFiles(name, resolve(base, name), parser, access.cache);
    const versioned = /[^/]*\{version\}.*/.exec((place?.folder ?? from).replaceAll('\\', '/'))?.[0] ?? '';
    return new FileEdition(files, `/${versioned.replaceAll('{version}', version.name)}/`.replace(/\/+$/, '/'));
  };
}

function citedPages({ claims, settings }: Subject): string[] {
  const pages = claims.flatMap(({ evidence }) => evidence.flatMap((each) => ('page' in each ? [each.page] : [])));
  return [...new Set([...pages, ...(settings?.page ? [settings.page] : [])].map(cleanPath))];
}
