import type { Command } from 'commander';
import { UsageError } from '../../base/errors.js';
import { flagsOf } from '../flags.js';
import { print, printJson, reportError, warn } from '../output.js';
import { selectWatches, watchFiles } from '../select.js';

export function siteCommand(program: Command): void {
  program
    .command('site')
    .description('write a status page and an Atom feed from the stored snapshots: all of them, or those of --watch')
    .requiredOption('--out <dir>', 'the folder that gets index.html and feed.xml')
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf<{ out: string }>(command);
      const watches = (await watchFiles(flags)).length > 0 ? await selectWatches(flags) : [];
      const { site } = await import('../../site/site.js');
      const { page, feed, views } = await site(watches, {
        out: flags.out,
        state: flags.state,
        unwatched: !flags.watch,
      });
      for (const { name, snapshot, damage } of views) {
        if (damage) reportError(new UsageError(damage));
        else if (!snapshot) warn(`${name} has never been checked, and the page says so.`);
        if (flags.json) printJson({ watch: name, checked: snapshot?.checked ?? null, page, feed });
      }
      if (!flags.json) print(`Wrote ${page} and ${feed}.`);
    });
}
