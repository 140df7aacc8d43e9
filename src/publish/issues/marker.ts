import { fingerprint } from '../../base/digest.js';
import type { Change, ReportEntry, Snapshot } from '../../snapshot/snapshot.js';

/** This keeps the marker small. If the state is lost, a change beyond this many may be told twice. */
const MOST_KEYS = 500;
/** A marker counts only at the very start of a body, so that a quoted one is not mistaken for it. */
const MARKER = /^<!-- stilltrue (\w+) (?:status|report (\w+) after (\w+) tells ([\w,]*)) -->/;

/** The hidden first line by which the bot knows an issue of a watch. */
export interface Marker {
  /** Absent on the status issue. `tells` has a key for each change. */
  report?: { id: string; after: string; tells: string[] };
}

/** Two people's watches of different repositories can share a name and a target. */
function watchKey({ watch, repo }: Snapshot): string {
  return fingerprint([watch, repo.toLowerCase()]);
}

export function changeKey({ kind, subject, version, before, after, detail }: Change): string {
  return fingerprint([kind, subject, version, before, after, kind === 'evidence-lost' && detail]).slice(0, 10);
}

/** The id of the report before this one. */
export function predecessor({ reports }: Snapshot, entry: ReportEntry): string {
  return reports.findLast(({ number }) => number < entry.number)?.id ?? 'none';
}

export function statusMarker(snapshot: Snapshot): string {
  return `<!-- stilltrue ${watchKey(snapshot)} status -->`;
}

export function reportMarker(snapshot: Snapshot, entry: ReportEntry): string {
  const keys = entry.changes.slice(0, MOST_KEYS).map(changeKey).join(',');
  return `<!-- stilltrue ${watchKey(snapshot)} report ${entry.id} after ${predecessor(snapshot, entry)} tells ${keys} -->`;
}

export function readMarker(body: string, snapshot: Snapshot): Marker | undefined {
  const [, watch, id, after = '', tells = ''] = MARKER.exec(body) ?? [];
  if (!watch || watch !== watchKey(snapshot)) return undefined;
  return id ? { report: { id, after, tells: tells.split(',') } } : {};
}
