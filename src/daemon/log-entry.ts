import type { CheckResult } from '../check/result.js';
import { renderChanges } from '../check/terminal.js';
import { renderPublication } from '../publish/terminal.js';
import { printable } from '../report/terminal.js';

/** One run, for the log: a single line when all is quiet. */
export function logEntry(result: CheckResult): string {
  const { watch, notices, problems, postings } = result;
  const notes = [...notices, ...problems.map(({ source, message }) => `problem: ${source}: ${message}`)];
  return [
    `${new Date().toISOString()} ${printable(watch)}: ${renderChanges(result).join('\n')}`,
    ...notes.map((note) => `  ${printable(note)}`),
    renderPublication({ postings, problems: [] }, false).replace(/^(?=.)/gm, '  '),
  ]
    .filter(Boolean)
    .join('\n');
}
