import type { Command } from 'commander';
import type { GuideOptions } from '../../guide/guide.js';
import { type Format, flagsOf, formatOf, formatOption, jobOptions } from '../flags.js';
import { EXIT, exitWith, print, printJson } from '../output.js';
import { selectSubjects, watchFiles } from '../select.js';

type GuideFlags = Pick<GuideOptions, 'write' | 'accept' | 'at'> & { format?: Format };

export function guideCommand(program: Command): void {
  program
    .command('guide')
    .description('list the lines of your guides that no longer work, and what to write in their place')
    .argument('[file...]', "Markdown, MDX or text files, or folders of them (default: each watch's guides)")
    .option(
      '--at <role-or-tag>',
      'judge at this tag, or at release, latest or branch (default: latest; for comments, the pin)',
    )
    .addOption(formatOption('markdown', 'json', 'sarif'))
    .option('--write', 'regenerate the managed blocks')
    .option('--accept', 'update the stale facts in the comments, once you have rewritten the text')
    .action(async (files: string[], _own: unknown, command: Command) => {
      const flags = flagsOf<GuideFlags>(command);
      const { write, accept, at } = flags;
      const format = formatOf(flags);
      const only = Boolean(flags.repo || flags.git || flags.watch);
      // Guides may name their projects themselves.
      const subjects = only || (await watchFiles(flags)).length > 0 ? await selectSubjects(flags) : [];
      const [{ guide }, { whyUnanswered }, { renderGuide }, { annotations }, { guideMarkdown, guideSarif }] =
        await Promise.all([
          import('../../guide/guide.js'),
          import('../../guide/result.js'),
          import('../../guide/terminal.js'),
          import('../../guide/annotations.js'),
          import('../../guide/formats.js'),
        ]);
      const results = await guide(subjects, { ...jobOptions(flags), files, write, accept, at, only });
      if (format === 'json') results.forEach(printJson);
      else if (format === 'sarif') printJson(guideSarif(results, process.env.GITHUB_WORKSPACE));
      else print(results.map(format === 'markdown' ? guideMarkdown : renderGuide).join('\n\n'));
      for (const result of results) {
        if (process.env.GITHUB_ACTIONS === 'true' && format !== 'sarif') {
          // The runner takes commands from either stream.
          const stream = format === 'terminal' ? process.stdout : process.stderr;
          for (const line of annotations(result, process.env.GITHUB_WORKSPACE)) stream.write(`${line}\n`);
        }
        if (result.unchecked.length + whyUnanswered(result).length > 0) exitWith(EXIT.unreadable);
        if (result.stale.length > 0) exitWith(EXIT.matched);
      }
    });
}
