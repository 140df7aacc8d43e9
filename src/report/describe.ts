import { clip } from '../base/words.js';
import type { Change, ChangeKind, Status } from '../snapshot/snapshot.js';
import { printable } from './terminal.js';

/** How the parts of a sentence that come from upstream are written. */
export interface Quoting {
  name(text: string): string;
  literal(text: string): string;
  item(reference: string): string;
}

export const PLAIN: Quoting = { name: printable, literal: (text) => printable(clip(text, 160)), item: printable };

const DELIVERIES: Record<string, string> = {
  'branch-only': 'is on the branch, in no release yet',
  reverted: 'was reverted',
  unmerged: 'is not merged',
  'no-fix': 'has no fix',
};

/** A change in one sentence, such as "#12 is released in v1.1.0". */
export function describeChange(change: Change, { name, literal, item }: Quoting = PLAIN, withBefore = true): string {
  const { subject, from, detail } = change;
  const [before, after, version] = [change.before ?? '', change.after ?? '', name(change.version ?? '')];
  const atOld = from ? ` at ${name(from)}` : '';
  const earlier = (words: string): string => (withBefore ? `; before: ${words}${atOld}` : '');
  const aside = detail ? ` (${name(detail.replaceAll('_', ' '))})` : '';
  switch (change.kind) {
    case 'verdict':
      return `${name(subject)} ${/^(holds|fails)$/.test(after) ? `now ${after}` : `is now ${after}`} at ${version}${earlier(before)}${aside}`;
    case 'value':
      return `${name(subject)} reads ${literal(after)} at ${version}${earlier(literal(before))}`;
    case 'evidence-lost':
      return `${name(subject)} lost evidence at ${version}: ${literal(detail ?? '')}`;
    case 'state':
      return `${item(subject)} is ${after === 'open' ? 'open again' : after}${aside}`;
    case 'labels':
      return `${item(subject)} ${labelsChange(before, after, literal)}`;
    case 'delivery':
      return `${item(subject)} ${after === 'released' ? `is released in ${version}` : DELIVERIES[after]}`;
    case 'release':
      return `${name(subject)} is a new release`;
    case 'tag-moved':
      return `The tag ${name(subject)} moved from ${literal(before.slice(0, 8))} to ${literal(after.slice(0, 8))}`;
    case 'wording':
      return `${literal(subject)} was reworded at ${version}`;
    case 'unreadable':
      return `${name(subject)} has been unreadable for a day`;
    case 'finding':
      return `${change.after ? 'New finding' : 'A finding is gone'} at ${version}: ${literal(detail ?? subject)}`;
  }
}

function labelsChange(before: string, after: string, literal: Quoting['literal']): string {
  const only = (these: string, others: string): string =>
    these
      .split(', ')
      .filter((label) => label && !others.split(', ').includes(label))
      .map(literal)
      .join(', ');
  const [gained, lost] = [only(after, before), only(before, after)];
  return [gained && `is labelled ${gained}`, lost && `is no longer labelled ${lost}`].filter(Boolean).join(' and ');
}

const URGENCY: ChangeKind[] = [
  'tag-moved',
  'delivery',
  'verdict',
  'value',
  'release',
  'finding',
  'evidence-lost',
  'state',
  'unreadable',
  'labels',
  'wording',
];

/** Orders changes by kind, and within a kind puts the pinned release before the latest and the branch. */
export function mostUrgentFirst(changes: Change[], status: Pick<Status, 'versions'>): Change[] {
  const place = ({ version }: Change): number => status.versions.findIndex(({ name }) => name === version);
  const rank = ({ kind, after }: Change): number => URGENCY.indexOf(kind) - (after === 'released' ? 0.5 : 0);
  return [...changes].sort((a, b) => rank(a) - rank(b) || place(a) - place(b));
}
