import type { Command } from 'commander';
import type { CheckResult } from '../../check/result.js';
import { type FailOn, failOnOption, flagsOf, jobOptions } from '../flags.js';
import { EXIT, exitWith, forEachWatch, print, printJson } from '../output.js';
import { selectWatches } from '../select.js';

interface CheckFlags {
  dryRun?: boolean;
  run?: boolean;
  publish?: string;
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
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf<CheckFlags>(command);
      const watches = await selectWatches(flags);
      const [{ check }, { renderPublishedCheck }] = await Promise.all([
        import('../../check/check.js'),
        import('../../check/published.js'),
      ]);
      await forEachWatch(watches, async (watch) => {
        const { dryRun, run, publish } = flags;
        const result = await check(watch, { ...jobOptions(flags), dryRun, run, publish });
        if (flags.json) printJson(result);
        else print(`${watch === watches[0] ? '' : '\n'}${renderPublishedCheck(result)}`);
        if (result.problems.length > 0) exitWith(EXIT.unreadable);
        if (flags.failOn?.some((what) => matches(what, result))) exitWith(EXIT.matched);
      });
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
