import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { UsageError } from '../base/errors.js';
import { withoutCredentials } from '../base/secrets.js';
import { findWatches, loadWatch } from '../watch/load.js';
import { isCloneUrl, parseRepo } from '../watch/names.js';
import { existingYaml, writeNewFile } from './new-file.js';
import { UNKNOWN_ACTION, workflowText } from './workflow-text.js';

const FILE = '.github/workflows/stilltrue.yml';

export interface WorkflowOptions {
  /** Where stilltrue is on GitHub, as OWNER/REPO or OWNER/REPO@REF. Without it, a step names the line to fill in. */
  action?: string;
  /** The watch files; by default `watches/*.yml`. */
  watches?: string[];
}

/** What `initWorkflow` gives, and `init --workflow --json` prints as `workflow`. */
export interface WorkflowResult {
  file: string;
  /** False if the file existed, and was left as it is. */
  written: boolean;
  /** What is left to do, in order. */
  steps: string[];
}

/** Writes the workflow at the top of the repository that holds the working folder. It never overwrites a file. */
export async function initWorkflow(options: WorkflowOptions = {}): Promise<WorkflowResult> {
  const action = actionOf(options.action);
  const watches = options.watches ?? (await findWatches());
  if (watches.length === 0) {
    throw new UsageError('there is no watch for the workflow to run; name a repository with --repo OWNER/NAME');
  }
  const top = topOf(resolve('.')) ?? resolve('.');
  const file = relative('.', join(top, FILE));
  const taken = existingYaml(file);
  if (taken) return { file: taken, written: false, steps: [] };

  const paths = watches.map((watch) => relative(top, watch).replaceAll(sep, '/'));
  const text = workflowText(action, paths.every((path) => /^watches\/[^/]+\.ya?ml$/.test(path)) ? [] : paths);
  const localSteps = await Promise.all(watches.map(stepsForLocalClone));
  await writeNewFile(file, text);
  const line = text.split('\n').findIndex((each) => each.endsWith(UNKNOWN_ACTION)) + 1;
  const flags = options.watches?.map((watch) => ` --watch ${watch}`).join('') ?? '';
  const steps = [
    ...(line ? [`In ${file}:${line}, replace OWNER/stilltrue by the repository on GitHub that holds stilltrue.`] : []),
    ...localSteps.flat(),
    `Preview the first issue: stilltrue check${flags} --dry-run --publish OWNER/REPO`,
    `Commit ${watches.join(', ')} and ${file}, and push to the default branch on GitHub.`,
    'Start "stilltrue" once from the Actions tab. It commits the baseline and opens the status issue.',
    "Watch the repository's issues, so that GitHub tells you of each new one.",
  ];
  return { file, written: true, steps };
}

/** The Action's address as `uses` takes it. */
export function actionOf(typed = UNKNOWN_ACTION): string {
  const [, place = '', ref = 'main'] = /^(.*?)(?:@([\w./+-]+))?$/.exec(typed.trim()) ?? [];
  const repo = parseRepo(place);
  if (!repo) throw new UsageError(`--action takes OWNER/REPO or OWNER/REPO@REF, not "${withoutCredentials(typed)}"`);
  return `${repo}@${ref}`;
}

function topOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : topOf(dirname(folder));
}

async function stepsForLocalClone(file: string): Promise<string[]> {
  const { git } = await loadWatch(file);
  const isLocal = git && (!isCloneUrl(git) || git.startsWith('file:'));
  return isLocal ? [`In ${file}, give "git" a clone URL or remove it, since a runner cannot see this machine.`] : [];
}
