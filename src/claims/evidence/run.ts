import { Unreadable } from '../../base/errors.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader, RawReading, ReadContext } from './reader.js';
import { readingOfRun } from './run-reading.js';

export const runReader: EvidenceReader<EvidenceOf<'run'>> = {
  basis: 'observed',
  label: ({ run, read, contains, match }) => `${run}: ${read ?? (contains ? `"${contains}"` : `/${match}/`)}`,
  setup: ({ run }, { experiments }) => experiments.fingerprint(run),
  async read(evidence, context) {
    try {
      return await observe(evidence, context);
    } catch (error) {
      if (!(error instanceof Unreadable)) throw error;
      const version = context.version.name;
      const message = `experiment ${evidence.run} at ${version}: ${error.message}`;
      throw new Unreadable('run', message, { version, ...(error.problem.skipped && { skipped: true }) });
    }
  },
};

async function observe(evidence: EvidenceOf<'run'>, { upstream, version, stored }: ReadContext): Promise<RawReading> {
  const { access, experiments } = upstream;
  const { program } = experiments.definition(evidence.run);
  if (program && version.roles.includes('branch')) {
    return { found: false, unobserved: true, reason: 'not observed: a branch has no build' };
  }
  const earlier = stored?.observation?.key.startsWith(experiments.fingerprint(evidence.run)) ? stored : undefined;
  // Offline, the stored observation stands, since only the release's checksums could tell that its asset was replaced.
  if (earlier && (!access.run || (access.offline && program?.asset))) return earlier;
  if (!access.run) throw new Unreadable('run', 'not run; "check --run" allows it to start', { skipped: true });

  const prepared = await experiments.prepare(evidence.run, version.name, version.commit);
  if (earlier?.observation && prepared.repeats(earlier.observation.key)) return earlier;
  const run = await prepared.run();
  return { ...readingOfRun(evidence, run), observation: { date: run.date, digest: run.digest, key: run.key } };
}
