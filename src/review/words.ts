import { firstOfEach, groupBy } from '../base/lists.js';
import { clip, count, firstFew } from '../base/words.js';
import { type Finding, type PinReview, type ReviewResult, STATUSES } from './result.js';

// The review as plain text, for the terminal and Markdown to lay out.

const MOST_SHOWN = 3;
const QUOTE_CHARS = 120;

/** A line below a pin. */
type Remark = Partial<Finding> & Pick<Finding, 'text'>;

/** One move, which may be pinned in several places. */
export interface Entry extends PinReview {
  places: string;
  /** The reason, unless a remark gives it, and the parts of the config that were not read. */
  aside: string;
  remarks: Remark[];
}

export const TITLES = { 'affects-you': 'Affects you', unknown: 'Unknown', rollback: 'Rolled back', fine: 'Fine' };

export function placeOf({ file, line }: Partial<Finding>): string {
  return line ? `${file}:${line}` : `${file}`;
}

export function versionsOf({ from, to }: PinReview): string {
  return from === to ? from : `${from} → ${to}`;
}

/** The first line: whether to stop, and how the pins fared. */
export function headline({ pins, problems, latest }: ReviewResult): string {
  const caveat = problems.some(({ source }) => source !== 'publish') ? ' in the files that could be read' : '';
  if (pins.length === 0) return latest ? `No pin was found${caveat}.` : `No pin has moved${caveat}.`;
  const tally = byStatus(pins).map(([status, { length }]) => {
    const word = TITLES[status].toLowerCase();
    return status === 'affects-you' ? count(length, word, 'affect you') : count(length, `is ${word}`, `are ${word}`);
  });
  return `${count(pins.length, 'pin')} ${latest ? 'against the newest releases' : 'moved'}${caveat}: ${tally.join(', ')}.`;
}

/** The statuses that any of these have, the most urgent first. */
function byStatus<Item extends PinReview>(all: Item[]): [PinReview['status'], Item[]][] {
  const groups = groupBy(all, ({ status }) => status);
  return STATUSES.filter((status) => groups.has(status)).map((status) => [status, groups.get(status) ?? []]);
}

export function entriesOf({ pins }: ReviewResult): [PinReview['status'], Entry[]][] {
  const alike = groupBy(pins, ({ status, name, from, to, reason }) => [status, name, from, to, reason].join('\0'));
  return byStatus([...alike.values()].map(entryOf));
}

function entryOf(pins: PinReview[]): Entry {
  const first = pins[0] as PinReview;
  const all = pins.flatMap(remarksOn).sort((a, b) => +!a.file - +!b.file);
  const remarks = firstOfEach(all, ({ file, line, text }) => [file, line, text].join('\0'));
  const isTold = remarks.some(({ text }) => text === first.reason);
  const unread =
    first.status === 'rollback' ? [] : [...new Set(first.upgrade?.coverage.unread.map(({ what }) => what))];
  const aside = [!isTold && first.reason, unread[0] && `not read: ${firstFew(unread)}`].filter(Boolean).join('; ');
  return { ...first, remarks, aside, places: placeOf(first) + (pins[1] ? ` and ${pins.length - 1} more` : '') };
}

/** What to do, what is in doubt, and what upstream warns of. A routine move has none. */
function remarksOn({ status, findings, upgrade }: PinReview): Remark[] {
  if (status === 'rollback')
    return findings.map(({ file, line, text }) => ({ file, line, text: `this undoes ${text}` }));
  const { uncompared = [], settings = [], breaking = [] } = upgrade ?? {};
  const doubts = uncompared.flatMap(({ mayAffectYou, key, reason, places, id, url }) =>
    mayAffectYou ? { ...places[0], text: `${key}: ${reason}`, id, url } : [],
  );
  const deprecated = settings.flatMap(({ change, dismissed, key, replacedBy, places: [place], url }) => {
    const text = `${key} is deprecated${replacedBy ? `; use ${replacedBy}` : ''}`;
    return change === 'deprecated' && place && !dismissed ? { ...place, url, text } : [];
  });
  const warnings = breaking.map(({ version, text, url, names }) => ({
    text: `${version} warns${names[0] ? ` of your ${firstFew(names)}` : ''}: "${clip(text, QUOTE_CHARS)}"`,
    url,
  }));
  const cut = (all: Remark[], rest: (more: number) => Remark): Remark[] =>
    all.length > MOST_SHOWN ? [...all.slice(0, MOST_SHOWN), rest(all.length - MOST_SHOWN)] : all;
  return [
    ...findings,
    ...cut(doubts, (more) => ({ text: `${count(more, 'more setting')} could not be compared; --json lists them` })),
    ...deprecated,
    ...cut(warnings, (more) => ({
      text: `upstream has ${count(more, 'more warning')}`,
      url: warnings[MOST_SHOWN]?.url,
    })),
  ];
}
