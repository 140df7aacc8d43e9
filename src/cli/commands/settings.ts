import type { Command } from 'commander';
import { answerEach } from '../answer.js';
import { flagsOf, jobOptions } from '../flags.js';
import { selectSubjects } from '../select.js';

export function settingsCommand(program: Command): void {
  program
    .command('settings')
    .description("list a version's settings, with their names and defaults")
    .argument('[version]', 'a tag, a branch or HEAD (default: the pin, or else the latest release)')
    .action(async (version: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf(command);
      const subjects = await selectSubjects(flags);
      const { listSettings, renderSettings } = await import('../../upgrade/list-settings.js');
      await answerEach(subjects, flags.json, {
        run: (subject) => listSettings(subject, { ...jobOptions(flags), version }),
        render: renderSettings,
        isIncomplete: ({ problems, settings }) => problems.length > 0 || settings.length === 0,
      });
    });
}
