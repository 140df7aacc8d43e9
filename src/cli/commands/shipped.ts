import type { Command } from 'commander';
import { answerEach } from '../answer.js';
import { flagsOf, jobOptions } from '../flags.js';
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
      await answerEach(subjects, flags.json, {
        run: (subject) => shipped(subject, items, jobOptions(flags)),
        render: renderShipped,
        isIncomplete(result, subject) {
          // The watch's own pin was not asked about, so an answer is whole without it.
          const unasked = flags.release === undefined ? subject.release : undefined;
          const failed = result.problems.some(({ version, skipped }) => !skipped && !(version && version === unasked));
          return failed || result.items.some(({ delivery }) => delivery.status === 'unknown');
        },
      });
    });
}
