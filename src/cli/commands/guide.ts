import type { Command } from 'commander';
import type { ReviewOptions } from '../../guide/review.js';
import { flagsOf } from '../flags.js';
import { EXIT, exitWith, print, printJson } from '../output.js';
import { selectWatches } from '../select.js';

export function guideCommand(program: Command): void {
  program
    .command('guide')
    .description('name the paragraphs of your guides that the snapshot shows to be stale')
    .argument('[file...]', "Markdown files (default: each watch's guides)")
    .option('--write', 'regenerate the managed blocks')
    .option('--accept', 'update the stale facts in the comments, once you have rewritten the text')
    .option('--at <role>', 'judge the facts that name no role at latest or branch, as if the pin had moved')
    .action(async (files: string[], _own: unknown, command: Command) => {
      const flags = flagsOf<ReviewOptions>(command);
      const watches = await selectWatches(flags);
      const [{ guide }, { renderGuide }, { annotations }] = await Promise.all([
        import('../../guide/guide.js'),
        import('../../guide/terminal.js'),
        import('../../guide/annotations.js'),
      ]);
      const { state, write, accept, at } = flags;
      const results = await guide(watches, { files, state, write, accept, at });
      if (!flags.json) print(results.map(renderGuide).join('\n\n'));
      for (const result of results) {
        if (flags.json) printJson(result);
        if (process.env.GITHUB_ACTIONS === 'true') {
          // The runner takes commands from either stream.
          const stream = flags.json ? process.stderr : process.stdout;
          for (const line of annotations(result, process.env.GITHUB_WORKSPACE)) stream.write(`${line}\n`);
        }
        if (result.unchecked.length > 0) exitWith(EXIT.unreadable);
        if (result.stale.length > 0) exitWith(EXIT.matched);
      }
    });
}
