import { basename, extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createTask, type ScheduledTask, validateDetailed } from 'node-cron';
import pLimit from 'p-limit';
import { messageOf, UsageError } from '../base/errors.js';
import { destinationsOf } from '../publish/destinations.js';
import type { Watch } from '../watch/watch.js';
import { routesOf } from './routes.js';
import { createRouter, listen } from './server.js';
import { type DaemonContext, Watcher, type WatcherOptions } from './watcher.js';

const CHECKS_AT_ONCE = 4;
const TIMING = {
  quietMs: 2000,
  longestMs: 30_000,
  /** How long after its time a scheduled check may end. */
  overdueMs: 15 * 60_000,
  /** How long stopping waits for running checks: less than the 10 s after which `docker stop` kills. */
  stopMs: 8000,
};

export interface ServeOptions extends WatcherOptions {
  cron: string;
  host: string;
  port: number;
  /** What webhooks are signed with. */
  secret?: string;
  /** Asked before each round, so that watches can come and go. By default they stay as they are. */
  listFiles?: () => Promise<string[]>;
  timing?: Partial<typeof TIMING>;
}

export interface Daemon {
  url: string;
  /** Stops listening, and tells whether the running checks ended in time. */
  stop(): Promise<boolean>;
}

/** Checks the watches at once, then on a schedule and on webhooks, and serves their page. */
export async function serve(watches: Watch[], options: ServeOptions): Promise<Daemon> {
  // A mistake in where to publish should stop the start, and not fail every run.
  destinationsOf(options);
  const timing = { ...TIMING, ...options.timing };
  const schedule = createSchedule(options.cron, tick);
  const limit = pLimit(CHECKS_AT_ONCE);
  let stopping = false;
  const context: DaemonContext = {
    options,
    timing,
    inTurn: (work) => limit(() => (stopping ? undefined : work())),
    nextTick: () => schedule.getNextRuns(1)[0] ?? new Date(),
  };
  let watchers = watches.map((watch) => {
    const watcher = new Watcher(watch.name, watch.file, context);
    watcher.learn(watch);
    return watcher;
  });

  async function tick(): Promise<void> {
    const files = await options.listFiles?.().catch((error: unknown) => options.onError?.('watches', messageOf(error)));
    if (files) watchers = followFiles(watchers, files, context);
    for (const { debouncer } of watchers) debouncer.now();
  }

  const routes = routesOf(() => watchers, options.state, options.secret);
  const server = createRouter(routes, (error) => options.onError?.('server', messageOf(error)));
  const url = await listen(server, options.host, options.port).catch(async (error: unknown) => {
    await schedule.destroy();
    throw error;
  });
  await schedule.start();
  await tick();

  return {
    url,
    async stop() {
      stopping = true;
      server.close();
      await schedule.destroy();
      const ended = Promise.all(watchers.map(({ debouncer }) => debouncer.stop())).then(() => true);
      const inTime = await Promise.race([ended, sleep(timing.stopMs, false, { ref: false })]);
      server.closeAllConnections();
      return inTime;
    },
  };
}

/** Keeps the watchers whose files are still there, and adds one for each new file. */
function followFiles(watchers: Watcher[], files: string[], context: DaemonContext): Watcher[] {
  const listed = new Set(files);
  const byName = new Map<string, Watcher>();
  for (const watcher of watchers) {
    if (listed.has(watcher.file)) byName.set(watcher.name.toLowerCase(), watcher);
    else void watcher.debouncer.stop();
  }
  for (const file of files) {
    const name = basename(file, extname(file));
    const namesake = byName.get(name.toLowerCase());
    if (!namesake) byName.set(name.toLowerCase(), new Watcher(name, file, context));
    else if (namesake.file !== file) {
      context.options.onError?.(
        name,
        `${file} is left out, as it would share snapshots/${name} with ${namesake.file}; rename it`,
      );
    }
  }
  return [...byName.values()];
}

/** A schedule that has not been started. */
function createSchedule(cron: string, tick: () => Promise<void>): ScheduledTask {
  const [mistake] = validateDetailed(cron).errors;
  if (mistake) {
    throw new UsageError(
      `--cron "${cron}" is not a cron expression (${mistake.message}); give five fields in quotes, such as "17 * * * *" for every hour`,
    );
  }
  // By default a tick that is late, as after the machine slept, would be skipped.
  return createTask(cron, tick, { missedExecutionTolerance: Number.POSITIVE_INFINITY, suppressMissedWarning: true });
}
