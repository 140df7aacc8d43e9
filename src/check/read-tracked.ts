import type { Problem } from '../base/errors.js';
import { trackItems } from '../claims/read-claims.js';
import { itemFingerprint, type Status, type TrackedItem } from '../snapshot/snapshot.js';
import type { Tracked } from '../upstream/delivery/tracked.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Watch } from '../watch/watch.js';

/** The watch's tracked items. `withdrawn` names the releases whose tags have gone since `stored`. */
export async function readTracked(
  watch: Watch,
  upstream: Upstream,
  versions: Version[],
  withdrawn: string[],
  stored?: Status,
): Promise<{ tracked: TrackedItem[]; problems: Problem[] }> {
  const answers = await trackItems(
    upstream,
    versions.filter(({ commit }) => commit),
  );
  const firsts = new Map(
    stored?.tracked.map(({ number, delivery }) => [number, (delivery.lastKnown ?? delivery).first]),
  );
  const items = answers.map((item) => {
    const first = firsts.get(item.number);
    return first && withdrawn.includes(first) && !item.delivery.first ? withoutItsRelease(item, first) : item;
  });
  return {
    tracked: items.map(({ problems: _, delivery, ...item }, index) => ({
      ...item,
      key: itemFingerprint(watch.track[index], watch.issues.from, watch),
      delivery: { ...delivery, at: Object.fromEntries(versions.map(({ name }) => [name, delivery.at[name] ?? null])) },
    })),
    problems: items.flatMap(({ problems }) => problems),
  };
}

/** A missing tag does not show that a fix was never shipped. */
function withoutItsRelease(item: Tracked, tag: string): Tracked {
  const reason = `#${item.number} was released in ${tag}, whose tag is no longer in the clone`;
  return {
    ...item,
    delivery: { status: 'unknown', first: null, at: item.delivery.at, reason },
    problems: [...item.problems, { source: 'git', message: reason, version: tag }],
  };
}
