import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import { UsageError } from '../../base/errors.js';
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
      const absent = watches.find((file) => !existsSync(file));
      if (absent !== undefined) throw new UsageError(`${absent}: there is no such file`);
      if (flags.json) printJson({ watches });
      else for (const file of watches) print(file);
    });
}
