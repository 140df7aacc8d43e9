import type { Command } from 'commander';
import { flagsOf } from '../flags.js';
import { print, printJson } from '../output.js';
import { watchFiles } from '../select.js';

export function listCommand(program: Command): void {
  program
    .command('list')
    .description('list the watch files')
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const watches = await watchFiles(flags);
      if (flags.json) printJson({ watches });
      else for (const file of watches) print(file);
    });
}
