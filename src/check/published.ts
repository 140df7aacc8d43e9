import { renderPublication } from '../publish/terminal.js';
import type { CheckResult } from './result.js';
import { renderCheck } from './terminal.js';

/** A check in brief, and then what was published. A failure to publish is shown there, and not as something unread. */
export function renderPublishedCheck(result: CheckResult): string {
  const unread = result.problems.filter(({ source }) => source !== 'publish');
  const problems = result.problems.filter(({ source }) => source === 'publish');
  return [
    renderCheck({ ...result, problems: unread }),
    renderPublication({ postings: result.postings, problems }, result.dryRun),
  ]
    .filter(Boolean)
    .join('\n\n');
}
