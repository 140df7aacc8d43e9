import { renderPublishedCheck } from '../check/published.js';
import type { CheckResult } from '../check/result.js';
import { EXIT, print } from '../cli/output.js';
import type { GuideResult } from '../guide/result.js';
import { renderGuide } from '../guide/terminal.js';
import { stilltrue } from './command.js';
import { commitAndPush } from './commit.js';
import type { Inputs } from './inputs.js';
import type { Job } from './runner.js';
import { annotate, setOutputs } from './runner.js';
import { renderSummary } from './summary.js';

function tell(results: CheckResult[]): void {
  for (const result of results) {
    print(`${renderPublishedCheck(result)}\n`);
    // A step shows only ten warnings, so each source gets one.
    const passing = result.problems.filter(({ permanent }) => !permanent);
    for (const [source, { message }] of new Map(passing.map((problem) => [problem.source, problem]))) {
      annotate('warning', `${result.watch}: ${source}: ${message}`);
    }
  }
  const postings = results.flatMap((result) => result.postings).filter(({ report, done }) => report !== null && done);
  setOutputs({
    changed: String(results.some(({ changes }) => changes.length > 0)),
    report: results.flatMap(({ report }) => report ?? []).join('\n'),
    issue: postings.flatMap(({ url }) => url ?? []).join('\n'),
  });
}

async function commit(watches: string[], guides: string[]): Promise<void> {
  const groups = [...watches.map((name) => [`snapshots/${name}`, `reports/${name}`]), ...guides.map((file) => [file])];
  // A report's title is left out, as GitHub acts on "#12" and "closes" in a commit message.
  const message = `Check ${watches.length > 3 ? `${watches.length} watches` : watches.join(', ')}`;
  const gaveWay = await commitAndPush('.', groups, message);
  if (gaveWay.length > 0) {
    annotate('notice', `The branch changed ${gaveWay.join(', ')} during this run. The next run starts from that.`);
  }
}

/** Checks the watches, publishes, and commits the state. Nothing fails the step before the push. */
export async function checkWatches(inputs: Inputs, job: Job): Promise<void> {
  const flags = { publish: inputs.publish, 'fail-on': inputs.failOn };
  const watches = inputs.watches.map((file) => `--watch=${file}`);
  const checked = await stilltrue<CheckResult>('check', flags, watches);
  tell(checked.results);
  job.summary = renderSummary(checked.results);
  const problems = checked.results.flatMap((result) => result.problems);
  job.failures.push(
    ...checked.failures,
    ...problems.filter(({ permanent }) => permanent).map(({ message }) => message),
  );
  if (checked.status === EXIT.matched) job.failures.push(`fail-on matched (${inputs.failOn})`);

  const names = checked.results.map(({ watch }) => watch);
  const guides =
    inputs.guides && names.length > 0 ? await stilltrue<GuideResult>('guide', { write: true }, watches) : undefined;
  for (const result of guides?.results ?? []) print(renderGuide(result));
  job.failures.push(...(guides?.failures ?? []));
  if (inputs.commit) await commit(names, guides?.results.flatMap(({ written }) => written) ?? []);
  else if (!process.env.GITHUB_EVENT_NAME?.startsWith('pull_request') && checked.results.some(({ report }) => report)) {
    annotate('warning', 'commit is false: unless a later step keeps snapshots/, the next run makes this report again');
  }
}
