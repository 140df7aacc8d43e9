import type { Command } from 'commander';
import { flagsOf, jobOptions } from '../flags.js';
import { EXIT, exitWith, forEachWatch, print, printJson } from '../output.js';
import { selectSubjects } from '../select.js';

export function settingsCommand(program: Command): void {
  program
    .command('settings')
    .description("list a version's settings, with their names and defaults")
    .argument('[version]', 'a tag, a branch or HEAD (default: the pin, or else the latest release)')
    .action(async (version: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const subjects = await selectSubjects(flags);
      const [{ listSettings }, { renderSettings }] = await Promise.all([
        import('../../upgrade/list-settings.js'),
        import('../../upgrade/list-terminal.js'),
      ]);
      await forEachWatch(subjects, async (subject) => {
        const result = await listSettings(subject, { ...jobOptions(flags), version });
        if (flags.json) printJson(result);
        else print(`${subject === subjects[0] ? '' : '\n'}${renderSettings(result)}`);
        if (result.problems.length > 0 || result.settings.length === 0) exitWith(EXIT.unreadable);
      });
    });
}
