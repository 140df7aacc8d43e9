import { Unreadable } from './base/errors.js';
import { once } from './base/once.js';
import { Parser } from './code/parser.js';
import type { Task } from './upstream/source/task.js';
import type { TaskReply, TaskRequest } from './upstream/source/threads.js';

// This is the program of each thread that parses source.

/** They are loaded in this order, up to the one that is asked for. */
const TASKS: (() => Promise<Task<unknown, unknown>>)[] = [
  async () => (await import('./upstream/source/files.js')).OUTLINE,
  async () => (await import('./fate/library/declared.js')).DECLARATIONS,
  async () => (await import('./upstream/source/queries/pattern.js')).PATTERN_MATCHES,
  async () => (await import('./settings/read-code.js')).CODE_SETTINGS,
];

const taskNamed = once(async (name: string): Promise<Task<unknown, unknown>> => {
  for (const load of TASKS) if ((await load()).name === name) return load();
  throw new Error(`the task ${name} is not listed in src/worker.ts`);
});

const parser = new Parser();

export default async function answer({ name, input }: TaskRequest): Promise<TaskReply> {
  try {
    const output = await (await taskNamed(name)).run(input, parser);
    // JSON is read faster than a structured clone, and at any depth.
    return { json: JSON.stringify(output) };
  } catch (error) {
    if (error instanceof Unreadable) return { problem: error.problem };
    throw error;
  }
}
