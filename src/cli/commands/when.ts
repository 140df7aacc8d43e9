import type { Command } from 'commander';
import { flagsOf, jobOptions } from '../flags.js';
import { EXIT, exitWith, forEachWatch, print, printJson } from '../output.js';
import { selectWatches } from '../select.js';

export function whenCommand(program: Command): void {
  program
    .command('when')
    .description("list the commits at which a claim's source evidence changed")
    .argument('<claim>', "the claim's id in the watch")
    .argument('<from>', 'a tag or branch')
    .argument('[to]', 'a later tag or branch (default: the branch)')
    .action(async (claim: string, from: string, to: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const all = await selectWatches(flags);
      const having = all.filter(({ claims }) => claims.some(({ id }) => id === claim));
      const watches = having.length > 0 ? having : all;
      const [{ when }, { renderWhen }] = await Promise.all([
        import('../../when/when.js'),
        import('../../when/terminal.js'),
      ]);
      await forEachWatch(watches, async (watch) => {
        const result = await when(watch, { ...jobOptions(flags), claim, from, to });
        if (flags.json) printJson(result);
        else print(`${watch === watches[0] ? '' : '\n'}${renderWhen(result)}`);
        if (result.problems.length > 0) exitWith(EXIT.unreadable);
      });
    });
}
