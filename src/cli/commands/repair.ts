import type { Command } from 'commander';
import { answerEach } from '../answer.js';
import { flagsOf, jobOptions } from '../flags.js';
import { selectWatches } from '../select.js';

export function repairCommand(program: Command): void {
  program
    .command('repair')
    .description('name in each watch the places that its evidence has moved to')
    .option('--dry-run', 'say what would be written, and leave the watch as it is')
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf<{ dryRun?: boolean }>(command);
      const watches = await selectWatches(flags);
      const { repair, renderRepair } = await import('../../check/repair.js');
      await answerEach(watches, flags.json, {
        run: (watch) => repair(watch, { ...jobOptions(flags), dryRun: flags.dryRun }),
        render: renderRepair,
      });
    });
}
