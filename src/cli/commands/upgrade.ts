import { type Command, InvalidArgumentError } from 'commander';
import { UsageError } from '../../base/errors.js';
import { type GateWord, isIncomplete, lackFor, tripsGate, UPGRADE_WORDS } from '../../upgrade/gate.js';
import type { UpgradeResult } from '../../upgrade/result.js';
import { answerEach } from '../answer.js';
import { type Format, failOnOption, flagsOf, formatOf, formatOption, jobOptions } from '../flags.js';
import { selectSubjects } from '../select.js';

interface UpgradeFlags {
  config?: string[];
  configRoot?: string;
  format?: Format;
  markdown?: boolean;
  full?: boolean;
  dismiss?: Record<string, string>;
  failOn?: GateWord[];
}

export function upgradeCommand(program: Command): void {
  program
    .command('upgrade')
    .description('show what differs between two versions: settings, claims, tracked fixes and docs pages')
    .argument('<from>', 'the tag or branch that you run; a leading v may be left off')
    .argument('[to]', 'the one that you would move to (default: the latest release)')
    .option(
      '--config <file>',
      'your config, .env, Compose file or manifest, to mark what affects you; repeatable. Its values are never shown',
      (file, files: string[] = []) => [...files, file],
    )
    .option('--config-root <key>', 'the table of that file that holds the settings, such as tool.widget')
    .addOption(formatOption('markdown', 'json'))
    .option('--markdown', 'short for --format markdown')
    .option('--full', 'also list what does not concern you, and show every edit to the docs')
    .option('--dismiss <id=reason>', 'pass over the finding with that id; repeatable', dismissal)
    .addOption(failOnOption(UPGRADE_WORDS))
    .action(async (from: string, to: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf<UpgradeFlags>(command);
      const format = formatOf(flags);
      if (flags.failOn?.includes('affects-you') && flags.config === undefined) {
        throw new UsageError('--fail-on affects-you needs your config file; name it with --config');
      }
      const { config, configRoot, dismiss, failOn = [] } = flags;
      const subjects = await selectSubjects(flags);
      const { upgrade, withDetection } = await import('../../upgrade/upgrade.js');
      const lacks = failOn.flatMap((what) => subjects.map((each) => lackFor(what, withDetection(each, { config }))));
      if (lacks.length > 0 && lacks.every(Boolean)) {
        throw new UsageError(`--fail-on ${failOn.join(',')} could never match, as ${lacks[0]}`);
      }
      await answerEach(subjects, format === 'json', {
        run: (subject) => upgrade(subject, { ...jobOptions(flags), from, to, config, configRoot, dismiss }),
        render: (result) => render(result, format === 'markdown', flags.full),
        isIncomplete: (result) => isIncomplete(result, failOn),
        matches: (result) => failOn.some((what) => tripsGate(what, result)),
      });
    });
}

function dismissal(typed: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, id, reason] = /^\s*([\w-]+)\s*=\s*(\S.*)/s.exec(typed) ?? [];
  if (!id || !reason) throw new InvalidArgumentError('Give the id and a reason, as in default-1a2b3c4d="We want 3".');
  return { ...earlier, [id]: reason };
}

async function render(result: UpgradeResult, asMarkdown: boolean, full?: boolean): Promise<string> {
  if (asMarkdown) return (await import('../../upgrade/markdown.js')).upgradeMarkdown(result, { full }).trimEnd();
  return (await import('../../upgrade/terminal.js')).renderUpgrade(result, { full });
}
