import type { Command } from 'commander';
import { answerEach } from '../answer.js';
import { flagsOf, jobOptions } from '../flags.js';
import { selectWatches, withClaim } from '../select.js';

export function whenCommand(program: Command): void {
  program
    .command('when')
    .description("list the commits at which a claim's source evidence changed")
    .argument('<claim>', "the claim's id in the watch")
    .argument('<from>', 'a tag or branch')
    .argument('[to]', 'a later tag or branch (default: the branch)')
    .action(async (claim: string, from: string, to: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const watches = withClaim(await selectWatches(flags), claim);
      const [{ when }, { renderWhen }] = await Promise.all([
        import('../../when/when.js'),
        import('../../when/terminal.js'),
      ]);
      await answerEach(watches, flags.json, {
        run: (watch) => when(watch, { ...jobOptions(flags), claim, from, to }),
        render: renderWhen,
      });
    });
}
