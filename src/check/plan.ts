import { BUILD_ID } from '../base/build.js';
import { fingerprint, sortedJson } from '../base/digest.js';
import type { Problem } from '../base/errors.js';
import { withoutSecrets } from '../base/secrets.js';
import { mostUrgentFirst, reportTitle } from '../report/describe.js';
import type { StaleParagraph } from '../report/report.js';
import { compare, keepsEarlierReadings, saysSomethingNew } from '../snapshot/compare.js';
import { type Change, FORMAT, type ReportEntry, type Snapshot, type Status, versionIn } from '../snapshot/snapshot.js';
import { followTroubles } from '../snapshot/troubles.js';
import type { Upstream } from '../upstream/upstream.js';
import { sameRepo } from '../watch/names.js';
import type { Watch } from '../watch/watch.js';
import { docsNotices } from './docs-notices.js';
import { moveNotices, noticesOf, shallowNotice, unmatchedNotices } from './notices.js';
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
  /** The paragraphs of guides that the changes make stale. */
  paragraphs: StaleParagraph[];
  /** The stored snapshot itself, when there is nothing new to store. */
  snapshot: Snapshot;
  /** The new last entry of `snapshot.reports`. */
  report?: ReportEntry;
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
  const compared = earlier ? compare(earlier, read) : { status: read, changes: [] };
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
  const report = !stored || changes.length > 0 ? nextReport(toStore, history, changes, now, audience) : undefined;
  const reports = report ? [...history, report] : history;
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
  const status = markWaiting(compared.status, waiting, branch);
  const guides =
    changes.length > 0 && watch.guides.length > 0
      ? await (await import('../guide/stale-by-change.js')).paragraphsMadeStale(watch, toStore, changes)
      : undefined;
  return {
    status,
    changes,
    problems: [...problems, ...(guides?.problems ?? [])],
    notices: [
      ...notices,
      ...unmatchedNotices(watch, status),
      ...(await docsNotices(upstream, read, earlier)),
      ...(await shallow),
    ],
    paragraphs: guides?.paragraphs ?? [],
    snapshot: isQuiet ? stored : snapshot,
    report,
  };
}

/** The branch's docs are edited all the time, so that alone makes no report. */
function ridesAlong({ kind, version }: Change, branch: string | undefined): boolean {
  return kind === 'wording' && version === branch;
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

function nextReport(
  status: Status,
  history: ReportEntry[],
  changes: Change[],
  now: Date,
  destinations: string[],
): ReportEntry {
  const last = history.at(-1);
  const number = (last?.number ?? 0) + 1;
  const content = changes
    .filter((change) => !ridesAlong(change, versionIn(status, 'branch')?.name))
    .map(({ kind, subject, version, before, after }) => [kind, subject, version, before, after]);
  // A baseline's versions set its history apart from an earlier one's, whose issues it must not take for its own.
  const id = fingerprint([status.watch, status.repo, last?.id ?? status.versions, content]);
  return {
    number,
    id,
    date: now.toISOString(),
    title: reportTitle(changes, status),
    file: `${String(number).padStart(4, '0')}-${last ? id.slice(0, 8) : 'baseline'}.md`,
    changes: changes.map((change) => (change.kind === 'wording' ? { ...change, before: null, after: null } : change)),
    undelivered: last ? destinations : [],
  };
}
