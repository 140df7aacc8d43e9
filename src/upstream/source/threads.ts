import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Tinypool } from 'tinypool';
import { type Problem, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Task } from './task.js';

/** Each thread keeps trees of its own, so more of them would cost more memory than they save time. */
const MOST_THREADS = 2;

export interface TaskRequest {
  name: string;
  input: unknown;
}

/** An error loses its class between threads, so an `Unreadable` comes back as what it says. */
export type TaskReply = { json: string } | { problem: Problem };

/** A thread that starts with its first task, ends when it has been idle for a while, and keeps no process alive. */
export class Thread {
  /** The size of the tasks that it has not finished. */
  chars = 0;

  readonly #worker = createRequire(import.meta.url).resolve('#worker');
  readonly #pool = new Tinypool({
    minThreads: 0,
    maxThreads: 1,
    idleTimeout: 2000,
    // The next tasks are there already, so the thread goes on while this one is busy.
    concurrentTasksPerWorker: 16,
    // A thread that waits on an atomic runs no finalizers, and so frees no tree.
    useAtomics: false,
    // The flags of a program that uses the library, such as `--input-type`, are not meant for the worker.
    execArgv: [],
    // The stack is as deep as the main thread's, so code that nests too deeply reads the same on both.
    resourceLimits: { stackSizeMb: 1 },
  });

  async run<Input, Output>({ name }: Task<Input, Output>, input: Input, chars: number): Promise<Output> {
    this.chars += chars;
    try {
      const reply: TaskReply = await this.#pool.run({ name, input } satisfies TaskRequest, { filename: this.#worker });
      if ('json' in reply) return JSON.parse(reply.json) as Output;
      const { source, message, ...details } = reply.problem;
      throw new Unreadable(source, message, details);
    } finally {
      this.chars -= chars;
    }
  }
}

/** The cores belong to the process, so all of its runs share these. One core is left to the main thread and git. */
const threads = once((): Thread[] =>
  Array.from({ length: Math.min(availableParallelism() - 1 || 1, MOST_THREADS) }, () => new Thread()),
);

export function leastBusyThread(): Thread {
  return threads().reduce((least, thread) => (thread.chars < least.chars ? thread : least));
}
