import { count } from '../base/words.js';
import { blocks, bullets, code, link, table, text } from '../report/markdown.js';
import { folded } from '../upgrade/markdown.js';
import type { PinList, ReviewResult } from './result.js';
import { type Entry, entriesOf, headline, placeOf, TITLES, versionsOf } from './words.js';

const MOST_REMARKS = 12;
const MOST_UNFOLDED = 5;

/** A review as a comment. One routine move is one line. */
export function reviewMarkdown(result: ReviewResult): string {
  const sections = entriesOf(result);
  const [[status, [only, ...others] = []] = [], more] = sections;
  if (status === 'fine' && only?.remarks.length === 0 && others.length === 0 && !more && result.problems.length === 0) {
    return blocks(`${title(only)}: no change affects your config${only.aside ? ` (${text(only.aside)})` : ''}.`);
  }
  return blocks(
    `**${text(headline(result))}**`,
    ...sections.map(([each, entries]) => {
      const list = bullets(entries.map(item));
      const isFolded = each === 'fine' && entries.length > MOST_UNFOLDED && !entries.some(({ remarks }) => remarks[0]);
      return blocks(`### ${TITLES[each]}`, isFolded ? folded(count(entries.length, 'pin'), list) : list);
    }),
    result.problems.length > 0 &&
      blocks('### Could not be read', bullets(result.problems.map(({ message }) => text(message)))),
  );
}

function title(entry: Entry): string {
  return `${code(entry.name)} ${text(versionsOf(entry))}`;
}

function item(entry: Entry): string {
  const { aside, remarks } = entry;
  const lines = remarks.slice(0, MOST_REMARKS).map(({ url, id, ...remark }) => {
    const place = remark.file && `${code(placeOf(remark))}:`;
    return [place, text(remark.text), url && `(${link('source', url)})`, id && code(id)].filter(Boolean).join(' ');
  });
  if (remarks.length > MOST_REMARKS) lines.push(`And ${remarks.length - MOST_REMARKS} more.`);
  return [`${title(entry)} in ${code(entry.places)}${aside ? `: ${text(aside)}` : ''}`, ...lines].join('\n  - ');
}

export function pinsMarkdown({ pins, problems }: PinList): string {
  const rows = pins.map((pin) => [code(pin.name), code(pin.version), pin.kind, code(placeOf(pin))]);
  const unread = bullets(problems.map(({ message }) => text(message)));
  return blocks(table(['Name', 'Version', 'Kind', 'Place'], rows), unread);
}
