import { distinctProblems, type Problem } from '../base/errors.js';
import { DAY_MS } from '../base/limits.js';
import type { StaleParagraph } from '../report/events.js';
import { saysSomethingNew } from '../snapshot/compare.js';
import { asStaleLine } from '../snapshot/guides.js';
import { type Change, FORMAT, type Snapshot, type Status } from '../snapshot/snapshot.js';
import { knownCommit, versionIn } from '../snapshot/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Watch } from '../watch/watch.js';
import { docsNotices } from './docs-notices.js';
import { findNews } from './find-news.js';
import type { NewReport } from './next-report.js';
import { latestNotice, meaningNotices, shallowNotice, unmatchedNotices } from './notices.js';
import { ofSameRepo, readStatus } from './read-status.js';
import { resolveVersions } from './resolve-versions.js';

/** A quiet run renews the snapshot this often, which shows that checks still run. */
const RENEW_MS = 7 * DAY_MS;

/** What a run found, and what it would store. Making it writes nothing but the cache. */
export interface Plan {
  /** As read in this run. */
  status: Status;
  changes: Change[];
  problems: Problem[];
  notices: string[];
  /** The paragraphs of guides that the changes or a new pin make stale. */
  paragraphs: StaleParagraph[];
  /** The stored snapshot itself, when there is nothing new to store. */
  snapshot: Snapshot;
  /** Its entry is the new last one of `snapshot.reports`. */
  report?: NewReport;
}

/** `destinations` names where this run publishes. */
export async function planCheck(
  watch: Watch,
  upstream: Upstream,
  stored: Snapshot | undefined,
  destinations: string[],
): Promise<Plan> {
  const now = upstream.access.now();
  const shallow = shallowNotice(upstream.repository);
  const last = ofSameRepo(stored, watch);
  const resolved = await resolveVersions(watch, upstream.repository, last);
  // While one waits for git or for a thread, the other goes on.
  const [read, watched] = await Promise.all([
    readStatus(watch, upstream, last, resolved),
    watch.guides.length > 0
      ? import('../guide/watched.js').then(({ judgeWatched }) => judgeWatched(watch, upstream, resolved, last))
      : undefined,
  ]);
  const { gaps } = upstream.access;
  read.problems = gaps.addTo(read.problems);
  const news = await findNews(watch, upstream, last, read, now);
  const { earlier, status, toStore, changes, troubles } = news;

  const beforeMove = earlier && isNewPin(earlier, status) ? earlier : undefined;
  const guides =
    (changes.length > 0 || beforeMove) && watch.guides.length > 0
      ? await (await import('../guide/stale-by-change.js')).paragraphsMadeStale(watch, toStore, changes, beforeMove)
      : undefined;
  status.guides = watched?.guides;
  const paragraphs = [...(watched?.news.map(asStaleLine) ?? []), ...(guides?.paragraphs ?? [])];
  const content = {
    status,
    events:
      changes.length + paragraphs.length > 0
        ? await (await import('./events.js')).eventsOf(watch, upstream, news, paragraphs)
        : [],
    problems: distinctProblems([...read.problems, ...(guides?.problems ?? []), ...(watched?.problems ?? [])]),
    notices: [
      ...news.notices,
      ...(watched?.notices ?? []),
      ...(beforeMove ? meaningNotices(status, beforeMove) : []),
      ...unmatchedNotices(watch, status),
      ...(await docsNotices(upstream, read.status, earlier)),
      ...(await shallow),
      ...(await latestNotice(upstream.repository)),
    ],
  };

  content.problems = gaps.addTo(content.problems);

  const history = stored?.reports ?? [];
  // A run by hand between two scheduled ones must not take a change away from those who wait for it.
  const audience = [...new Set([...(stored?.audience ?? []), ...destinations])].sort();
  const report =
    !stored || content.events.length > 0
      ? (await import('./next-report.js')).nextReport(content, changes, history, now, audience)
      : undefined;
  const reports = report ? [...history, report.entry] : history;
  const snapshot: Snapshot = {
    ...toStore,
    guides: status.guides,
    format: FORMAT,
    checked: now.toISOString(),
    troubles,
    reports,
    ...(audience.length > 0 && { audience }),
  };

  const isQuiet =
    stored &&
    news.notices.length === 0 &&
    now.getTime() - Date.parse(stored.checked) < RENEW_MS &&
    !saysSomethingNew(stored, snapshot);
  return { ...content, changes, paragraphs, snapshot: isQuiet ? stored : snapshot, report };
}

/** A pin that could not be read when it was moved is new in the first run that reads it. */
function isNewPin(stored: Status, status: Status): boolean {
  const [before, now] = [versionIn(stored, 'release'), versionIn(status, 'release')];
  const wasUnread = !knownCommit(before) && stored.versions.some(knownCommit);
  return Boolean(now?.commit) && (before?.name !== now?.name || wasUnread);
}
