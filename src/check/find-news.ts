import { BUILD_ID } from '../base/build.js';
import { sortedJson } from '../base/digest.js';
import type { Problem } from '../base/errors.js';
import { mostUrgentFirst } from '../report/describe.js';
import { compare, keepsEarlierReadings } from '../snapshot/compare.js';
import type { Shift } from '../snapshot/compare-claims.js';
import { type Change, type Snapshot, type Status, type Trouble, waitsForOtherNews } from '../snapshot/snapshot.js';
import { followTroubles } from '../snapshot/troubles.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Watch } from '../watch/watch.js';
import { moveNotices, noticesOf } from './notices.js';
import { claimsAheadOfSite } from './site-lag.js';

/** What a run has found out since the last one. */
export interface News {
  /** The stored snapshot, as this build of stilltrue would have written it. A first check has none. */
  earlier?: Snapshot;
  /** What this run read, with the last known readings beside those that are unknown. */
  status: Status;
  /** The same, but as it was stored wherever a difference is not reported yet. */
  toStore: Status & Pick<Snapshot, 'readBy'>;
  /** The most urgent first. */
  changes: Change[];
  shifts: Shift[];
  troubles: Trouble[];
  /** What is said only once. */
  notices: string[];
}

/** Compares what was read with the last snapshot, and decides which differences are reported now. */
export async function findNews(
  watch: Watch,
  upstream: Upstream,
  last: Snapshot | undefined,
  { status: read, problems }: { status: Status; problems: Problem[] },
  now: Date,
): Promise<News> {
  const { troubles, changes: outages } = followTroubles(last?.troubles ?? [], problems, now);
  const moves = moveNotices(read, last);
  if (!last) {
    return { status: read, toStore: { ...read, readBy: BUILD_ID }, changes: [], shifts: [], troubles, notices: moves };
  }
  const reread =
    last.readBy === BUILD_ID
      ? undefined
      : await (await import('./reread/reread.js')).reread(watch, upstream, last, read);
  const earlier = reread?.corrected ?? last;
  const { status, changes: found, shifts } = compare(earlier, read, watch.follows !== undefined);

  const { branch } = watch;
  const waiting = await claimsAheadOfSite(upstream, earlier, status, found);
  const ready = [...found, ...outages].filter(
    ({ kind, subject, version }) => kind === 'wording' || version !== branch || !waiting.has(subject),
  );
  const changes = ready.some((change) => !waitsForOtherNews(change, branch)) ? mostUrgentFirst(ready, status) : [];
  const toStore = keepWaitingClaims(status, earlier, waiting, branch);
  return {
    earlier,
    status: markWaiting(status, waiting, branch),
    toStore: {
      ...(changes.length > 0 ? toStore : keepWording(toStore, earlier, branch)),
      // While readings of the other build are kept, the next run has to read again as well.
      readBy: reread && keepsEarlierReadings(read, toStore) ? last.readBy : BUILD_ID,
    },
    changes,
    shifts,
    troubles,
    notices: [...(reread?.notices ?? []), ...moves, ...(await noticesOf(upstream.repository, earlier, status))],
  };
}

/** Keeps the stored text of the branch's docs, so that the next report can still tell of an edit to it. */
function keepWording(status: Status, stored: Status, branch: string): Status {
  const sections = Object.entries(status.sections[branch] ?? {}).map(([name, section]) => {
    const old = stored.sections[branch]?.[name];
    return [name, old?.key === section.key && sortedJson(old.place) === sortedJson(section.place) ? old : section];
  });
  return { ...status, sections: { ...status.sections, [branch]: Object.fromEntries(sections) } };
}

/** Keeps the stored readings of the claims that wait for the docs site, so that a later run finds the same change. */
function keepWaitingClaims(status: Status, stored: Status, waiting: Set<string>, branch: string): Status {
  const claims = status.claims.map((claim) => {
    const old = waiting.has(claim.id) && stored.claims.find(({ id }) => id === claim.id)?.at[branch];
    return old ? { ...claim, at: { ...claim.at, [branch]: old } } : claim;
  });
  return { ...status, claims };
}

function markWaiting(status: Status, waiting: Set<string>, branch: string): Status {
  const claims = status.claims.map((claim) => {
    const judgement = waiting.has(claim.id) && claim.at[branch];
    return judgement ? { ...claim, at: { ...claim.at, [branch]: { ...judgement, waiting: true } } } : claim;
  });
  return { ...status, claims };
}
