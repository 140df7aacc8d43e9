import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, UsageError } from '../base/errors.js';
import { replaceFile } from '../base/replace-file.js';
import type { Watch } from '../watch/watch.js';
import { FEED_FILE, renderFeed } from './feed.js';
import { renderPage } from './page.js';
import { unwatchedViews, type WatchView, withSnapshot } from './view.js';

export interface SiteOptions {
  /** The folder that gets the page and the feed. Nothing else in it is touched. */
  out: string;
  /** The folder that holds `snapshots/`; by default the working folder. */
  state?: string;
  /** Also show the snapshots that none of the watches writes. */
  unwatched?: boolean;
  now?: () => Date;
}

export interface SiteResult {
  page: string;
  feed: string;
  views: WatchView[];
}

/** Writes the status page and its feed from the stored snapshots. It reads no upstream. */
export async function site(watches: Watch[], { out, state, unwatched, now }: SiteOptions): Promise<SiteResult> {
  const views = [
    ...(await Promise.all(watches.map((watch) => withSnapshot({ name: watch.name, watch }, state)))),
    ...(unwatched ? await unwatchedViews(watches, state) : []),
  ];
  if (views.length === 0) {
    throw new UsageError(
      `there is no watch, and no snapshot in ${join(state ?? '.', 'snapshots')}; name them with --watch or --state`,
    );
  }
  // What has something to show comes first.
  views.sort((a, b) => Number(!a.snapshot) - Number(!b.snapshot));
  const [page, feed] = [join(out, 'index.html'), join(out, FEED_FILE)];
  const [pageText, feedText] = [renderPage(views, now?.() ?? new Date()), renderFeed(views)];
  try {
    await mkdir(out, { recursive: true });
    await replaceFile(page, pageText);
    await replaceFile(feed, feedText);
  } catch (error) {
    throw new UsageError(`the site cannot be written to "${out}" (${messageOf(error)}); give another --out`);
  }
  return { page, feed, views };
}
