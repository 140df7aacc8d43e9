import { clip } from '../base/words.js';
import { deliveryWords } from '../report/status-words.js';
import { columns, printable, problemLines } from '../report/terminal.js';
import type { Delivery } from '../upstream/delivery/tracked.js';
import type { ShippedResult } from './shipped.js';

export function renderShipped({ watch, items, problems }: ShippedResult): string {
  const versions = Object.keys(items[0]?.delivery.at ?? {});
  const [header = '', ...rows] = columns([
    ['item', 'delivery', ...versions, 'commit', ''],
    ...items.map(({ number, title = '', fixedBy, delivery }) => [
      `#${number}${fixedBy ? ` (by #${fixedBy})` : ''}`,
      deliveryWords(delivery),
      ...versions.map((name) => (delivery.at[name] === null ? '?' : delivery.at[name] ? 'yes' : 'no')),
      delivery.commit?.slice(0, 10) ?? '',
      clip(title, 60),
    ]),
  ]);
  const reasons = items.flatMap(({ delivery }) => delivery.reason ?? []);
  const unread = problems.filter(({ message }) => !reasons.some((reason) => reason.startsWith(message)));
  return [
    printable(watch),
    header,
    ...items.flatMap(({ delivery }, index) => [
      rows[index],
      ...detailsOf(delivery).map((line) => `    ${printable(line)}`),
    ]),
    ...(unread.length > 0 ? ['', ...problemLines(unread)] : []),
  ].join('\n');
}

function detailsOf({ reason, firsts = [], proof }: Delivery): string[] {
  const lines = firsts.length > 1 ? `first on each line: ${firsts.join(', ')}` : [];
  return [reason ?? [], lines, proof ? `proof: ${proof}` : []].flat();
}
