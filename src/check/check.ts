import { renderOverview } from '../report/overview.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import { Store } from '../snapshot/store.js';
import type { AccessOptions } from '../upstream/access.js';
import { openUpstream } from '../upstream/upstream.js';
import type { Watch } from '../watch/watch.js';
import { type Plan, planCheck } from './plan.js';
import { type CheckResult, resultOf } from './result.js';

export interface CheckOptions extends AccessOptions {
  /** The folder that holds `snapshots/` and `reports/`; by default the working folder. */
  state?: string;
  /** Read and compare, but write nothing. */
  dryRun?: boolean;
  /** OWNER/REPO of the repository that gets the status issue, and an issue for each report. */
  publish?: string;
}

/** Checks a watch's claims and tracked items, compares them with its snapshot, and stores what is new. */
export async function check(watch: Watch, options: CheckOptions = {}): Promise<CheckResult> {
  const store = new Store(options.state ?? '.', watch.name);
  const makePlan = (stored: Snapshot | undefined): Promise<Plan> =>
    planCheck(watch, openUpstream(watch, options), stored, []);
  if (options.dryRun) return resultOf(await makePlan(await store.load()), store, true);
  return store.locked(async (stored) => {
    const plan = await makePlan(stored);
    if (plan.snapshot !== stored) await store.save(plan.snapshot, await reportOf(plan));
    await store.saveOverview(renderOverview(plan.snapshot));
    return resultOf(plan, store, false);
  });
}

async function reportOf(plan: Plan): Promise<{ file: string; text: string } | undefined> {
  if (!plan.report) return undefined;
  const { renderReport } = await import('../report/report.js');
  return { file: plan.report.file, text: renderReport(plan.report, plan) };
}
