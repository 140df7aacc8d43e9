import { printable } from '../report/printable.js';
import type { Posting } from './destination.js';
import type { Publication } from './publish.js';

const WORDS: Record<Posting['action'], { planned: string; done: string }> = {
  create: { planned: 'open', done: 'opened' },
  edit: { planned: 'update', done: 'updated' },
  send: { planned: 'send', done: 'sent' },
  found: { planned: 'already has', done: 'already has' },
};

/** What was published, or in a dry run would be. Empty when there was nothing to do. */
export function renderPublication({ postings, problems }: Publication, dryRun: boolean): string {
  const lines = postings.map(({ destination, action, title, url, done }) => {
    const { planned, done: past } = WORDS[action];
    const verb = done || action === 'found' ? past : `${dryRun ? 'would' : 'has yet to'} ${planned}`;
    return `${destination}: ${verb} "${title}"${url ? ` ${url}` : ''}`;
  });
  lines.push(...problems.map(({ message }) => message));
  return lines.length > 0 ? ['Publishing:', ...lines.map((line) => `  ${printable(line)}`)].join('\n') : '';
}
