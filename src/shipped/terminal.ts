import { clip } from '../base/words.js';
import { columns } from '../report/columns.js';
import { printable } from '../report/printable.js';
import { deliveryWords } from '../report/status-words.js';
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
  const reasons = new Set(items.map(({ delivery }) => delivery.reason));
  const unread = problems.filter(({ message }) => !reasons.has(message));
  return [
    printable(watch),
    header,
    ...items.flatMap(({ delivery: { reason } }, index) => [
      rows[index],
      ...(reason ? [`    ${printable(reason)}`] : []),
    ]),
    ...(unread.length > 0 ? ['', 'Could not be read:'] : []),
    ...unread.map(({ source, message }) => `  ${source}: ${printable(message)}`),
  ].join('\n');
}
