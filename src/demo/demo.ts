import { cp, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf, UsageError } from '../base/errors.js';
import { check } from '../check/check.js';
import type { CheckResult } from '../check/result.js';
import { Store } from '../snapshot/store.js';
import { loadWatch } from '../watch/load.js';
import { buildRepository } from './example-repository.js';
import { EXAMPLE_REPO, EXAMPLE_SITE, EXAMPLE_WATCH, STORY } from './story.js';

const NAME = 'example';

export interface DemoStep {
  date: string;
  tells: string;
  result: CheckResult;
}

/** Runs the real pipeline through the story, and leaves its snapshot and reports in `state`. */
export async function demo(state = '.'): Promise<DemoStep[]> {
  const store = new Store(state, NAME);
  const stored = await store.load();
  if (stored && stored.repo !== EXAMPLE_REPO) {
    throw new UsageError(
      `${store.snapshotPath} is of ${stored.repo}, and the demo would replace it; give another --state`,
    );
  }
  const scratch = await mkdtemp(join(tmpdir(), 'stilltrue-demo-'));
  try {
    const steps = await play(scratch);
    for (const folder of ['snapshots', 'reports']) {
      await cp(join(scratch, folder), join(state, folder), { recursive: true }).catch((error: unknown) => {
        throw new UsageError(`the demo's output cannot be written: ${messageOf(error)}`);
      });
    }
    return steps.map((step) => ({
      ...step,
      result: { ...step.result, report: step.result.report?.replace(scratch, state) ?? null },
    }));
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function play(folder: string): Promise<DemoStep[]> {
  await writeFile(join(folder, `${NAME}.yml`), EXAMPLE_WATCH);
  const watch = await loadWatch(join(folder, `${NAME}.yml`));
  const options = {
    state: folder,
    cache: join(folder, 'cache'),
    offline: true,
    env: { GITHUB_SERVER_URL: EXAMPLE_SITE },
  };
  const steps: DemoStep[] = [];
  for (const [index, { date, tells, tracker }] of STORY.entries()) {
    await buildRepository(join(folder, 'lantern.git'), STORY.slice(0, index + 1));
    await writeFile(join(folder, 'issues.json'), JSON.stringify(tracker));
    steps.push({ date, tells, result: await check(watch, { ...options, now: () => new Date(`${date}T12:00:00Z`) }) });
  }
  return steps;
}
