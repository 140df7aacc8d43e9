import { fingerprint } from '../base/digest.js';
import { reportTitle } from '../report/event-words.js';
import { type ReportContent, renderReport } from '../report/report.js';
import { type Change, type ReportEntry, waitsForOtherNews } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import { toCheckEvent } from './events.js';

export interface NewReport {
  entry: ReportEntry;
  text: string;
}

/** The report that follows `history`. It is owed to `audience`, unless it is the baseline or every event is muted. */
export function nextReport(
  content: ReportContent,
  changes: Change[],
  history: ReportEntry[],
  now: Date,
  audience: string[],
): NewReport {
  const { status, events, notices } = content;
  const stale = events.flatMap(({ paragraphs }) => paragraphs).map(({ change: _, ...paragraph }) => paragraph);
  const last = history.at(-1);
  const number = (last?.number ?? 0) + 1;
  const told = [
    ...changes
      .filter((change) => !waitsForOtherNews(change, versionIn(status, 'branch')?.name))
      .map(({ kind, subject, version, before, after }) => [kind, subject, version, before, after]),
    ...events
      .filter((event) => event.changes.length === 0)
      .map(({ subject, paragraphs }) => ['stale-guide', subject, ...paragraphs.flatMap(({ name }) => name ?? [])]),
  ];
  // A baseline's id depends on its versions, so that a new history does not take an earlier one's issues for its own.
  const id = fingerprint([status.watch, status.repo, last?.id ?? status.versions, told]);
  const entry: ReportEntry = {
    number,
    id,
    date: now.toISOString(),
    title: reportTitle(events, status),
    file: `${String(number).padStart(4, '0')}-${last ? id.slice(0, 8) : 'baseline'}.md`,
    changes: changes.map((change) => (change.kind === 'wording' ? { ...change, before: null, after: null } : change)),
    events: events.map((event) => toCheckEvent(event, status)),
    ...(stale.length > 0 && { stale }),
    ...(last && notices.length > 0 && { notices }),
    undelivered: events.some(({ muted }) => !muted) ? audience : [],
  };
  return { entry, text: renderReport(entry, content) };
}
