import { BUILD_ID } from '../base/build.js';
import { distinctProblems, type Problem, Unreadable } from '../base/errors.js';
import { once } from '../base/once.js';
import { withoutSecrets } from '../base/secrets.js';
import { count } from '../base/words.js';
import { readerFor } from '../claims/evidence/readers.js';
import type { Background } from '../claims/look.js';
import { readClaims } from '../claims/read-claims.js';
import { filledIn, type Reading } from '../claims/reading.js';
import type { Snapshot, Status } from '../snapshot/snapshot.js';
import { knownCommitOf, toVersion } from '../snapshot/versions.js';
import { addressFor, refOf } from '../upstream/docs/address.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { sameRepo } from '../watch/names.js';
import type { Watch } from '../watch/watch.js';
import { readTracked } from './read-tracked.js';
import { type ResolvedVersions, resolveVersions } from './resolve-versions.js';
import { trailsIn } from './trails.js';

/** A snapshot of another repository, as after an edit to the watch, says nothing about this one. */
export function ofSameRepo(stored: Snapshot | undefined, { repo }: Watch): Snapshot | undefined {
  return stored && sameRepo(stored.repo, repo) ? stored : undefined;
}

/** Reads and judges everything that a watch asks about. */
export async function readStatus(
  watch: Watch,
  upstream: Upstream,
  stored?: Snapshot,
  given?: ResolvedVersions,
): Promise<{ status: Status; problems: Problem[] }> {
  const resolved = given ?? (await resolveVersions(watch, upstream.repository, stored));
  const versions = resolved.versions.map(toVersion);
  upstream.access.progress(
    `reading ${count(watch.claims.length, 'claim')} at ${versions.map(({ name }) => name).join(', ')}`,
  );
  const { withdrawn } = resolved;
  const known = background(upstream, resolved, versions, stored);
  // The first is mostly git's work, and the second the parser's.
  const [{ tracked, problems }, read] = await Promise.all([
    readTracked(watch, upstream, versions, withdrawn, stored),
    readClaims(upstream, versions, known),
  ]);
  const audited = watch.audit
    ? await (await import('./read-audits.js')).readAudits(upstream, versions, stored, known.mayArchive)
    : undefined;

  const sections: Status['sections'] = Object.fromEntries(versions.map(({ name }) => [name, {}]));
  for (const { version, key, section, place } of read.sections) {
    Object.assign(sections[version] ?? {}, { [section.name]: { key, url: section.url, lines: section.lines, place } });
  }
  const result = {
    status: {
      watch: watch.name,
      repo: watch.repo,
      tags: watch.tags,
      withdrawn: withdrawn.length > 0 ? withdrawn : undefined,
      versions: resolved.versions,
      claims: read.claims,
      tracked,
      sections,
      audits: audited?.audits,
      dismissed: audited && Object.keys(watch.dismiss).sort(),
    },
    problems: distinctProblems([...resolved.problems, ...read.problems, ...problems, ...(audited?.problems ?? [])]),
  };
  return withoutSecrets(result, upstream.access.token);
}

function background(
  upstream: Upstream,
  { outage, problems }: ResolvedVersions,
  versions: Version[],
  stored?: Snapshot,
): Required<Background> {
  const known = new Map<string, Reading>();
  for (const [version, { evidence }] of stored?.claims.flatMap(({ at }) => Object.entries(at)) ?? []) {
    for (const reading of evidence.map(filledIn)) {
      if (reading.stance !== 'unknown') known.set(`${version} ${reading.key}`, reading);
    }
  }
  const branch = versions.find(({ roles }) => roles.includes('branch'));
  const servesBranch = once(async () => branch !== undefined && (await upstream.docs.serves(branch)));
  const { docs } = upstream.subject;
  return {
    stored: (key, { name }) => known.get(`${name} ${key}`),
    trail: stored ? trailsIn(stored, stored.readBy !== BUILD_ID) : () => ({ places: [] }),
    obstacle(evidence, { name, roles, commit }) {
      if (commit) return undefined;
      const absence = problems.find(({ version }) => version === name);
      if (!outage && absence) return new Unreadable('git', absence.message, { version: name });
      const docsInGit = docs && refOf(addressFor(docs, { roles })) !== undefined;
      const { basis } = readerFor(evidence);
      return basis === 'source' || basis === 'tracker' || (basis === 'docs' && docsInGit) ? outage : undefined;
    },
    async mayArchive({ name, roles, commit }) {
      const unmoved = commit === knownCommitOf(stored, name);
      return !roles.includes('branch') && unmoved && (await servesBranch());
    },
  };
}
