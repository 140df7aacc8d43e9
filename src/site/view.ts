import { join } from 'node:path';
import { UsageError } from '../base/errors.js';
import { listFolder } from '../base/user-file.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { Store } from '../snapshot/store.js';
import type { Watch } from '../watch/watch.js';

/** What the page and the feed show of one watch. */
export interface WatchView {
  name: string;
  /** Absent for a snapshot that has no watch file. */
  watch?: Pick<Watch, 'repo' | 'release' | 'claims'>;
  /** Absent until the first check, and when it is damaged. */
  snapshot?: Snapshot;
  /** Why the snapshot cannot be read. */
  damage?: string;
  /** When a check last succeeded. Only the daemon knows, since a quiet run writes nothing. */
  looked?: string;
  /** Why the daemon's checks are not succeeding. */
  failure?: string;
}

/** Adds the stored snapshot. A damaged one is shown as such, so that it hides no other watch. */
export async function withSnapshot(view: WatchView, state = '.'): Promise<WatchView> {
  try {
    return { ...view, snapshot: await new Store(state, view.name).load() };
  } catch (error) {
    if (error instanceof UsageError) return { ...view, damage: error.message };
    throw error;
  }
}

/** The snapshots in `state` that none of `watches` writes, such as the demo's. */
export async function unwatchedViews(watches: Pick<Watch, 'name'>[], state = '.'): Promise<WatchView[]> {
  const entries = await listFolder(join(state, 'snapshots'));
  const watched = new Set(watches.map(({ name }) => name));
  const names = entries.filter((entry) => entry.isDirectory() && !watched.has(entry.name)).map(({ name }) => name);
  const views = await Promise.all(names.sort().map((name) => withSnapshot({ name }, state)));
  return views.filter(({ snapshot, damage }) => snapshot ?? damage);
}
