import { bareName } from '../formats/markup/page.js';
import { marked, proseOf, type Sentence, spansOf } from './sentences.js';

/** A place where the docs give a default. */
export interface Statement {
  sentence: Sentence;
  name: string;
  /** As written, with its unit if it has one. */
  value: string;
  /** The words that stand before the value, or for a whole cell, the header of its column. */
  lead: { words: string } | { column: string };
}

const NAME = String.raw`\[{0,2}[A-Za-z_][\w.<>{}*\[\]-]*(?: [a-z_]+(?= ?=))?`;
const KEY = `\`(?<name>${NAME})\``;
const UNIT = '(?: ?(?:ms|milliseconds?|s|secs?|seconds?|mins?|minutes?|h|hours?|days?|bytes|[KMG]i?B|[kKM])\\b| ?%)?';
const NUMBER = String.raw`-?\d+(?:[,_]\d{3})*(?:\.\d+)?(?![.\d]*\d|-\d)`;
const VALUE = `(?<value>\`[^\`]+\`${UNIT}|${NUMBER}${UNIT}(?!\\w)|(?:[Tt]rue|[Ff]alse|enabled|disabled)\\b|(?:on|off)(?= by |[.,;)])|"[^"]*")`;
const ASSIGNED = `\`(?<name>${NAME}) ?[=:] ?(?<value>[^\`]+)\``;
const NOUN = '(?: (?:setting|option|field|key|flag|constant|parameter))?';
const DEFAULTS = '(?:[Dd]efaults? to|[Dd]efault(?: value)?(?: is| of|:| =)?|[Dd]efaults:)';

/** Forms that name their subject. */
const NAMED = [
  `(?:\\b[Tt]he default(?: is| of)?|^Defaults?:?|\\b[Bb]y default,? \\(?) ?${ASSIGNED}`,
  `${ASSIGNED},? (?:is the default|by default|\\((?:the )?default\\))`,
  `${KEY}${NOUN}(?: \\(|, (?:which )?| )${DEFAULTS} ${VALUE}`,
  `${KEY}${NOUN} (?:is|is set to) ${VALUE},? (?:by default|\\((?:the )?default\\))`,
  `\\b[Bb]y default,? ${KEY}${NOUN} is (?:set to )?${VALUE}`,
  `\\b[Dd]efault (?:value )?(?:of |for )?(?:the )?${KEY}${NOUN} (?:is|of) ${VALUE}`,
  `\`(?<name>[A-Z][A-Z\\d]*(?:_[A-Z\\d]+)+)\`${NOUN} (?:\\((?:currently )?|is |= )${VALUE}`,
  '`(?<name>[A-Z][A-Z\\d]*(?:_[A-Z\\d]+)+) = (?<value>[^`]+)`',
].map((form) => new RegExp(form, 'gd'));

/** Forms whose subject is the row, list item or section that they describe. */
const UNNAMED = [`(?:^|[(;,·] ?)(?:[Tt]he |[Ii]t )?${DEFAULTS} ${VALUE}`, `${VALUE} \\((?:the )?default\\)`].map(
  (form) => new RegExp(form, 'gd'),
);

const LISTED = new RegExp(ASSIGNED, 'gd');
const WHOLE_VALUE = new RegExp(`^${VALUE}(?: \\(.*\\))?$|^(?<word>[\\w./-]+)$`);
const TERM = new RegExp(`^${KEY}(?:[^\\w\`]*$|[^\\w\`]{0,3}[:(—–-] ?|[^\\w\`]+\`)`);
/** After a number, these make it part of a sum, a range or a longer number. */
const CONTINUES = /^(?: ?[/^+*×] ?\d| \d| (?:and|to) \d| times (?:the|its|as|`))/;
/** Before a name, these make its value a case, and no statement. */
const CONDITION = /\b(?:when(?:ever)?|if|unless|once|while|set(?:ting)?) (?:the )?$/i;
const LEAD_CHARS = 40;

export function statementsIn(sentence: Sentence): Statement[] {
  const { text, cell } = sentence;
  const header = bareName(cell?.table.headers[cell.column] ?? '');
  if (cell && cell.column > 0 && /^(defaults?( value)?|value)$/i.test(header)) {
    const name = rowName(sentence);
    const { value, word } = WHOLE_VALUE.exec(sentence.paragraph)?.groups ?? {};
    const written = value ?? word;
    // A column of values gives defaults only for constants; for settings it may be an example.
    const counts = name && (/^default/i.test(header) || isConstant(name));
    return counts && written ? [{ sentence, name, value: written, lead: { column: header } }] : [];
  }
  if (/\brespectively\b/.test(text) || !/default|`[A-Z\d]+_/i.test(text)) return [];

  const found = new Map<number, Statement>();
  const collect = (form: RegExp, subject: (start: number) => string | undefined): void => {
    for (const match of text.matchAll(form)) {
      const [start = 0] = match.indices?.groups?.value ?? [];
      const name = match.groups?.name ?? subject(match.index);
      const words = text.slice(Math.max(match.index, start - LEAD_CHARS), start);
      const [, end] = match.indices?.groups?.value ?? [];
      const isPart = CONTINUES.test(text.slice(end)) || CONDITION.test(text.slice(0, match.index));
      if (name && !isPart && !found.has(start))
        found.set(start, { sentence, name, value: match.groups?.value ?? '', lead: { words } });
    }
  };
  for (const form of /^Defaults?:/.test(text) ? [...NAMED, LISTED] : NAMED) collect(form, () => undefined);
  const subject = (start: number): string | undefined => subjectAt(sentence, start);
  for (const form of UNNAMED) collect(form, subject);
  return [...found.values()];
}

/** Whose default stands at `start`: the one name shortly before it in the sentence, or else what is being described. */
function subjectAt(sentence: Sentence, start: number): string | undefined {
  const described = describedBy(sentence);
  const names = spansOf(sentence.text.slice(0, start)).filter(
    ({ code }) => code !== described && /^[a-z]+[_.]\w/i.test(code),
  );
  const [only, other] = names;
  if (!only) return described;
  const isNear = only.index === 0 || start - only.index - only.code.length <= LEAD_CHARS;
  return !described && !other && isNear && new RegExp(`^${NAME}$`).test(only.code) ? only.code : undefined;
}

export function isConstant(name: string): boolean {
  return /^[A-Z][A-Z\d]*(_[A-Z\d]+)+$/.test(name);
}

function rowName({ cell }: Sentence): string | undefined {
  const first = cell?.row.cells[0];
  const name = first && bareName(first.text).replace(/[\s*†]+$/, '');
  return name && new RegExp(`^${NAME}$`).test(name) && (marked(first).includes('`') || /^[a-z]|_/.test(name))
    ? name
    : undefined;
}

/** The name that a row, a list item, a term or a heading sets out to describe. */
function describedBy(sentence: Sentence): string | undefined {
  const { cell, paragraph, previous, section } = sentence;
  if (cell) return cell.column > 0 ? rowName(sentence) : undefined;
  const own = TERM.exec(paragraph)?.groups?.name;
  if (own) return own;
  const isTerm = previous && !/[a-z]{3,} [a-z]{2,}|[.:]$/i.test(proseOf(previous));
  if (isTerm) return TERM.exec(previous)?.groups?.name;
  const heading = bareName(section.heading);
  return /^[a-z]+[\w-]*[_.A-Z][\w.-]+$/.test(heading) || section.headingCode?.[0] === heading ? heading : undefined;
}
