import { orUnreadable } from '../../base/errors.js';
import { filledIn, isFound, type JudgedClaim, type Reading } from '../../claims/reading.js';
import { judge } from '../../claims/verdict.js';
import type { Status, StoredSection } from '../../snapshot/snapshot.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { Evidence, EvidenceOf } from '../../watch/evidence.js';
import { wasEdited, witnessOf } from './page-edits.js';

/** A status as it was stored, as it is read again with git as it stood then, and as it is now. */
export interface Views<T> {
  stored: T;
  again: T;
  now: T;
}

/** A reading, and the text that it cites. */
interface Cited {
  reading: Reading;
  section?: StoredSection;
}

/** The stored claims and cited sections, as today's readers would have taken them. */
export async function correctClaims(
  views: Views<Status>,
  versions: Version[],
  upstream: Upstream,
): Promise<Pick<Status, 'claims' | 'sections'>> {
  const [storedAt, againAt, nowAt] = [citedIn(views.stored), citedIn(views.again), citedIn(views.now)];
  const keys = new Map(views.now.claims.map(({ id, key }) => [id, key]));
  const watched = new Map(upstream.subject.claims.map(({ id, evidence }) => [id, evidence]));
  const sections = structuredClone(views.stored.sections);

  const correct = async (claim: JudgedClaim): Promise<JudgedClaim> => {
    if (keys.get(claim.id) !== claim.key) return claim;
    const at = { ...claim.at };
    for (const version of versions) {
      const { name } = version;
      const readings: Reading[] = [];
      for (const [index, evidence] of watched.get(claim.id)?.entries() ?? []) {
        const [stored, again, now] = [storedAt, againAt, nowAt].map((find) => find(claim.id, name, index));
        const best =
          stored && again ? await bestOf({ stored, again, now: now ?? again }, evidence, version, upstream) : again;
        if (best) readings.push(best.reading);
        if (best?.section) sections[name] = { ...sections[name], [filledIn(best.reading).section ?? '']: best.section };
      }
      if (readings.length > 0) at[name] = { ...claim.at[name], ...judge(readings, []) };
    }
    return { ...claim, at };
  };
  const claims: JudgedClaim[] = [];
  for (const claim of views.stored.claims) claims.push(await correct(claim));
  return { claims, sections };
}

function citedIn({ claims, sections }: Status): (id: string, version: string, index: number) => Cited | undefined {
  const byId = new Map(claims.map((claim) => [claim.id, claim]));
  return (id, version, index) => {
    const reading = byId.get(id)?.at[version]?.evidence[index];
    return reading && { reading, section: sections[version]?.[filledIn(reading).section ?? ''] };
  };
}

async function bestOf(views: Views<Cited>, evidence: Evidence, version: Version, upstream: Upstream): Promise<Cited> {
  const { stored, again, now } = views;
  const old = filledIn(stored.reading);
  // Readings under another setup of the watch are never compared.
  if (old.key !== again.reading.key || old.basis === 'site') return stored;
  const isInGit = old.basis !== 'docs' || typeof (await orUnreadable(upstream.docs.commit(version))) === 'string';
  if (isInGit && again.reading.stance !== 'unknown') return again;

  // What was read then is gone, so only the stored text can tell whether upstream changed it.
  if (now.reading.stance === 'unknown' || old.stance === 'unknown') return stored;
  const isEdited =
    'page' in evidence ? await pageWasEdited(views, evidence, version, upstream) : old.quote !== now.reading.quote;
  return isEdited ? stored : now;
}

async function pageWasEdited(
  { stored, now }: Views<Cited>,
  evidence: EvidenceOf<'page'>,
  version: Version,
  upstream: Upstream,
): Promise<boolean> {
  const old = filledIn(stored.reading);
  const [before, after] = [textOf(old, stored.section), textOf(now.reading, now.section)];
  if (before.join() === after.join()) return before.length === 0 && old.stance !== now.reading.stance;
  const page = await witnessOf(upstream, version, evidence.page);
  if (!page) return true;
  if (before.length > 0) return wasEdited(before, after, page);
  const wasSearched = old.url !== undefined && !evidence.section && !evidence.row;
  return page.isBuilt || (page.isPlain && wasSearched);
}

function textOf(reading: Reading, section: StoredSection | undefined): string[] {
  return section?.lines ?? (isFound(reading) && reading.section ? [reading.quote ?? ''] : []);
}
