import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { messageOf, UsageError } from '../base/errors.js';
import { renderPublishedCheck } from '../check/published.js';
import type { CheckResult } from '../check/result.js';
import { EXIT, print } from '../cli/output.js';
import type { GuideResult } from '../guide/result.js';
import { renderGuide } from '../guide/terminal.js';
import { commitAndPush } from './commit.js';
import { type Inputs, readInputs } from './inputs.js';
import { addSummary, annotate, setOutputs } from './runner.js';
import { renderSummary } from './summary.js';

const CLI = fileURLToPath(new URL('../cli/main.js', import.meta.url));

interface Outcome<T> {
  status: number | null;
  results: T[];
  /** What to fail the step with, once the state is safe. */
  failure?: string;
}

/** Runs a command on the watches. Its messages go to the log as they come. */
function stilltrue<T>(command: string, flags: Record<string, string | true | undefined>, inputs: Inputs): Outcome<T> {
  const given = Object.entries({ ...flags, json: true, cache: process.env.STILLTRUE_CACHE })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
  const args = [CLI, command, ...given, ...inputs.watches.map((file) => `--watch=${file}`)];
  const { status, stdout } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  const results = stdout
    .split('\n')
    .slice(0, -1)
    .map((line): T => JSON.parse(line));
  const ended = results.length > 0 && [EXIT.done, EXIT.matched, EXIT.unreadable].some((each) => each === status);
  return { status, results, failure: ended ? undefined : `"stilltrue ${command}" failed; the log says why` };
}

function tell({ results, status }: Outcome<CheckResult>): void {
  for (const result of results) {
    print(`${renderPublishedCheck(result)}\n`);
    // A step shows only ten warnings, so each source gets one.
    for (const [source, { message }] of new Map(result.problems.map((problem) => [problem.source, problem]))) {
      annotate('warning', `${result.watch}: ${source}: ${message}`);
    }
  }
  if (status === EXIT.unreadable && results.every(({ problems }) => problems.length === 0)) {
    annotate('warning', 'a watch could not be checked; the log says why');
  }
  const postings = results.flatMap((result) => result.postings).filter(({ report, done }) => report !== null && done);
  setOutputs({
    changed: String(results.some(({ changes }) => changes.length > 0)),
    report: results.flatMap(({ report }) => report ?? []).join('\n'),
    issue: postings.flatMap(({ url }) => url ?? []).join('\n'),
  });
  addSummary(renderSummary(results));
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

async function runAction(inputs: Inputs): Promise<void> {
  const checked = stilltrue<CheckResult>('check', { publish: inputs.publish, 'fail-on': inputs.failOn }, inputs);
  tell(checked);
  const names = checked.results.map(({ watch }) => watch);
  const guides =
    inputs.guides && names.length > 0 ? stilltrue<GuideResult>('guide', { write: true }, inputs) : undefined;
  for (const result of guides?.results ?? []) print(renderGuide(result));
  if (inputs.commit) await commit(names, guides?.results.flatMap(({ written }) => written) ?? []);
  else if (!process.env.GITHUB_EVENT_NAME?.startsWith('pull_request') && checked.results.some(({ report }) => report)) {
    annotate('warning', 'commit is false: unless a later step keeps snapshots/, the next run makes this report again');
  }
  const matched = checked.status === EXIT.matched ? `fail-on matched (${inputs.failOn})` : undefined;
  const failure = checked.failure ?? guides?.failure ?? matched;
  if (failure) throw new UsageError(failure);
}

try {
  await runAction(readInputs(process.env));
} catch (error) {
  if (!(error instanceof UsageError)) throw error;
  annotate('error', messageOf(error));
  process.exitCode = 1;
}
