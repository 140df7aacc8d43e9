import type { Snapshot } from './snapshot.js';

/** Machines that share a state do not have quite the same time. */
const SKEW_MS = 10 * 60_000;

/**
 * Puts `now` for each date that a wrong clock stored, as nothing would fall due before it. A snapshot that has none
 * is given back itself.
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
