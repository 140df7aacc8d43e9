import { type Command, Option } from 'commander';
import { UsageError } from '../../base/errors.js';
import type { ReviewResult } from '../../review/result.js';
import { type GateWord, isUnanswered, tripsGate, UPGRADE_WORDS } from '../../upgrade/gate.js';
import { type Format, failOnOption, flagsOf, formatOf, formatOption, jobOptions } from '../flags.js';
import { EXIT, exitWith, print, printJson } from '../output.js';

interface ReviewFlags {
  list?: boolean;
  latest?: boolean;
  comment?: string;
  publish?: string;
  upstream?: Record<string, string>;
  format?: Format;
  failOn?: GateWord[];
}

export function reviewCommand(program: Command): void {
  program
    .command('review')
    .description('in a deployment repository, tell whether the images and charts that moved affect your config')
    .argument('[base]', 'the commit to compare with (default: HEAD)')
    .argument('[head]', 'the commit to review (default: the working tree)')
    .addOption(new Option('--list', 'only list the pins').conflicts(['latest', 'failOn', 'comment', 'publish']))
    .option('--latest', 'set each pin against its newest release')
    .option(
      '--upstream <name=owner/repo>',
      'the project behind the pin of that name; repeatable',
      (typed, earlier?: object) => {
        const [name = '', repo = ''] = typed.split('=');
        return { ...earlier, [name.trim()]: repo };
      },
    )
    .option('--comment <owner/repo#n>', 'keep one comment with the review on that pull request')
    .option('--publish <owner/repo>', 'with --latest, keep one issue with the review there')
    .addOption(formatOption('markdown', 'json'))
    .addOption(failOnOption(UPGRADE_WORDS))
    .action(async (base: string | undefined, head: string | undefined, _own: unknown, command: Command) => {
      const flags = flagsOf<ReviewFlags>(command);
      const { list, latest, upstream: upstreams, failOn = [] } = flags;
      const format = formatOf(flags);
      if (flags.repo || flags.git)
        throw new UsageError(
          "review finds each pin's project itself; name one with --upstream, or a folder of them with --clones",
        );
      const verdict = failOn.find((word) => !['affects-you', 'change', ...UPGRADE_WORDS].includes(word));
      if (verdict) throw new UsageError(`--fail-on ${verdict} could never match, as a review has no claims`);
      const { listPins, review } = await import('../../review/review.js');
      const { renderPins, renderReview } = await import('../../review/terminal.js');
      const { pinsMarkdown, reviewMarkdown } = await import('../../review/markdown.js');
      // With no move to review, the one commit that is named is the one to look at.
      const commits = list || latest ? { head: head ?? base } : { base, head };

      if (list) {
        const pins = await listPins({ ...jobOptions(flags), ...commits });
        if (format === 'json') printJson(pins);
        else print(format === 'markdown' ? pinsMarkdown(pins).trimEnd() : renderPins(pins));
        if (pins.problems.length > 0) exitWith(EXIT.unreadable);
        return;
      }
      const { comment, publish } = flags;
      const send =
        (comment ?? publish) === undefined
          ? undefined
          : (await import('../../review/publish.js')).publisherOf({ ...jobOptions(flags), comment, publish, latest });
      const reviewed = await review({ ...jobOptions(flags), ...commits, latest, upstreams });
      const result = (await send?.(reviewed)) ?? reviewed;
      if (format === 'json') printJson(result);
      else print(format === 'markdown' ? reviewMarkdown(result).trimEnd() : renderReview(result));
      setStatus(result, failOn);
    });
}

/** A rollback passes, whatever it undoes. */
function setStatus({ pins, problems }: ReviewResult, failOn: GateWord[]): void {
  const forward = pins.filter(({ status }) => status !== 'rollback');
  if (problems.length > 0 || forward.some(({ status }) => status === 'unknown')) exitWith(EXIT.unreadable);
  for (const { status, upgrade } of forward) {
    for (const word of failOn) {
      if (upgrade && isUnanswered(word, upgrade)) exitWith(EXIT.unreadable);
      if (word === 'affects-you' ? status === word : upgrade && tripsGate(word, upgrade)) exitWith(EXIT.matched);
    }
  }
}
