import { withoutSecrets } from '../base/secrets.js';
import { adviceOn } from '../report/advice.js';
import { eventTitle } from '../report/event-words.js';
import { type EventParts, gatherEvents, type StaleParagraph } from '../report/events.js';
import type { CheckEvent } from '../snapshot/event.js';
import { isStaleName } from '../snapshot/guides.js';
import { type Status, waitsForOtherNews } from '../snapshot/snapshot.js';
import type { Upstream } from '../upstream/upstream.js';
import { EVENT_KINDS } from '../watch/event-kinds.js';
import type { Watch } from '../watch/watch.js';
import type { News } from './find-news.js';
import { traceEvents } from './trace-event.js';

/** The events of a run. Those that the watch's `notify` mutes come last. */
export async function eventsOf(
  watch: Watch,
  upstream: Upstream,
  news: News,
  paragraphs: StaleParagraph[],
): Promise<EventParts[]> {
  const wanted = new Set(watch.notify ?? EVENT_KINDS);
  const byPin = paragraphs.filter(({ change, name }) => !change && !name);
  const names = paragraphs.filter(isStaleName);
  const events = [
    ...(names[0] ? [{ subject: names[0].version, changes: [], shifts: [], paragraphs: names }] : []),
    ...(byPin.length > 0 ? [{ subject: watch.release, changes: [], shifts: [], paragraphs: byPin }] : []),
    ...gatherEvents(news.changes, news.shifts, paragraphs),
  ].map((event: EventParts) => {
    const kinds = event.changes.filter((change) => !waitsForOtherNews(change, watch.branch)).map(({ kind }) => kind);
    const isWanted = event.changes.length > 0 ? kinds.some((kind) => wanted.has(kind)) : wanted.has('stale-guide');
    return isWanted || !watch.notify ? event : { ...event, muted: true };
  });
  events.sort((a, b) => Number(a.muted ?? false) - Number(b.muted ?? false));
  const traced = await traceEvents(events, upstream, news.earlier, news.status);
  return traced.map((event) => {
    const { commit, edits } = withoutSecrets({ commit: event.commit, edits: event.edits }, upstream.access.token);
    return { ...event, commit, edits };
  });
}

/** An event as it is stored and given to callers. */
export function toCheckEvent(event: EventParts, status: Status): CheckEvent {
  const { subject, changes, muted, commit, edits } = event;
  const touched = new Set(changes.length > 0 ? changes.flatMap(({ version }) => version ?? []) : [subject]);
  const order = status.versions.map(({ name }) => name);
  return {
    subject,
    title: eventTitle(event, status),
    kinds: changes.length > 0 ? [...new Set(changes.map(({ kind }) => kind))] : ['stale-guide'],
    versions: [...touched].sort((a, b) => order.indexOf(a) - order.indexOf(b)),
    muted,
    commit,
    edits: edits?.length ? edits : undefined,
    advice: adviceOn(event, status) || undefined,
  };
}
