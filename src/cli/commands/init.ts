import type { Command } from 'commander';
import { UsageError } from '../../base/errors.js';
import { count } from '../../base/words.js';
import type { InitResult } from '../../init/init.js';
import { columns } from '../../report/columns.js';
import { foundSentence } from '../../upstream/docs/found.js';
import { flagsOf, jobOptions } from '../flags.js';
import { print, printJson } from '../output.js';

export function initCommand(program: Command): void {
  program
    .command('init')
    .description('write a commented watch of the repository that --repo or --git names')
    .option('--from <guide...>', 'track every issue and PR that these Markdown guides mention')
    .option('--workflow', 'also write .github/workflows/stilltrue.yml, which checks on a schedule')
    .option('--action <owner/repo@ref>', 'where the workflow finds stilltrue on GitHub; implies --workflow')
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf<{ from?: string[]; workflow?: boolean; action?: string }>(command);
      const [file, another] = flags.watch ?? [];
      if (another) throw new UsageError('init writes one watch; give --watch once');
      const { init } = await import('../../init/init.js');
      const write = (): Promise<InitResult> => init(flags, { ...jobOptions(flags), file, from: flags.from });
      const show = (result: InitResult): string => summary(result, file ? ` --watch ${file}` : '');
      if (flags.workflow || flags.action !== undefined) {
        await (await import('./init-workflow.js')).initWithWorkflow(flags, write, show);
      } else if (flags.json) printJson(await write());
      else print(show(await write()));
    });
}

function summary(result: InitResult, flag: string): string {
  const { file, repo, release, branch, docs, track, guides, claims, found } = result;
  const keys = columns([
    ['repo', repo],
    ['release', release],
    ['branch', branch],
    ['docs', docs ?? 'none were found; set docs.from to read pages'],
    ['track', count(track.length, 'issue or PR', 'issues and PRs')],
    ['claims', claims.map(({ id }) => id).join(', ') || 'none yet'],
  ]);
  const then = guides.length > 0 ? `, then "stilltrue guide${flag}"` : '';
  return [
    `Wrote ${file}:`,
    ...keys,
    ...(found ? [foundSentence(found)] : []),
    '',
    `Run "stilltrue check${flag}"${then}, and add claims of your own.`,
  ].join('\n');
}
