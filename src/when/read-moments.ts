import type { ReadContext } from '../claims/evidence/reader.js';
import { readerFor } from '../claims/evidence/readers.js';
import { readRaw, toReading } from '../claims/read-evidence.js';
import type { AccessOptions } from '../upstream/access.js';
import { openUpstream, type Upstream } from '../upstream/upstream.js';
import type { EvidenceOf } from '../watch/evidence.js';
import { isCloneUrl } from '../watch/names.js';
import type { Claim } from '../watch/watch.js';
import type { Moment } from './steps.js';

/** A claim with its source evidence alone. */
export interface SourceClaim extends Claim {
  evidence: EvidenceOf<'file'>[];
}

/** A commit, and which of the evidence's paths and globs to read there; by default all. */
interface Stop {
  commit: string;
  globs?: Set<string>;
}

/** An upstream keeps every tree and file that it has read, so a long history is read through many short-lived ones. */
const COMMITS_AT_ONCE = 4;
const COMMITS_A_NOTE = 5 * COMMITS_AT_ONCE;

/** Reads the claim at each commit. Evidence whose files a commit leaves alone reads as at the one before. */
export async function readMoments(
  claim: SourceClaim,
  stops: Stop[],
  { subject, access, repository }: Upstream,
  options: AccessOptions,
): Promise<Moment[]> {
  async function atEachStop<T>(
    doing: string,
    work: (evidence: EvidenceOf<'file'>, context: ReadContext) => Promise<T> | undefined,
  ): Promise<(T | undefined)[][]> {
    const results: (T | undefined)[][] = [];
    while (results.length < stops.length) {
      if (results.length % COMMITS_A_NOTE === 0) {
        access.progress(`${doing} ${claim.id}: commit ${results.length + 1} of ${stops.length}`);
      }
      const upstream = openUpstream(subject, options);
      const batch = stops.slice(results.length, results.length + COMMITS_AT_ONCE).map(({ commit, globs }) => {
        const context = { upstream, version: { name: commit.slice(0, 10), roles: [], commit } };
        return Promise.all(
          claim.evidence.map((each) => (!globs || globs.has(each.file) ? work(each, context) : undefined)),
        );
      });
      results.push(...(await Promise.all(batch)));
    }
    return results;
  }

  if (!subject.git || isCloneUrl(subject.git)) {
    const blobs = await atEachStop('listing the files of', (evidence, context) =>
      readerFor(evidence).blobs?.(evidence, context),
    );
    await repository.blobs.prefetch(blobs.flat().flatMap((ids) => ids ?? []));
  }
  const read = await atEachStop('reading', async (evidence, context) =>
    toReading(claim, evidence, context.upstream, await readRaw(evidence, context)),
  );
  let readings: Moment['readings'] = [];
  return stops.map(({ commit }, stop) => {
    readings = claim.evidence.flatMap((_, index) => read[stop]?.[index] ?? readings[index] ?? []);
    return { commit, readings };
  });
}
