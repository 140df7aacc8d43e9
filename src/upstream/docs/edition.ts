import { Unreadable } from '../../base/errors.js';
import type { Page } from '../../formats/markup/page.js';

export const MAX_PAGES = 5000;

/** The docs of one version. */
export interface Edition {
  /** Null when there is no such page, which `confirm` tells from there being no docs at all. */
  page(path: string): Promise<Page | null>;
  /** Throws `VersionGone` unless the version has docs. */
  confirm(): Promise<void>;
  list(): Promise<string[]>;
  /** Throws `Unreadable` if there are pages that `list` leaves out for their format. */
  assertAllListed?(): Promise<void>;
  commit?(): Promise<string | undefined>;
  /** The blobs that `page` will ask for. */
  blobs?(path: string): Promise<string[]>;
}

export function assertWithinLimit(pages: number, where: string): void {
  if (pages > MAX_PAGES) throw new Unreadable('docs', `${where} has more pages than the limit of ${MAX_PAGES}`);
}
