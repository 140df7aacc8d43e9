import { count } from '../base/words.js';
import { columns, joinParagraphs, printable, problemLines, wrapped } from '../report/terminal.js';
import type { PinList, ReviewResult } from './result.js';
import { type Entry, entriesOf, headline, placeOf, TITLES, versionsOf } from './words.js';

export function renderPins({ pins, problems }: PinList): string {
  const rows = pins.map((pin) => [pin.name, pin.version, pin.kind, placeOf(pin)]);
  return joinParagraphs([
    [pins.length > 0 ? `${count(pins.length, 'pin')}:` : 'No pin was found.', ...columns(rows)],
    problemLines(problems),
  ]);
}

export function renderReview(result: ReviewResult): string {
  const sections = entriesOf(result).map(([status, entries]) => {
    const heads = columns(entries.map((entry) => [entry.name, versionsOf(entry), entry.places]));
    const lines = entries.flatMap((entry, index) => [heads[index] ?? '', ...details(entry)]);
    return [`${TITLES[status]}:`, ...lines.flatMap(wrapped)];
  });
  const unread = result.problems.filter(({ source }) => source !== 'publish');
  const unsent = result.problems.flatMap(({ source, message }) =>
    source === 'publish' ? `stilltrue ${message}.` : [],
  );
  const published = result.published?.url ? [`The review is at ${printable(result.published.url)}`] : unsent;
  return joinParagraphs([wrapped(headline(result)), ...sections, problemLines(unread).flatMap(wrapped), published]);
}

function details({ aside, remarks }: Entry): string[] {
  const lines = remarks.map(
    (each) => `${each.file ? `${placeOf(each)}: ` : ''}${each.text}${each.id ? ` [${each.id}]` : ''}`,
  );
  return [...lines, aside].filter(Boolean).map((line) => `    ${printable(line)}`);
}
