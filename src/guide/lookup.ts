import { claimFingerprint, evidenceFingerprint } from '../claims/read-evidence.js';
import { type JudgedClaim, type Judgement, type Verdict, valuesRead } from '../claims/reading.js';
import { itemFingerprint, type Status, type TrackedItem, type WatchedVersion } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import type { Delivery } from '../upstream/delivery/tracked.js';
import type { Role } from '../upstream/git/versions.js';
import { openUpstream } from '../upstream/upstream.js';
import { sameRepo } from '../watch/names.js';
import type { Claim, TrackEntry, Watch } from '../watch/watch.js';

/** The snapshot cannot tell. */
export class Unchecked extends Error {}

const RECHECK = 'run "stilltrue check" with the same flags';

/** What a status says of the watch as it is written now. A question that it cannot answer throws `Unchecked`. */
export class SnapshotLookup {
  readonly claims: Map<string, Claim>;
  readonly entries: Map<number, TrackEntry>;
  readonly #judged: Map<string, JudgedClaim>;
  readonly #items: Map<number, TrackedItem>;

  constructor(
    readonly watch: Watch,
    readonly status: Status,
  ) {
    this.claims = new Map(watch.claims.map((claim) => [claim.id, claim]));
    this.entries = new Map(watch.track.map((entry) => [entry.number, entry]));
    const stored = new Map(status.claims.map((claim) => [claim.id, claim]));
    this.#judged = new Map(
      watch.claims.flatMap((claim) => {
        const judged = stored.get(claim.id);
        return judged?.key === claimFingerprint(claim) ? [[claim.id, judged]] : [];
      }),
    );
    // Another tracker tells of the same items, so only the rest of an item's key must agree.
    const isCurrent = (item: TrackedItem): boolean =>
      (['github', 'none', 'file'] as const).some((from) => item.key === this.#itemFingerprint(item.number, from));
    this.#items = new Map(status.tracked.filter(isCurrent).map((item) => [item.number, item]));
  }

  version(role: Role): WatchedVersion {
    const version = versionIn(this.status, role);
    const mismatch = this.#otherRepo() ?? this.#otherVersion(role);
    if (mismatch) throw new Unchecked(mismatch);
    if (!version) throw new Unchecked('no stable release was found');
    return version;
  }

  claim(id: string): JudgedClaim {
    const claim = this.#judged.get(id);
    if (!claim) throw new Unchecked(`the claim ${id} was added or edited after the snapshot; ${RECHECK}`);
    return claim;
  }

  judgement(id: string, role: Role): Judgement {
    const { name } = this.version(role);
    const judgement = this.claim(id).at[name];
    if (!judgement) throw new Unchecked(`${id} was not read at ${name}; ${RECHECK}`);
    return judgement;
  }

  item(number: number): TrackedItem {
    this.version('branch');
    const item = this.#items.get(number);
    if (!item) throw new Unchecked(`#${number} was added or edited after the snapshot; ${RECHECK}`);
    return item;
  }

  /** How the snapshot's watch differed from this one. */
  differences(): string[] {
    const upstream = openUpstream(this.watch);
    const edited = this.claims.size - this.#judged.size + this.entries.size - this.#items.size > 0;
    const readElsewhere =
      [...this.#items.values()].some(
        ({ number, key }) => key !== this.#itemFingerprint(number, this.watch.issues.from),
      ) ||
      [...this.#judged.values()].some(({ id, at }) =>
        this.claims
          .get(id)
          ?.evidence.some(
            (each, index) => Object.values(at)[0]?.evidence[index]?.key !== evidenceFingerprint(each, upstream),
          ),
      );
    return [
      this.#otherRepo(),
      this.#otherVersion('release'),
      this.#otherVersion('branch'),
      edited && `the watch was edited after the snapshot; ${RECHECK}`,
      readElsewhere &&
        `the snapshot was read with other settings than the watch has, such as docs or issues; ${RECHECK}`,
    ].filter((difference) => typeof difference === 'string');
  }

  #itemFingerprint(number: number, from: Watch['issues']['from']): string {
    return itemFingerprint(this.entries.get(number), from, this.watch);
  }

  #otherRepo(): string | undefined {
    if (sameRepo(this.status.repo, this.watch.repo)) return undefined;
    return `the snapshot is of ${this.status.repo}, but the watch is of ${this.watch.repo}; ${RECHECK}`;
  }

  #otherVersion(role: Role): string | undefined {
    const [taken, wanted] =
      role === 'latest' ? [this.status.tags, this.watch.tags] : [versionIn(this.status, role)?.name, this.watch[role]];
    if (taken === wanted) return undefined;
    if (role === 'latest') return `the watch's tags were edited after the snapshot; ${RECHECK}`;
    return `the snapshot was taken with ${role} ${taken}, but the watch has ${wanted}; ${RECHECK}, or give --${role} ${taken}`;
  }
}

/** Gives an `Unchecked` back as a value. */
export function orUnchecked<T>(ask: () => T): T | Unchecked {
  try {
    return ask();
  } catch (error) {
    if (error instanceof Unchecked) return error;
    throw error;
  }
}

// These give what the snapshot knows now, or throw `Unchecked`. A last known reading is never used instead.

export function knownVerdict(judgement: Judgement): Verdict {
  if (judgement.verdict === 'unknown') throw unread(judgement);
  assertSettled(judgement);
  return judgement.verdict;
}

/** The distinct values that were read. Two that disagree are an answer even if another reading is unknown. */
export function knownValues(judgement: Judgement): string[] {
  const values = valuesRead(judgement);
  if (values.length < 2 && judgement.evidence.some(({ stance }) => stance === 'unknown')) throw unread(judgement);
  assertSettled(judgement);
  return values;
}

export function notRechecked(): Unchecked {
  return new Unchecked('not rechecked: it rests on an observation that was not repeated at this version');
}

export function knownState({ state, number }: TrackedItem): TrackedItem['state'] {
  if (state === 'unknown') throw new Unchecked(`no tracker told the state of #${number}`);
  return state;
}

export function knownDelivery({ delivery, number }: TrackedItem): Delivery {
  if (delivery.status === 'unknown') throw new Unchecked(delivery.reason ?? `the delivery of #${number} is unknown`);
  return delivery;
}

function assertSettled({ waiting }: Judgement): void {
  if (waiting) throw new Unchecked('the docs site may only be lagging its branch');
}

function unread({ evidence }: Judgement): Unchecked {
  return new Unchecked(evidence.find(({ stance }) => stance === 'unknown')?.reason ?? 'it could not be read');
}
