import pLimit from 'p-limit';
import { destinationsOf } from '../publish/destinations.js';
import type { Watch } from '../watch/watch.js';
import { type CheckOptions, check } from './check.js';
import type { CheckResult } from './result.js';

/** While one check waits for git or for a thread, another can use the core. */
const WATCHES_AT_ONCE = 3;

/** Starts to check the watches, a few at a time. The function that it gives waits for the result of one. */
export function checksOf(watches: Watch[], options: CheckOptions): (watch: Watch) => Promise<CheckResult> {
  // Posts must come in the order of the watches, and one experiment must not slow another.
  const limit = pLimit(options.run || destinationsOf(options).length > 0 ? 1 : WATCHES_AT_ONCE);
  const results = new Map<Watch, Promise<CheckResult>>();
  const lastOfRepository = new Map<string, Promise<unknown>>();
  for (const watch of watches) {
    // Watches of one repository take turns, so that each finds in the cache what the one before has read.
    const repository = watch.git ?? watch.repo;
    const before = lastOfRepository.get(repository);
    const result = limit(async () => {
      await before;
      return check(watch, options);
    });
    results.set(watch, result);
    lastOfRepository.set(repository, Promise.allSettled([result]));
  }
  return (watch) => results.get(watch) as Promise<CheckResult>;
}
