import { plainValue, shownValue } from '../base/value.js';
import { clip, nearest } from '../base/words.js';
import { VERDICTS } from '../claims/reading.js';
import { DELIVERY_STATUSES } from '../upstream/delivery/tracked.js';
import type { Role } from '../upstream/git/versions.js';
import type { Lines } from './lines.js';
import { didYouMean, type GuideLine, GuideMistake } from './mistake.js';

export const ROLES: Role[] = ['release', 'latest', 'branch'];
const STATES = ['open', 'closed', 'merged'];

export type Stated =
  | { about: 'value' | 'verdict'; id: string; role: Role; stated: string }
  | { about: 'state' | 'delivery'; number: number; stated: string };

/** One `name = stated` of a `rests-on` comment. */
export type Fact = Stated & {
  /** As written, such as `turn-failed@branch` or `#12`. */
  name: string;
  place: GuideLine;
  /** Where the stated part is written. */
  start: number;
  end: number;
};

const NAME = String.raw`[^\s;；=＝"']+`;
const END = String.raw`(?=\s*(?:[;；]|$)|[ \t]*[\r\n]\s*${NAME}\s*[=＝])`;
const FACT = new RegExp(
  String.raw`(?<name>${NAME})\s*[=＝]\s*(?:(?<quoted>"[^"]*"|'[^']*'|“[^”]*”|\x60[^\x60]*\x60)|(?<bare>[^\s;；=＝](?:[^;；=＝]*?[^\s;；=＝])??))${END}`,
  'dy',
);

/** The facts that are listed in `lines` from `start` up to `end`. */
export function parseFacts(file: string, lines: Lines, start: number, end: number): Fact[] {
  // In a quotation, each further line of the comment starts with its mark.
  const list = lines.text.slice(start, end).replace(/(?<=\n)[ \t>]+/g, (marks) => ' '.repeat(marks.length));
  const facts: Fact[] = [];
  const next = /[^\s;；]/g;
  for (let found = next.exec(list); found; found = next.exec(list)) {
    const place = { file, line: lines.lineAt(start + found.index) };
    FACT.lastIndex = found.index;
    const match = FACT.exec(list);
    const { name = '', quoted, bare = '' } = match?.groups ?? {};
    const span = match?.indices?.groups?.[quoted ? 'quoted' : 'bare'];
    if (!span) {
      const typed = clip(
        list
          .slice(found.index)
          .split(/[;\r\n]/)[0]
          ?.trim() ?? '',
        60,
      );
      throw new GuideMistake(
        place,
        `"${typed}" is no fact; write CLAIM = VALUE or #NUMBER = STATE, with ";" between facts, and quote a value that holds ";" or "="`,
      );
    }
    const statement = /^[#＃]/.test(name)
      ? aboutItem(name, plainValue(quoted ?? bare), place)
      : aboutClaim(name, quoted ? unquoted(quoted) : bare, !quoted && isVerdict(bare), place);
    facts.push({ ...statement, name, place, start: start + span[0], end: start + span[1] });
    next.lastIndex = FACT.lastIndex;
  }
  return facts;
}

function aboutClaim(name: string, typed: string, asVerdict: boolean, place: GuideLine): Stated {
  const [id = '', typedRole = 'release'] = name.normalize('NFC').split(/@(.*)/);
  const role = ROLES.find((each) => each === typedRole.toLowerCase());
  if (!role) throw new GuideMistake(place, `"${typedRole}" is no role; after "@" comes one of ${ROLES.join(', ')}`);
  if (asVerdict) return { about: 'verdict', id, role, stated: typed.toLowerCase() };
  return { about: 'value', id, role, stated: shownValue(plainValue(typed), typed) };
}

function unquoted(quoted: string): string {
  return quoted.slice(1, -1).replace(/&#(\d{1,3});/g, (_, code: string) => String.fromCharCode(Number(code)));
}

function aboutItem(name: string, typed: string, place: GuideLine): Stated {
  const number = Number(/^.([1-9]\d{0,8})$/.exec(name)?.[1]);
  if (!number) throw new GuideMistake(place, `"${name}" is no issue or PR; write its number alone, as in #12`);
  const first = /^released (?:in )?(?!in$)(\S+)$/i.exec(typed)?.[1];
  if (first) return { about: 'delivery', number, stated: `released in ${first}` };
  const stated = typed.toLowerCase();
  const words = [...STATES, ...DELIVERY_STATUSES];
  if (words.includes(stated)) return { about: STATES.includes(stated) ? 'state' : 'delivery', number, stated };
  const hint = didYouMean(nearest(stated, words), `write one of ${words.join(', ')}`);
  throw new GuideMistake(place, `"${typed}" is no state or delivery; ${hint}`);
}

function isVerdict(typed: string): boolean {
  return VERDICTS.some((verdict) => verdict === typed.toLowerCase());
}

/** A value as a comment can hold it. It comes from upstream, so it must not end the fact or the comment. */
export function writeValue(value: string): string {
  if (/^[^;；=＝"'“`<>|\p{Cc}]+$/u.test(value) && !isVerdict(value) && !value.endsWith('-')) return value;
  const quote = value.includes('"') ? "'" : '"';
  const unsafe = new RegExp(`${quote}|&(?=#)|[<>|\\p{Cc}]`, 'gu');
  return `${quote}${value.replace(unsafe, (character) => `&#${character.charCodeAt(0)};`)}${quote}`;
}
