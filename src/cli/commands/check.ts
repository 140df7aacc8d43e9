import { type Command, Option } from 'commander';
import type { CheckResult } from '../../check/result.js';
import type { Watch } from '../../watch/watch.js';
import { answerEach } from '../answer.js';
import { type CommonFlags, type FailOn, failOnOption, flagsOf, jobOptions } from '../flags.js';
import { selectWatches, withClaim } from '../select.js';

interface CheckFlags {
  dryRun?: boolean;
  run?: boolean;
  publish?: string;
  explain?: string;
  failOn?: FailOn[];
}

export function checkCommand(program: Command): void {
  program
    .command('check')
    .description('check the claims and tracked items of each watch, and report what changed')
    .option('--dry-run', 'read and compare, and print what would be published, but write nothing; needs no token')
    .option('--run', "run experiments, which start other people's programs")
    .option('--publish <owner/repo>', 'keep a status issue there, and open an issue for each report')
    .addOption(failOnOption())
    .addOption(
      new Option('--explain <claim>', 'show what is read for one claim at each version, and write nothing').conflicts([
        'publish',
        'failOn',
      ]),
    )
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf<CheckFlags>(command);
      const watches = await selectWatches(flags);
      if (flags.explain !== undefined) return explainClaim(flags.explain, watches, flags);
      const [{ checksOf }, { renderPublishedCheck }] = await Promise.all([
        import('../../check/side-by-side.js'),
        import('../../check/published.js'),
      ]);
      const { dryRun, run, publish } = flags;
      const checkOf = checksOf(watches, { ...jobOptions(flags), dryRun, run, publish });
      await answerEach(watches, flags.json, {
        run: checkOf,
        render: renderPublishedCheck,
        matches: (result) => flags.failOn?.some((what) => matches(what, result)),
      });
    });
}

async function explainClaim(id: string, watches: Watch[], flags: CommonFlags & CheckFlags): Promise<void> {
  const { explain, renderExplanation } = await import('../../check/explain.js');
  await answerEach(withClaim(watches, id), flags.json, {
    run: (watch) => explain(watch, id, { ...jobOptions(flags), run: flags.run }),
    render: renderExplanation,
  });
}

function matches(what: FailOn, { changes, claims, versions }: CheckResult): boolean {
  if (what === 'change') return changes.length > 0;
  if (what === 'affects-you') {
    const pin = versions.find(({ roles }) => roles.includes('release'))?.name;
    return changes.some(({ version }) => version === pin);
  }
  return claims.some(({ at }) => Object.values(at).some(({ verdict, waiting }) => verdict === what && !waiting));
}
