import pLimit from 'p-limit';
import { mayBeVersions, type Quoted, statedValue, type Value } from '../base/compare-values.js';
import { fingerprint } from '../base/digest.js';
import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import type { Tracked } from '../upstream/delivery/tracked.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { allEvidence, isNamed, otherPlaces, type Place, placed } from '../watch/evidence.js';
import type { Claim } from '../watch/watch.js';
import { citedName } from './evidence/page.js';
import type { CitedSection } from './evidence/reader.js';
import { readerFor } from './evidence/readers.js';
import { type Background, type Looked, lookAtEach } from './look.js';
import { claimFingerprint, readRaw, toReading } from './read-evidence.js';
import { hasValue, type JudgedClaim, type Reading, valuesRead } from './reading.js';
import { RememberedReadings } from './remembered.js';
import { agreementOf, judge } from './verdict.js';

const READINGS_AT_ONCE = 16;

interface ClaimsRead {
  claims: JudgedClaim[];
  /** The docs sections that the readings cite. Each `key` is a fingerprint of how the watch reads its docs. */
  sections: { version: string; key: string; section: CitedSection; place?: Place }[];
  problems: Problem[];
}

/** Looks up the watch's tracked items. Those that claims rest on go along, so that the tracker is asked only once. */
export async function trackItems(upstream: Upstream, versions: Version[]): Promise<Tracked[]> {
  const { track } = upstream.subject;
  const ofClaims = allEvidence(upstream.subject).flatMap(
    (evidence) => readerFor(evidence).items?.(evidence, upstream) ?? [],
  );
  return (await upstream.deliveries.track([...track, ...ofClaims], versions)).slice(0, track.length);
}

/** Reads and judges every claim of the subject at each version. A move is followed from one version to the next. */
export async function readClaims(
  upstream: Upstream,
  versions: Version[],
  background: Background = {},
): Promise<ClaimsRead> {
  const readers = versions.map((version) => new RememberedReadings(upstream, version));
  await prefetchBlobs(upstream, readers, background);
  const limit = pLimit(READINGS_AT_ONCE);
  const pin = Math.max(
    0,
    versions.findIndex(({ roles }) => roles.includes('release')),
  );
  const results = await Promise.all(
    upstream.subject.claims.map(async (claim) => {
      const columns = await Promise.all(
        claim.evidence.map((evidence) => limit(lookAtEach, evidence, upstream, readers, background)),
      );
      const rows = versions.map((_, index) => columns.flatMap((column) => column[index] ?? []));
      const stated = statedBy(claim, rows[pin]);
      const read = rows.map((row) => row.map((each) => interpret(stated, each, upstream)));
      const readings = read.map((row) => row.map(({ reading }) => reading));
      const observed = [...readings.flat(), ...(await recorded(claim, stated, upstream))];
      const judged: JudgedClaim = {
        id: claim.id,
        says: claim.says,
        value: claim.value,
        key: claimFingerprint(claim),
        ...(claim.evidence.some((each) => 'also' in each) && { also: fingerprint(claim.evidence.map(otherPlaces)) }),
        at: Object.fromEntries(versions.map(({ name }, index) => [name, judge(readings[index] ?? [], observed)])),
      };
      return { judged, outcomes: read.flat(), unsure: readings.flatMap((row) => unsureProblem(claim, row) ?? []) };
    }),
  );
  for (const reader of readers) reader.save();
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

/** A bare number takes the unit that its evidence has at the pin, or had when that could last be read. */
function statedBy({ value, typed }: Claim, atPin: Looked[] = []): Partial<Quoted> {
  const read = atPin.flatMap(({ seen, lastKnown }): Partial<Value>[] => {
    if (seen instanceof Unreadable) return lastKnown ? [lastKnown] : [];
    return seen.found ? [seen] : [];
  });
  return value === undefined
    ? {}
    : { ...statedValue(value, read.filter(hasValue)), quote: typed?.replace(/["']/g, '') };
}

function interpret(
  stated: Partial<Value>,
  { evidence, version, seen, place, lastKnown, archived }: Looked,
  upstream: Upstream,
): { reading: Reading; cited?: ClaimsRead['sections'][number]; problem?: Problem } {
  const movedTo = place && !isNamed(evidence, place) ? readerFor(evidence).label(placed(evidence, place)) : undefined;
  const reading = { ...toReading(stated, evidence, upstream, seen), ...(place && { place, movedTo }) };
  if (archived) return { reading: { ...reading, section: lastKnown?.section, archived } };
  if (seen instanceof Unreadable) return { reading, problem: seen.problem };
  if (reading.stance === 'unknown')
    return { reading, problem: problemOf(reading, `${reading.label}: ${reading.reason}`) };
  // Text from one address is not compared with text from another.
  const key = fingerprint([readerFor(evidence).setup?.(evidence, upstream), ...(seen.docsFrom ? [seen.docsFrom] : [])]);
  if (!seen.section) return { reading };
  // The text is stored under the name of the old place, so that it is still compared.
  const name = place && 'page' in evidence ? citedName(evidence) : seen.section.name;
  const cited = { version: version.name, key, section: { ...seen.section, name }, place };
  return { reading: { ...reading, section: name }, cited };
}

function unsureProblem({ id }: Claim, evidence: Reading[]): Problem | undefined {
  const first = evidence.find(hasValue);
  if (!first || agreementOf(evidence) !== 'unsure') return undefined;
  const values = valuesRead({ evidence }).join(' and ');
  const advice = evidence.filter(hasValue).some((other) => mayBeVersions(first, other))
    ? 'whether they are versions; look for the right one with contains'
    : 'a unit that nothing gives; give the claim a value with a unit';
  return problemOf(first, `${id}: whether ${values} agree depends on ${advice}`);
}

function problemOf({ basis }: Reading, message: string): Problem {
  return { source: basis === 'docs' ? 'docs' : 'source', message };
}

/** The readings of the claim's `seen` evidence, each at its own version, whether or not that version is being read. */
function recorded(claim: Claim, stated: Partial<Value>, upstream: Upstream): Promise<Reading[]> {
  return Promise.all(
    claim.evidence
      .filter((evidence) => 'seen' in evidence)
      .map(async (evidence) => {
        const version: Version = { name: evidence.at, roles: [], commit: '' };
        return toReading(stated, evidence, upstream, await readRaw(evidence, { upstream, version }));
      }),
  );
}

/** Fetches all the files that the claims will read in one request, since a partial clone would ask for each alone. */
async function prefetchBlobs(
  upstream: Upstream,
  readers: RememberedReadings[],
  { obstacle }: Background,
): Promise<void> {
  const wanted = await Promise.all(
    readers.flatMap((reader) =>
      allEvidence(upstream.subject)
        .filter((evidence) => !obstacle?.(evidence, reader.version))
        .map(async (evidence) => {
          if (await reader.recall(evidence)) return [];
          const context = { upstream, version: reader.version };
          return orUnreadable(readerFor(evidence).blobs?.(evidence, context) ?? Promise.resolve([]));
        }),
    ),
  );
  await upstream.repository.blobs.prefetch(wanted.flatMap((ids) => (ids instanceof Unreadable ? [] : ids)));
}
