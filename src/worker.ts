import { Unreadable, UsageError } from './base/errors.js';
import { Parser } from './code/parser.js';
import { DECLARATIONS } from './fate/library/declared.js';
import { CODE_SETTINGS } from './settings/read-code.js';
import { HTML_PAGE } from './upstream/docs/html-task.js';
import { OUTLINE } from './upstream/source/files.js';
import { PATTERN_MATCHES } from './upstream/source/queries/pattern.js';
import type { Task } from './upstream/source/task.js';
import type { TaskReply, TaskRequest } from './upstream/source/threads.js';

// This is the program of each thread that parses source or pages.

const TASKS: Task<unknown, unknown>[] = [HTML_PAGE, OUTLINE, DECLARATIONS, PATTERN_MATCHES, CODE_SETTINGS];

const parser = new Parser();

export default async function answer({ name, input }: TaskRequest): Promise<TaskReply> {
  const task = TASKS.find((each) => each.name === name);
  if (!task) throw new Error(`the task ${name} is not listed in src/worker.ts`);
  try {
    // JSON is read faster than a structured clone, and at any depth.
    return { json: JSON.stringify(await task.run(input, parser)) };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.problem };
    if (error instanceof UsageError) return { usage: error.message };
    throw error;
  }
}
