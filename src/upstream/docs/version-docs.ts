import { Unreadable } from '../../base/errors.js';
import type { Page } from '../../formats/markup/page.js';
import type { FoundDocs } from './found.js';

export const MAX_PAGES = 5000;

/** Where a link leads: to a page of the docs, or to none although it should. `file` is a path in the repository. */
export type LinkTarget = { page: Page; anchor?: string } | { missing: string; file?: string };

/** The docs of one version, at one address. */
export interface VersionDocs {
  /** Null when there is no such page, which `confirm` tells from there being no docs at all. */
  page(path: string): Promise<Page | null>;
  /** Throws `VersionGone` unless the version has docs. */
  confirm(): Promise<void>;
  list(): Promise<string[]>;
  /** Why `list` may be partial. */
  unlisted(): Promise<Unreadable[]>;
  /** A listed page as its reader would name it, with no extension and no index file. */
  address(path: string): Promise<string>;
  /** `path` is the part of `href` that names a page. */
  link(from: Page, path: string, href: string): Promise<LinkTarget | undefined>;
  bytes(path: string): Promise<Buffer>;
  /** Throws `Unreadable` if the page that `path` gave is only what the site answers to any address. */
  assertReal?(path: string, page: Page): Promise<void>;
  found?(): Promise<FoundDocs | undefined>;
  /** Where the docs are in git: the commit, and a page's path in the repository. */
  git?: { commit: string; file(path: string): string };
  /** The blobs that `page` will ask for. */
  blobs?(path: string): Promise<string[]>;
}

export function assertWithinLimit(pages: number, where: string): void {
  if (pages > MAX_PAGES) throw new Unreadable('docs', `${where} has more pages than the limit of ${MAX_PAGES}`);
}
