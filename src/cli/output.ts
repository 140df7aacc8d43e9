import { type Problem, Unreadable, UsageError } from '../base/errors.js';
import { printable } from '../report/terminal.js';

export const EXIT = { done: 0, matched: 1, usage: 2, unreadable: 3 } as const;
type ExitStatus = (typeof EXIT)[keyof typeof EXIT];

const WEAKEST_FIRST: unknown[] = [EXIT.done, EXIT.unreadable, EXIT.matched, EXIT.usage];
const QUIET_MS = 1000;

/** Sets the exit status, unless one that wins over it is set already. */
export function exitWith(status: ExitStatus): void {
  if (WEAKEST_FIRST.indexOf(status) > WEAKEST_FIRST.indexOf(process.exitCode)) process.exitCode = status;
}

/** Names each step of a job on standard error, once it has turned out to be a long one. */
export class Progress {
  #timer?: NodeJS.Timeout;

  readonly start = (step: string): void => {
    this.stop();
    this.#timer = setTimeout(() => warn(`… ${step}`), QUIET_MS).unref();
  };

  readonly stop = (): void => clearTimeout(this.#timer);
}

/** Keeps any command from ending as if all were well after it failed to read a repository. */
export class UntoldGaps {
  readonly #messages = new Set<string>();

  readonly note = ({ message, skipped }: Problem): void => {
    if (!skipped) this.#messages.add(message);
  };

  readonly tell = (): void => {
    if (process.exitCode) return;
    for (const message of this.#messages) reportError(new Unreadable('git', message));
  };
}

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(data: unknown): void {
  // A CI runner takes `##[` for a command anywhere in a line.
  print(JSON.stringify(data).replaceAll('##[', '#\\u0023['));
}

export function warn(text: string): void {
  process.stderr.write(`${text.split('\n').map(printable).join('\n')}\n`);
}

/** Prints an error, and sets the exit status. Even a bug must not exit with 1, which means that a gate matched. */
export function reportError(error: unknown): void {
  const expected = error instanceof UsageError || error instanceof Unreadable;
  warn(`stilltrue: ${expected ? error.message : error instanceof Error ? error.stack : error}`);
  exitWith(error instanceof UsageError ? EXIT.usage : EXIT.unreadable);
}
