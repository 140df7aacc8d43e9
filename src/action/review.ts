import { EXIT, print } from '../cli/output.js';
import { annotation } from '../report/terminal.js';
import { reviewMarkdown } from '../review/markdown.js';
import type { PinReview, ReviewResult } from '../review/result.js';
import { renderReview } from '../review/terminal.js';
import { versionsOf } from '../review/words.js';
import { Checkout } from './checkout.js';
import { stilltrue } from './command.js';
import type { Inputs } from './inputs.js';
import { annotate, type Job, readEvent, setOutputs } from './runner.js';

/** Reviews the pins that a pull request moves or, on any other event, each pin against its newest release. */
export async function reviewPins({ publish, failOn }: Inputs, job: Job): Promise<void> {
  const event = readEvent(process.env);
  const commits = commitsOf(event);
  const number = event.pull_request?.number;
  const flags = commits
    ? { comment: publish && number ? `${process.env.GITHUB_REPOSITORY}#${number}` : undefined }
    : { latest: true as const, publish };
  const { status, results, failures } = await stilltrue<ReviewResult>(
    'review',
    { ...flags, 'fail-on': failOn },
    commits,
  );
  job.failures.push(...failures);
  const [result] = results;
  if (!result) return;

  const unread = result.problems.filter(({ source }) => source !== 'publish');
  print(renderReview(result));
  if (commits) for (const line of result.pins.flatMap(annotationsOf)) print(line);
  if (result.published?.action === 'summary')
    annotate('notice', 'The token may not comment, so the review is in the job summary.');
  else job.summary = reviewMarkdown({ ...result, problems: unread });
  setOutputs({ changed: String(result.pins.some(({ from, to }) => from !== to)), issue: result.published?.url ?? '' });

  for (const { message, permanent } of result.problems) {
    if (permanent) job.failures.push(message);
    else annotate('warning', message);
  }
  if (status === EXIT.matched) job.failures.push(`fail-on matched (${failOn})`);
  // A gate must not pass because it could not look. A comment that did not arrive is no reason to fail it.
  const isOnlyUnpublished =
    result.problems.length > unread.length &&
    unread.length === 0 &&
    result.pins.every((pin) => pin.status !== 'unknown');
  if (failOn && status === EXIT.unreadable && !isOnlyUnpublished) {
    job.failures.push(`not all could be reviewed, so fail-on (${failOn}) cannot pass`);
  }
}

/** BASE and HEAD of the change under review. */
function commitsOf({ pull_request: pull, merge_group: group }: ReturnType<typeof readEvent>): string[] | undefined {
  if (!pull) return group && [group.base_sha, group.head_sha];
  // A pull request is checked out as merged into its base, which shows the config as it would be deployed.
  const isMerged = new Checkout('.').attempt('rev-parse', '--verify', 'HEAD^2').output === pull.head.sha;
  return isMerged ? ['HEAD^', 'HEAD'] : [pull.base.sha, pull.head.sha];
}

/** An error on each of the user's lines that is affected, and a warning on a pin that could not be reviewed. */
function annotationsOf(pin: PinReview): string[] {
  const at = ({ file, line }: { file: string; line?: number }): Record<string, string> => ({
    file,
    ...(line && { line: String(line) }),
    title: `${pin.name} ${versionsOf(pin)}`,
  });
  if (pin.status === 'unknown') return [annotation('warning', at(pin), pin.reason ?? 'It could not be reviewed.')];
  return pin.status === 'affects-you' ? pin.findings.map((each) => annotation('error', at(each), each.text)) : [];
}
