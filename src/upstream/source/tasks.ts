import { once } from '../../base/once.js';
import { Parser } from '../../code/parser.js';
import type { Task } from './task.js';
import type { Thread } from './threads.js';

/** So much source is parsed in the time that a thread takes to start. */
const CHARS_IN_PLACE = 200_000;

/** Does the tasks of one run: in place while they are few and small, and after that on other threads. */
export class Tasks {
  readonly #parser = new Parser();
  readonly #threads = new Map<string, Thread>();
  readonly #pool = once(() => import('./threads.js'));
  #chars = 0;

  /** `chars` is the size of the input. Tasks with the same `subject` share a thread, which may still have its tree. */
  async run<Input, Output>(task: Task<Input, Output>, input: Input, chars: number, subject = ''): Promise<Output> {
    this.#chars += chars;
    if (this.#chars <= CHARS_IN_PLACE) return task.run(input, this.#parser);
    const { leastBusyThread } = await this.#pool();
    const thread = this.#threads.get(subject) ?? leastBusyThread();
    if (subject) this.#threads.set(subject, thread);
    return thread.run(task, input, chars);
  }
}
