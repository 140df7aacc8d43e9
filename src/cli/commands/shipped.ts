import type { Command } from 'commander';
import { flagsOf, jobOptions } from '../flags.js';
import { EXIT, exitWith, forEachWatch, print, printJson } from '../output.js';
import { selectSubjects } from '../select.js';

export function shippedCommand(program: Command): void {
  program
    .command('shipped')
    .description("tell the first release that has a PR or an issue's fix")
    .argument('<number...>', 'issues or PRs, each as 123, "#123" or a URL')
    .action(async (typed: string[], _own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const subjects = await selectSubjects(flags);
      const [{ shipped }, { renderShipped }] = await Promise.all([
        import('../../shipped/shipped.js'),
        import('../../shipped/terminal.js'),
      ]);
      const items = typed.flatMap((each) => each.split(/[\s,]+/).filter((word, index) => word || index === 0));
      await forEachWatch(subjects, async (subject) => {
        const result = await shipped(subject, items, jobOptions(flags));
        if (flags.json) printJson(result);
        else print(`${subject === subjects[0] ? '' : '\n'}${renderShipped(result)}`);
        // The watch's own pin was not asked about, so an answer is whole without it.
        const unasked = flags.release === undefined ? subject.release : undefined;
        const failed = result.problems.some(({ version, skipped }) => !skipped && !(version && version === unasked));
        if (failed || result.items.some(({ delivery }) => delivery.status === 'unknown')) exitWith(EXIT.unreadable);
      });
    });
}
