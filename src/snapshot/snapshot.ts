import { fingerprint } from '../base/digest.js';
import type { Problem } from '../base/errors.js';
import type { JudgedClaim } from '../claims/reading.js';
import type { Delivery, Tracked } from '../upstream/delivery/tracked.js';
import type { Role } from '../upstream/git/versions.js';
import type { CHANGE_KINDS } from '../watch/event-kinds.js';
import type { Place } from '../watch/evidence.js';
import type { TrackEntry, Watch } from '../watch/watch.js';
import type { CheckEvent } from './event.js';
import type { StaleLine, StoredGuide } from './guides.js';

/** The format of snapshots and of `check --json`. A release must open every earlier one. */
export const FORMAT = 1;

export interface WatchedVersion {
  name: string;
  roles: Role[];
  /** Null where the version does not exist or git could not be read. */
  commit: string | null;
  /** Where `commit` is null: the commit that it was last seen at. */
  lastCommit?: string;
}

export type TrackerFacts = Pick<Tracked, 'kind' | 'title' | 'state' | 'stateReason' | 'labels' | 'labelsUnknown'>;

export interface TrackedItem extends Omit<Tracked, 'problems' | 'delivery'> {
  /** Changes when the watch is edited in a way that bears on the item. */
  key: string;
  /** What the tracker last said, while it does not answer. */
  lastKnown?: TrackerFacts;
  delivery: Delivery & { lastKnown?: Delivery & { key: string } };
}

export interface StoredSection {
  /** Identifies the docs' setup in the watch. Only sections with one key are compared. */
  key: string;
  url?: string;
  lines: string[];
  /** Where it was read, if it has moved. */
  place?: Place;
  /** The text is that of this earlier release, and is kept until the new one's can be read. */
  pendingFrom?: string;
}

/** A proven finding of the audit. */
export interface StoredFinding {
  id: string;
  summary: string;
  /** The docs, then what speaks against them. */
  sides: { where: string; url?: string; quote: string }[];
}

export interface StoredAudit {
  /** Identifies what the watch says of docs, settings and tracker. Only audits with one key are compared. */
  key: string;
  /** A fingerprint of each problem that kept something from being read. */
  gaps: string[];
  /** Dismissed ones are stored too, so that taking a dismissal back is no change. */
  findings: StoredFinding[];
  /** Stored findings that are no longer proven, although both sides are as they were. Comparing takes this field out. */
  standing?: string[];
  /** The findings are those of this earlier release, and are kept until the new one can be audited. */
  pendingFrom?: string;
}

/** A problem, and since when its source has had one. */
export interface Trouble extends Problem {
  since: string;
  /** Whether it has been reported, as a change of the kind `unreadable`. */
  said?: boolean;
}

export type ChangeKind = (typeof CHANGE_KINDS)[number];

export interface Change {
  kind: ChangeKind;
  /** A claim's id, `#NUMBER`, a tag, a docs section, a source or a finding's id. */
  subject: string;
  version: string | null;
  before: string | null;
  after: string | null;
  /** The earlier release that `before` was read at, when `version` is a new one. */
  from?: string;
  /** What else a reader needs, such as the evidence that was lost. */
  detail?: string;
}

export interface ReportEntry {
  /** Its place in the history. The baseline is 1. */
  number: number;
  /** A digest of its changes and of the report before it; the clock has no part in it. */
  id: string;
  date: string;
  title: string;
  /** In `reports/NAME/`. */
  file: string;
  /** None for the baseline. The texts of a `wording` change are left out. */
  changes: Change[];
  /** None for the baseline. */
  events: CheckEvent[];
  /** The lines of guides that went stale, if any did. */
  stale?: StaleLine[];
  notices?: string[];
  /** The destinations that it has still to reach. */
  undelivered: string[];
}

/** What one run knows of an upstream. */
export interface Status {
  watch: string;
  repo: string;
  versions: WatchedVersion[];
  /** In the watch's order. */
  claims: JudgedClaim[];
  tracked: TrackedItem[];
  /** By version, then by the section's name. */
  sections: Record<string, Record<string, StoredSection>>;
  /** By version, where the watch has `audit: true`. */
  audits?: Record<string, StoredAudit>;
  guides?: StoredGuide[];
  /** The ids of the findings that the watch dismisses. */
  dismissed?: string[];
  /** Tags that were the latest release and then went. One that comes back is no new release. */
  withdrawn?: string[];
  /** The watch's `tags`, since another glob may give another latest release. */
  tags?: string;
}

export interface Snapshot extends Status {
  format: typeof FORMAT;
  /** The build of stilltrue that took the readings. Another build reads them again before it compares. */
  readBy?: string;
  /** When it was last written. A quiet run renews it once it is a week old. */
  checked: string;
  troubles: Trouble[];
  /** Oldest first. */
  reports: ReportEntry[];
  /** Every destination that any run has published to. Each new report is owed to all of them. */
  audience?: string[];
}

/**
 * Whether a change waits to be reported with another. The branch's docs are edited too often for a report each time.
 */
export function waitsForOtherNews({ kind, version }: Change, branch: string | undefined): boolean {
  return kind === 'wording' && version === branch;
}

/** The `key` of a tracked item. */
export function itemFingerprint(
  entry: TrackEntry | undefined,
  tracker: Watch['issues']['from'],
  { branch, tags }: Watch,
): string {
  return fingerprint([entry, tracker, branch, tags]);
}
