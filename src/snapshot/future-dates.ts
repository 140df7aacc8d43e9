import type { Snapshot } from './snapshot.js';

/** Machines that share a state do not have quite the same time. */
const SKEW_MS = 10 * 60_000;

/**
 * Replaces each date in the future by `now`. A wrong clock stored it, and nothing would fall due until then. A snapshot
 * with no such date is returned as it is.
 */
export function withoutFutureDates(snapshot: Snapshot, now: Date): Snapshot {
  const isFuture = (date: string): boolean => Date.parse(date) > now.getTime() + SKEW_MS;
  const { checked, troubles, reports } = snapshot;
  if (![checked, ...troubles.map(({ since }) => since), ...reports.map(({ date }) => date)].some(isFuture)) {
    return snapshot;
  }
  const mended = (date: string): string => (isFuture(date) ? now.toISOString() : date);
  return {
    ...snapshot,
    checked: mended(checked),
    troubles: troubles.map((trouble) => ({ ...trouble, since: mended(trouble.since) })),
    reports: reports.map((report) => ({ ...report, date: mended(report.date) })),
  };
}
