import { retirementOf } from '../../code/deprecation.js';
import type { NoteLine } from '../../upstream/notes/notes.js';
import type { Testimony } from '../fate.js';
import { isOrdinaryWord, type Names } from '../spellings.js';
import { isNamed } from './described.js';

const MEANING = {
  deprecated: 'deprecated',
  obsolete: 'deprecated',
  ignored: 'ignored',
  removed: 'refused',
  renamed: 'leftover',
} as const;

const ARROW = /^\W? *(?:→|[-=]>) *[`'"](-*\w[\w.-]*)[`'"]/;

/** Where an entry is wrapped, the line that it goes on in. */
function restOf({ file, line, text }: NoteLine, next?: NoteLine): string {
  const follows = next && next.file === file && next.line === line + 1 && !/[.|]$/.test(text);
  return follows && /^[\w`]/.test(next.text) && !next.level ? ` ${next.text}` : '';
}

/** The lines of the release notes that have each name, with what they say has become of it. */
export function fromNotes(names: Names, notes: NoteLine[]): Testimony[][] {
  const text = notes.map((note) => note.text.replaceAll('\\', '')).join('\n');
  for (const [sought, mention] of names.mentionsIn('', text)) {
    const { line, start, end, row, spelling } = mention;
    const note = notes[row];
    if (!note || !isNamed(mention) || (spelling.dropped > 0 && isOrdinaryWord(spelling.text))) continue;
    const { says, replacedBy = ARROW.exec(line.slice(end))?.[1] } =
      retirementOf(line + restOf(note, notes[row + 1]), start, end) ?? {};
    const place = { path: note.file ?? note.release, line: note.line, url: note.url, quote: line.trim() };
    sought.said.push({ witness: 'notes', says: says ? MEANING[says] : 'offered', replacedBy, ...place });
  }
  return names.said();
}

/** A line of the notes that says that a name has another default. */
export interface NewDefault {
  name: string;
  before: string | null;
  after: string | null;
  note: NoteLine;
}

const NAME = String.raw`(?:the )?[\`'"]?(?<name>(?<=[\`'"])-{0,2}[\w.-]+(?=[\`'"])|--[\w-]+|\w+(?:[._-]\w+)+)[\`'"]?(?: (?:config(?:uration)?|option|setting|flag|parameter|variable))*`;
const CHANGED = '(?:chang|increas|decreas|lower|rais|reduc|bump|switch|updat)(?:e|ed|es|s)?';
const DEFAULT = 'default(?: value| setting)?';
const SAYS_NEW_DEFAULT = [
  `\\b${CHANGED} (?:the )?${DEFAULT} (?:of |for )?${NAME}(?= (?:from|to)\\b|\\W*$| \\()`,
  `\\b${CHANGED} ${NAME}(?:'s)? ${DEFAULT}(?= (?:from|to)\\b|\\W*$| \\()`,
  `\\b${DEFAULT} (?:of|for) ${NAME} (?:is now|(?:is |was |has |has been )?${CHANGED})\\b`,
  `${NAME}(?:'s)? (?:now defaults to|defaults now to|${DEFAULT} (?:is now|(?:is |was |has |has been )?${CHANGED})\\b|is now \\W?(?<state>enabled|disabled|on|off|true|false)\\W? by default)`,
].map((pattern) => new RegExp(pattern, 'i'));
const VALUE = String.raw`(?:\`([^\`]*)\`|"([^"]*)"|(\d[\w.]*\b|true|false|yes|no|on|off)\b)`;

export function defaultsInNotes(notes: NoteLine[]): NewDefault[] {
  return notes.flatMap((note) => {
    const text = /default/i.test(note.text) ? note.text.replaceAll('\\', '') : '';
    const said = SAYS_NEW_DEFAULT.map((pattern) => pattern.exec(text)).find((match) => match !== null);
    if (!said?.groups?.name) return [];
    const rest = text.slice(said.index + said[0].length);
    const valueAfter = (lead: string): string | null =>
      new RegExp(`${lead}${VALUE}`, 'i')
        .exec(rest)
        ?.slice(1)
        .find((each) => each !== undefined) ?? null;
    const { name, state } = said.groups;
    return { name, before: valueAfter('\\bfrom '), after: state ?? valueAfter('(?:^ |\\bto )'), note };
  });
}
