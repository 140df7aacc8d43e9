import { Unreadable } from '../../base/errors.js';
import { Experiments } from '../../upstream/experiment/experiments.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { EvidenceOf } from '../../watch/evidence.js';
import type { EvidenceReader, RawReading, ReadContext } from './reader.js';
import { readingOfRun } from './run-reading.js';

const opened = new WeakMap<Upstream, Experiments>();

export const runReader: EvidenceReader<EvidenceOf<'run'>> = {
  basis: 'observed',
  label: ({ run, read, contains, match }) => `${run}: ${read ?? (contains ? `"${contains}"` : `/${match}/`)}`,
  setup: ({ run }, upstream) => experimentsOf(upstream).edition(run),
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
  const { access } = upstream;
  const experiments = experimentsOf(upstream);
  const { program } = experiments.definition(evidence.run);
  if (program && version.roles.includes('branch')) {
    return { found: false, unobserved: true, reason: 'not observed: a branch has no build' };
  }
  const standing = stored?.observation?.key.startsWith(experiments.edition(evidence.run)) ? stored : undefined;
  // Only the release's checksums can tell that an asset was replaced.
  if (standing && (!access.run || (access.offline && program?.asset))) return standing;
  if (!access.run) throw new Unreadable('run', 'not run; "check --run" allows it to start', { skipped: true });

  const plan = await experiments.plan(evidence.run, version.name, version.commit);
  if (standing?.observation && plan.repeats(standing.observation.key)) return standing;
  const run = await plan.run();
  return { ...readingOfRun(evidence, run), observation: { date: run.date, digest: run.digest, key: run.key } };
}

function experimentsOf(upstream: Upstream): Experiments {
  const experiments = opened.get(upstream) ?? new Experiments(upstream.subject, upstream.access);
  opened.set(upstream, experiments);
  return experiments;
}
