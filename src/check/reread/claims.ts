import { statedValue, type Value, withUnit } from '../../base/compare-values.js';
import { findMatches } from '../../base/text-search.js';
import { unitOfName } from '../../base/units.js';
import { toRaw, toReading } from '../../claims/read-evidence.js';
import { filledIn, hasValue, isFound, type JudgedClaim, type Reading } from '../../claims/reading.js';
import { judge } from '../../claims/verdict.js';
import type { Status, StoredSection } from '../../snapshot/snapshot.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { Evidence, EvidenceOf } from '../../watch/evidence.js';
import { areDocsInGit, currentPage, wasEdited } from './page-edits.js';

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

/** One piece of evidence at one version, and the value that its claim states. */
interface EvidenceAt<E = Evidence> {
  evidence: E;
  version: Version;
  upstream: Upstream;
  stated: Partial<Value>;
}

/** The stored claims and cited sections, as today's readers would have taken them. */
export async function correctClaims(
  views: Views<Status>,
  versions: Version[],
  upstream: Upstream,
): Promise<Pick<Status, 'claims' | 'sections'>> {
  const [storedAt, againAt, nowAt] = [citedIn(views.stored), citedIn(views.again), citedIn(views.now)];
  const reread = new Map(views.again.claims.map((claim) => [claim.id, claim]));
  const watched = new Map(upstream.subject.claims.map(({ id, evidence }) => [id, evidence]));
  const sections = structuredClone(views.stored.sections);

  const correct = async (claim: JudgedClaim): Promise<JudgedClaim> => {
    if (reread.get(claim.id)?.key !== claim.key) return claim;
    const at = { ...claim.at };
    const atPin = reread.get(claim.id)?.at[versions[0]?.name ?? '']?.evidence ?? [];
    const stated = claim.value === undefined ? {} : statedValue(claim.value, atPin.filter(hasValue));
    for (const version of versions) {
      const { name } = version;
      const readings: Reading[] = [];
      for (const [index, evidence] of watched.get(claim.id)?.entries() ?? []) {
        const [stored, again, now] = [storedAt, againAt, nowAt].map((find) => find(claim.id, name, index));
        const where = { evidence, version, upstream, stated };
        const best = stored && again ? await bestOf({ stored, again, now: now ?? again }, where) : again;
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

/** What this build would have read back then. Where upstream has changed since, that is the stored reading. */
async function bestOf(views: Views<Cited>, where: EvidenceAt): Promise<Cited> {
  const { evidence, version, upstream } = where;
  const { stored, again, now } = views;
  const old = filledIn(stored.reading);
  // Readings under another setup of the watch are never compared.
  if (old.key !== again.reading.key || old.basis === 'site') return stored;
  const isInGit = old.basis !== 'docs' || (await areDocsInGit(upstream, version));
  if (isInGit && again.reading.stance !== 'unknown') return again;

  // What was read then is gone, so only the stored text can tell whether upstream changed it.
  if (now.reading.stance === 'unknown' || old.stance === 'unknown') return stored;
  if ('page' in evidence) return bestOfPage(views, { ...where, evidence });
  return old.quote === now.reading.quote ? now : stored;
}

async function bestOfPage({ stored, now }: Views<Cited>, where: EvidenceAt<EvidenceOf<'page'>>): Promise<Cited> {
  const { evidence, version, upstream, stated } = where;
  const old = filledIn(stored.reading);
  const [before, after] = [textOf(old, stored.section), textOf(now.reading, now.section)];
  if (before.join() === after.join() && (before.length > 0 || old.stance === now.reading.stance)) return now;
  // This build may cite less text around a match than the other one did, which is no edit.
  if (!evidence.section && after.length > 0 && after.every((line) => before.includes(line))) return now;
  const page = await currentPage(upstream, version, now.reading.place?.page ?? evidence.page);
  if (page && before.length === 0) {
    const wasSearched = old.url !== undefined && !evidence.section && !evidence.row;
    return page.isBuilt || (page.isPlain && wasSearched) ? stored : now;
  }
  if (page && !wasEdited(before, after, page)) return now;
  if (!isFound(old)) return stored;

  // The text was edited, but the sentence that was quoted may not have been, and is judged by today's rules.
  const { quote = '' } = old;
  const isKept = isFound(now.reading) ? quote === now.reading.quote : page?.says(quote);
  if (isKept) return { ...stored, reading: { ...now.reading, section: old.section } };
  const [hit] = evidence.match ? findMatches(quote, evidence.match, 'docs') : [];
  const unit = old.unit ?? hit?.unit ?? unitOfName(evidence.row ?? '');
  const seen = { ...toRaw(old), ...(hasValue(old) && withUnit(old.value, unit)) };
  return { ...stored, reading: { ...old, ...toReading(stated, evidence, upstream, seen), section: old.section } };
}

function textOf(reading: Reading, section: StoredSection | undefined): string[] {
  return section?.lines ?? (isFound(reading) && reading.section ? [reading.quote ?? ''] : []);
}
