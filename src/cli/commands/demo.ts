import type { Command } from 'commander';
import { flagsOf } from '../flags.js';
import { print, printJson } from '../output.js';

export function demoCommand(program: Command): void {
  program
    .command('demo')
    .description('run the whole pipeline on a small invented upstream, with no network or token')
    .action(async (_own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const [{ demo }, { renderCheck }, { renderGuide }] = await Promise.all([
        import('../../demo/demo.js'),
        import('../../check/terminal.js'),
        import('../../guide/terminal.js'),
      ]);
      const { steps, guide } = await demo(flags.state);
      if (flags.json) return printJson(steps.at(-1)?.result);
      print('Lantern is an invented example. Its repository is made here, and checked on three days.');
      for (const { date, tells, result } of steps) print(`\n━━ ${date}: ${tells}\n\n${renderCheck(result)}`);
      print(`\n━━ Is your guide still true? "stilltrue guide" answers.\n\n${guide.map(renderGuide).join('\n')}`);
    });
}
