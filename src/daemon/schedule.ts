import { createTask, type ScheduledTask, validateDetailed } from 'node-cron';
import { UsageError } from '../base/errors.js';

/** A schedule that has not been started. */
export function createSchedule(cron: string, tick: () => Promise<void>): ScheduledTask {
  const [mistake] = validateDetailed(cron).errors;
  if (mistake) {
    throw new UsageError(
      `--cron "${cron}" is not a cron expression (${mistake.message}); give five fields in quotes, such as "17 * * * *" for every hour`,
    );
  }
  // By default a tick that is late, as after the machine slept, would be skipped.
  return createTask(cron, tick, { missedExecutionTolerance: Number.POSITIVE_INFINITY, suppressMissedWarning: true });
}
