import { printable } from '../report/terminal.js';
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
  const lines = postings.flatMap(({ destination, action, title, url, done, body }) => {
    const { planned, done: past } = WORDS[action];
    const verb = done || action === 'found' ? past : `${dryRun ? 'would' : 'has yet to'} ${planned}`;
    return [`${destination}: ${verb} "${title}"${url ? ` ${url}` : ''}`, ...quoted(body)];
  });
  if (postings.some(({ assumed }) => assumed)) lines.push('The repository was not asked which issues it has already.');
  lines.push(...problems.map(({ message }) => message));
  return lines.length > 0 ? ['Publishing:', ...lines.map((line) => `  ${printable(line)}`)].join('\n') : '';
}

/** An issue's text as its readers get it, which is without the hidden first line. */
function quoted(body = ''): string[] {
  const shown = body.replace(/^.*/, '').trim();
  return shown ? shown.split('\n').map((line) => `> ${line}`.trimEnd()) : [];
}
