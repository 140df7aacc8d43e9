import { type Command, Option } from 'commander';
import { UsageError } from '../../base/errors.js';
import { canTripGate, tripsGate } from '../../upgrade/gate.js';
import type { UpgradeResult } from '../../upgrade/result.js';
import { type FailOn, failOnOption, flagsOf, jobOptions } from '../flags.js';
import { EXIT, exitWith, forEachWatch, print, printJson } from '../output.js';
import { selectSubjects } from '../select.js';

const FORMATS = ['terminal', 'markdown', 'json'] as const;

interface UpgradeFlags {
  config?: string;
  format?: (typeof FORMATS)[number];
  markdown?: boolean;
  full?: boolean;
  failOn?: FailOn[];
}

export function upgradeCommand(program: Command): void {
  program
    .command('upgrade')
    .description('show what differs between two versions: settings, claims, tracked fixes and docs pages')
    .argument('<from>', 'the tag or branch that you run')
    .argument('[to]', 'the one that you would move to (default: the latest release)')
    .option('--config <file>', 'your TOML, YAML or JSON config, to mark what affects you; its values are never shown')
    .addOption(new Option('--format <name>', 'the form of the output (default: terminal)').choices(FORMATS))
    .option('--markdown', 'short for --format markdown')
    .option('--full', 'cut no list short, and show every edit to the docs')
    .addOption(failOnOption())
    .action(async (from: string, to: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf<UpgradeFlags>(command);
      const [format = 'terminal', other] = new Set(
        [flags.format, flags.markdown && 'markdown', flags.json && 'json'].filter(Boolean),
      );
      if (other) throw new UsageError(`the output cannot be both ${format} and ${other}; choose one`);
      if (flags.failOn?.includes('affects-you') && flags.config === undefined) {
        throw new UsageError('--fail-on affects-you needs your config file; name it with --config');
      }
      const subjects = await selectSubjects(flags);
      if (flags.failOn?.every((what) => !subjects.some((subject) => canTripGate(what, subject)))) {
        const lack = flags.failOn.includes('change')
          ? 'nothing to compare; name the docs with --docs, or'
          : 'no claim;';
        throw new UsageError(
          `--fail-on ${flags.failOn.join(',')} could never match, as there is ${lack} use a watch with claims`,
        );
      }
      const { upgrade } = await import('../../upgrade/upgrade.js');
      await forEachWatch(subjects, async (subject) => {
        const result = await upgrade(subject, { ...jobOptions(flags), from, to, config: flags.config });
        if (format === 'json') printJson(result);
        else print(`${subject === subjects[0] ? '' : '\n'}${await render(result, format === 'markdown', flags.full)}`);
        if (result.problems.length > 0) exitWith(EXIT.unreadable);
        if (flags.failOn?.some((what) => tripsGate(what, result))) exitWith(EXIT.matched);
      });
    });
}

async function render(result: UpgradeResult, asMarkdown: boolean, full?: boolean): Promise<string> {
  if (asMarkdown) return (await import('../../upgrade/markdown.js')).upgradeMarkdown(result, { full }).trimEnd();
  return (await import('../../upgrade/terminal.js')).renderUpgrade(result, { full });
}
