import type { Problem } from '../base/errors.js';
import { EXIT, exitWith, print, printJson, reportError } from './output.js';

/** How a command answers for one watch. */
interface Answering<Input, Result> {
  run(watch: Input): Promise<Result>;
  render?(result: Result): string | Promise<string>;
  /** Whether the job could not look at everything. By default that is so when the result has problems. */
  isIncomplete?(result: Result, watch: Input): boolean;
  /** Whether the result has what `--fail-on` asks about. */
  matches?(result: Result): boolean | undefined;
}

/** Prints the answer for each watch in turn, and sets the exit status. One that fails does not stop the others. */
export async function answerEach<Input, Result extends { problems: Problem[] }>(
  watches: Input[],
  asJson: boolean | undefined,
  { run, render, isIncomplete = ({ problems }) => problems.length > 0, matches }: Answering<Input, Result>,
): Promise<void> {
  for (const [index, watch] of watches.entries()) {
    try {
      const result = await run(watch);
      if (asJson) printJson(result);
      else if (render) print(`${index > 0 ? '\n' : ''}${await render(result)}`);
      if (isIncomplete(result, watch)) exitWith(EXIT.unreadable);
      if (matches?.(result)) exitWith(EXIT.matched);
    } catch (error) {
      reportError(error);
    }
  }
}
