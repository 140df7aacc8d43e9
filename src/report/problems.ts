import type { Problem } from '../base/errors.js';
import { printable } from './printable.js';

/** The lines that tell a terminal what could not be read. There are none if everything could be. */
export function problemLines(problems: Problem[], most = problems.length): string[] {
  if (problems.length === 0) return [];
  return [
    'Could not be read:',
    ...problems.slice(0, most).map(({ source, message }) => `  ${source}: ${printable(message)}`),
    ...(problems.length > most ? [`  and ${problems.length - most} more; --json lists them all`] : []),
  ];
}
