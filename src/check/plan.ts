import { BUILD_ID } from '../base/build.js';
import { sortedJson } from '../base/digest.js';
import type { Problem } from '../base/errors.js';
import { withoutSecrets } from '../base/secrets.js';
import { mostUrgentFirst } from '../report/describe.js';
import type { StaleParagraph } from '../report/events.js';
import { compare, keepsEarlierReadings, saysSomethingNew } from '../snapshot/compare.js';
import {
  type Change,
  FORMAT,
  knownCommit,
  ridesAlong,
  type Snapshot,
  type Status,
  versionIn,
} from '../snapshot/snapshot.js';
import { followTroubles } from '../snapshot/troubles.js';
import type { Upstream } from '../upstream/upstream.js';
import { sameRepo } from '../watch/names.js';
import type { Watch } from '../watch/watch.js';
import { docsNotices } from './docs-notices.js';
import type { NewReport } from './next-report.js';
import { latestNotice, meaningNotices, moveNotices, noticesOf, shallowNotice, unmatchedNotices } from './notices.js';
import { readStatus } from './read-status.js';
import { claimsAheadOfSite } from './site-lag.js';

const RENEW_MS = 7 * 24 * 60 * 60_000;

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
  const last = stored && sameRepo(stored.repo, watch.repo) ? stored : undefined;
  const { status: read, problems } = withoutSecrets(await readStatus(watch, upstream, last), upstream.access.token);
  const reread =
    last && last.readBy !== BUILD_ID
      ? await (await import('./reread/reread.js')).reread(watch, upstream, last, read)
      : undefined;
  const earlier = reread?.corrected ?? last;
  const compared = earlier ? compare(earlier, read) : { status: read, changes: [], shifts: [] };
  const waiting = earlier
    ? await claimsAheadOfSite(upstream, earlier, compared.status, compared.changes)
    : new Set<string>();
  const notices = [
    ...(reread?.notices ?? []),
    ...moveNotices(read, last),
    ...(earlier ? await noticesOf(upstream.repository, earlier, compared.status) : []),
  ];
  const { troubles, changes: outages } = followTroubles(earlier?.troubles ?? [], problems, now);

  const branch = watch.branch;
  const ready = [...compared.changes, ...outages].filter(
    ({ kind, subject, version }) => kind === 'wording' || version !== branch || !waiting.has(subject),
  );
  const changes = ready.some((change) => !ridesAlong(change, branch)) ? mostUrgentFirst(ready, compared.status) : [];
  const toStore = earlier ? holdBack(compared.status, earlier, waiting, changes.length === 0) : compared.status;
  const history = stored?.reports ?? [];
  // A run by hand between two scheduled ones must not take a change away from those who wait for it.
  const audience = [...new Set([...(stored?.audience ?? []), ...destinations])].sort();
  const status = markWaiting(compared.status, waiting, branch);
  const beforeMove = earlier && isNewPin(earlier, status) ? earlier : undefined;
  const guides =
    (changes.length > 0 || beforeMove) && watch.guides.length > 0
      ? await (await import('../guide/stale-by-change.js')).paragraphsMadeStale(watch, toStore, changes, beforeMove)
      : undefined;
  const paragraphs = guides?.paragraphs ?? [];
  const news = earlier && { stored: earlier, status, changes, shifts: compared.shifts, paragraphs };
  const events =
    news && changes.length + paragraphs.length > 0
      ? await (await import('./events.js')).eventsOf(watch, upstream, news)
      : [];
  const content = {
    status,
    events,
    problems: [...problems, ...(guides?.problems ?? [])],
    notices: [
      ...notices,
      ...(beforeMove ? meaningNotices(status, beforeMove) : []),
      ...unmatchedNotices(watch, status),
      ...(await docsNotices(upstream, read, earlier)),
      ...(await shallow),
      ...(await latestNotice(upstream.repository)),
    ],
  };
  const report =
    !stored || events.length > 0
      ? (await import('./next-report.js')).nextReport(content, changes, history, now, audience)
      : undefined;
  const reports = report ? [...history, report.entry] : history;
  const snapshot: Snapshot = {
    ...toStore,
    format: FORMAT,
    readBy: reread && keepsEarlierReadings(read, toStore) ? last?.readBy : BUILD_ID,
    checked: now.toISOString(),
    troubles,
    reports,
    ...(audience.length > 0 && { audience }),
  };

  const isQuiet =
    stored &&
    notices.length === 0 &&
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

/** Keeps the stored side of whatever was not reported, so that a later run finds the same difference. */
function holdBack(status: Status, stored: Status, waiting: Set<string>, holdWording: boolean): Status {
  const branch = versionIn(status, 'branch')?.name ?? '';
  const sections = Object.entries(status.sections[branch] ?? {}).map(([name, section]) => {
    const old = stored.sections[branch]?.[name];
    return [
      name,
      holdWording && old?.key === section.key && sortedJson(old.place) === sortedJson(section.place) ? old : section,
    ];
  });
  return {
    ...status,
    sections: { ...status.sections, [branch]: Object.fromEntries(sections) },
    claims: status.claims.map((claim) => {
      const old = waiting.has(claim.id) && stored.claims.find(({ id }) => id === claim.id)?.at[branch];
      return old ? { ...claim, at: { ...claim.at, [branch]: old } } : claim;
    }),
  };
}

function markWaiting(status: Status, waiting: Set<string>, branch: string): Status {
  const claims = status.claims.map((claim) => {
    const judgement = waiting.has(claim.id) && claim.at[branch];
    return judgement ? { ...claim, at: { ...claim.at, [branch]: { ...judgement, waiting: true } } } : claim;
  });
  return { ...status, claims };
}
