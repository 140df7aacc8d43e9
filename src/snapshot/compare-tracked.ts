import type { Delivery } from '../upstream/delivery/tracked.js';
import type { Change, TrackedItem, TrackerFacts } from './snapshot.js';

function isDescribed({ fromTracker, state }: TrackedItem): boolean {
  return fromTracker && state !== 'unknown';
}

/** What the tracker says of an item, or said when it last answered. */
export function trackerFacts(item: TrackedItem): TrackerFacts | undefined {
  const { kind, title, state, stateReason, labels, labelsUnknown } = item;
  return isDescribed(item) ? { kind, title, state, stateReason, labels, labelsUnknown } : item.lastKnown;
}

/** Compares an item with its stored self, and keeps the last known facts where the new ones are unknown. */
export function compareItem(
  stored: TrackedItem | undefined,
  item: TrackedItem,
): { item: TrackedItem; changes: Change[] } {
  if (!stored) return { item, changes: [] };
  const changes: Change[] = [];
  const about = { subject: `#${item.number}`, version: null };
  const facts = trackerFacts(stored);
  if (facts && isDescribed(item)) {
    // Not every tracker gives a reason, so one that only appears or goes is no change.
    const reasonChanged = facts.stateReason && item.stateReason && facts.stateReason !== item.stateReason;
    if (facts.state !== item.state || reasonChanged) {
      changes.push({ kind: 'state', ...about, before: facts.state, after: item.state, detail: item.stateReason });
    }
    const [before, after] = [facts.labels.join(', '), item.labels.join(', ')];
    if (before !== after && stored.key === item.key && !facts.labelsUnknown && !item.labelsUnknown)
      changes.push({ kind: 'labels', ...about, before, after });
  }

  const known: (Delivery & { key: string }) | undefined =
    stored.delivery.status === 'unknown' ? stored.delivery.lastKnown : { ...stored.delivery, key: stored.key };
  const { status, first } = item.delivery;
  if (status !== 'unknown' && known?.key === item.key && (known.status !== status || known.first !== first)) {
    changes.push({ kind: 'delivery', ...about, version: first, before: known.status, after: status });
  }
  return {
    item: {
      ...item,
      lastKnown: isDescribed(item) ? undefined : facts,
      delivery: status === 'unknown' ? { ...item.delivery, lastKnown: known } : item.delivery,
    },
    changes,
  };
}
