import pLimit from 'p-limit';
import { statedValue, type Value } from '../base/compare-values.js';
import { fingerprint } from '../base/digest.js';
import { distinctProblems, orUnreadable, type Problem, Unreadable, VersionGone } from '../base/errors.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { Claim, TrackEntry } from '../watch/watch.js';
import type { CitedSection, Sighting } from './evidence/reader.js';
import { readerFor } from './evidence/readers.js';
import { evidenceKey, sight, toReading, toSighting } from './read-evidence.js';
import { hasValue, type JudgedClaim, type Reading, valuesRead } from './reading.js';
import { RememberedSightings } from './remembered.js';
import { agreementOf, judge } from './verdict.js';

const READINGS_AT_ONCE = 16;

/** What earlier runs know, and what this one already knows that it cannot read. */
export interface Background {
  /** The last known reading of the evidence with this key at a version. */
  stored?(key: string, version: Version): Reading | undefined;
  /** Why this evidence cannot be read at a version, if that is known beforehand. */
  obstacle?(evidence: Evidence, version: Version): Unreadable | undefined;
  /** Whether stored readings may stand for a version that the docs site has dropped. */
  mayArchive?(version: Version): Promise<boolean>;
}

export interface ClaimsRead {
  claims: JudgedClaim[];
  /** The docs sections that the readings cite, each with the key of the docs' setup in the watch. */
  sections: { version: string; key: string; section: CitedSection }[];
  problems: Problem[];
}

/** The issues and PRs that the claims rest on. */
export function itemsOfClaims(upstream: Upstream): TrackEntry[] {
  return allEvidence(upstream).flatMap((evidence) => readerFor(evidence).items?.(evidence, upstream) ?? []);
}

/** Reads and judges every claim of the subject at each version. */
export async function readClaims(
  upstream: Upstream,
  versions: Version[],
  background: Background = {},
): Promise<ClaimsRead> {
  const places = versions.map((version) => new RememberedSightings(upstream, version));
  await prefetchBlobs(upstream, places, background);
  const limit = pLimit(READINGS_AT_ONCE);
  const results = await Promise.all(
    upstream.subject.claims.map(async (claim) => {
      const rows = await Promise.all(
        places.map((place) =>
          Promise.all(claim.evidence.map((evidence) => limit(look, evidence, upstream, place, background))),
        ),
      );
      const stated = statedBy(
        claim,
        rows[
          Math.max(
            0,
            versions.findIndex(({ roles }) => roles.includes('release')),
          )
        ],
      );
      const read = rows.map((row) => row.map((each) => interpret(stated, each, upstream)));
      const readings = read.map((row) => row.map(({ reading }) => reading));
      const observed = [...readings.flat(), ...(await recorded(claim, stated, upstream))];
      const judged: JudgedClaim = {
        id: claim.id,
        says: claim.says,
        value: claim.value,
        key: fingerprint(claim),
        at: Object.fromEntries(versions.map(({ name }, index) => [name, judge(readings[index] ?? [], observed)])),
      };
      return { judged, outcomes: read.flat(), unsure: readings.flatMap((row) => unsureProblem(claim, row) ?? []) };
    }),
  );
  for (const place of places) place.save();
  const outcomes = results.flatMap((result) => result.outcomes);
  return {
    claims: results.map(({ judged }) => judged),
    sections: outcomes.flatMap(({ cited }) => cited ?? []),
    problems: distinctProblems([
      ...outcomes.flatMap(({ problem }) => problem ?? []),
      ...results.flatMap(({ unsure }) => unsure),
    ]),
  };
}

/** One piece of evidence at one version, before it is set against its claim. */
interface Looked {
  evidence: Evidence;
  version: Version;
  seen: Sighting | Unreadable;
  lastKnown?: Reading;
  archived?: boolean;
}

async function look(
  evidence: Evidence,
  upstream: Upstream,
  place: RememberedSightings,
  { stored: lookUp, obstacle, mayArchive }: Background,
): Promise<Looked> {
  const { version } = place;
  const lastKnown = lookUp?.(evidenceKey(evidence, upstream), version);
  const stored = lastKnown && !lastKnown.outdated ? toSighting(lastKnown) : undefined;
  const seen = obstacle?.(evidence, version) ?? (await place.sight(evidence, stored));
  if (seen instanceof VersionGone && stored && (await mayArchive?.(version))) {
    return { evidence, version, seen: stored, lastKnown, archived: true };
  }
  return { evidence, version, seen, lastKnown };
}

/** A bare number takes the unit that its evidence has at the pin, or had when that could last be read. */
function statedBy({ value }: Claim, atPin: Looked[] = []): Partial<Value> {
  const read = atPin.flatMap(({ seen, lastKnown }): Partial<Value>[] => {
    if (seen instanceof Unreadable) return lastKnown ? [lastKnown] : [];
    return seen.found ? [seen] : [];
  });
  return value === undefined ? {} : statedValue(value, read.filter(hasValue));
}

function interpret(
  stated: Partial<Value>,
  { evidence, version, seen, lastKnown, archived }: Looked,
  upstream: Upstream,
): { reading: Reading; cited?: ClaimsRead['sections'][number]; problem?: Problem } {
  const reading = toReading(stated, evidence, upstream, seen);
  if (archived) return { reading: { ...reading, section: lastKnown?.section, archived } };
  if (seen instanceof Unreadable) return { reading, problem: seen.problem };
  if (reading.stance === 'unknown')
    return { reading, problem: problemOf(reading, `${reading.label}: ${reading.reason}`) };
  // Text from one address is not compared with text from another.
  const key = fingerprint([readerFor(evidence).setup?.(evidence, upstream), ...(seen.docsFrom ? [seen.docsFrom] : [])]);
  return { reading, cited: seen.section && { version: version.name, key, section: seen.section } };
}

function unsureProblem({ id }: Claim, evidence: Reading[]): Problem | undefined {
  const first = evidence.find(hasValue);
  if (!first || agreementOf(evidence) !== 'unsure') return undefined;
  const values = valuesRead({ evidence }).join(' and ');
  return problemOf(
    first,
    `${id}: whether ${values} agree depends on a unit that nothing gives; give the claim a value with a unit`,
  );
}

function problemOf({ basis }: Reading, message: string): Problem {
  return { source: basis === 'docs' ? 'docs' : 'source', message };
}

/** A `seen` says what was observed even at a version that is not being read. */
function recorded(claim: Claim, stated: Partial<Value>, upstream: Upstream): Promise<Reading[]> {
  return Promise.all(
    claim.evidence
      .filter((evidence) => 'seen' in evidence)
      .map(async (evidence) => {
        const version: Version = { name: evidence.at, roles: [], commit: '' };
        return toReading(stated, evidence, upstream, await sight(evidence, { upstream, version }));
      }),
  );
}

async function prefetchBlobs(
  upstream: Upstream,
  places: RememberedSightings[],
  { obstacle }: Background,
): Promise<void> {
  const wanted = await Promise.all(
    places.flatMap((place) =>
      allEvidence(upstream)
        .filter((evidence) => !obstacle?.(evidence, place.version))
        .map(async (evidence) => {
          if (await place.recall(evidence)) return [];
          const context = { upstream, version: place.version };
          return orUnreadable(readerFor(evidence).blobs?.(evidence, context) ?? Promise.resolve([]));
        }),
    ),
  );
  await upstream.repository.blobs.prefetch(wanted.flatMap((ids) => (ids instanceof Unreadable ? [] : ids)));
}

function allEvidence(upstream: Upstream): Evidence[] {
  return upstream.subject.claims.flatMap(({ evidence }) => evidence);
}
