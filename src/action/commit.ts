import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { UsageError } from '../base/errors.js';
import { Checkout } from './checkout.js';

/** Each lost race is one that another job has won, so this is enough for a wide matrix. */
const MOST_RACES = 40;
const MOST_REFUSALS = 3;

/**
 * Commits the paths and pushes them, on top of whatever the branch has gained meanwhile. The paths of a group belong
 * together, and are never merged line by line: where the branch has changed any of them, its side of all stands.
 * Gives the paths that gave way like that.
 */
export async function commitAndPush(
  folder: string,
  groups: string[][],
  message: string,
  pause: (ms: number) => Promise<unknown> = sleep,
): Promise<string[]> {
  const checkout = new Checkout(folder);
  let paths = groups.flat().filter((path) => existsSync(join(folder, path)));
  const gaveWay: string[] = [];
  let refusals = 0;
  for (let race = 1; race <= MOST_RACES; race++) {
    if (!checkout.stage(paths)) return gaveWay;
    const branch = checkout.branch();
    checkout.git('commit', '--quiet', '--no-verify', '--message', message, '--', ...paths);
    const push = checkout.attempt('push', '--quiet', '--no-verify', 'origin', `HEAD:${branch}`);
    if (push.ok) return gaveWay;

    // Jobs that lost together must not try again together.
    await pause(Math.random() * 400 * Math.min(race, 10));
    checkout.git('fetch', '--quiet', '--no-tags', 'origin', branch);
    // The push arrived, and only its reply was lost.
    if (checkout.isAncestor('HEAD', 'FETCH_HEAD')) return gaveWay;
    if (checkout.isAncestor('FETCH_HEAD', 'HEAD') && ++refusals === MOST_REFUSALS) {
      throw new UsageError(
        `the push was refused (${push.error}); the job needs "contents: write", and a branch that it may push to`,
      );
    }
    checkout.git('reset', '--quiet', '--soft', 'HEAD^');
    const overtaken = groups
      .filter((group) => checkout.differs('HEAD...FETCH_HEAD', group))
      .flat()
      .filter((path) => paths.includes(path));
    if (overtaken.length > 0) checkout.git('restore', '--source=HEAD', '--staged', '--worktree', '--', ...overtaken);
    gaveWay.push(...overtaken);
    paths = paths.filter((path) => !overtaken.includes(path));
    checkout.git('rebase', '--quiet', '--autostash', 'FETCH_HEAD');
  }
  throw new UsageError(`the push lost ${MOST_RACES} races in a row; lower max-parallel, or run the workflow again`);
}
