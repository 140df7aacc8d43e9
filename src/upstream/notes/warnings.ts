import { firstOfEach, groupBy } from '../../base/lists.js';
import type { NoteLine } from './notes.js';

/** An entry that upstream calls breaking, or a step of its upgrade guide. */
export interface Warning {
  /** The release that it is about. */
  version: string;
  /** The whole entry on one line, with its example if it has one. Code keeps its backticks, and other markup is gone. */
  text: string;
  url?: string;
}

const WARNING_HEADING =
  /\bbreaking\b|\bincompatib|\baction required|\b(?:upgrad(?:e|ing)|migrat(?:ion|ing)) (?:notes?|steps|guide|instructions|considerations|from|to)\b|^\W*(?:upgrad(?:e|ing)|migrat(?:ion|ing))\W*$|\bbefore (?:you )?upgrad|⚠|:warning:|💥|:boom:/iu;
const MARKED_ENTRY = [
  /\bbreaking[- ]changes?\b|[[(*_]breaking[\])*_:]|\bbreaking:|\bbackwards?[- ]incompatible|\baction required|⚠|:warning:|💥|:boom:/iu,
  /\bBREAKING\b/,
  // Conventional Commits: `feat(api)!: …`.
  /^\W*[a-z]+(?:\([^()]*\))?!:/i,
];
const DENIED =
  /\b(?:no|non|not?(?: an?| any)?|without(?: any)?|avoids?(?: an?)?)[- ](?:known )?breaking(?:[- ]changes?)?/gi;
const NOTHING =
  /^\W*(?:none|n\/a|nothing|(?:there (?:are|is) )?no (?:known )?(?:breaking|changes?|actions?|manual|special)\b[^.:;,]*)\W*$/i;
const BULLET = /^(?:[*+•-]|\d+[.)])\s+/;
/** A line that is only bold, or only a label, heads the entries after it. */
const LABEL = /^(?:(\*\*|__)[^*_]{3,60}\1:?|[A-Z][A-Z /]{4,40}:?|[A-Z][\w ]{3,30}:)$/;
const BULLET_LABEL = /^[*+-] [A-Z][\w ]{3,30}:?$/;
const LABEL_LEVEL = 7;

/** The warnings among the notes of a range, in the order in which they are written. */
export function warningsIn(lines: NoteLine[]): Warning[] {
  const passages = groupBy(lines, ({ file, release }) => `${file} ${release}`);
  const warnings = [...passages.values()].flatMap(entriesOf).flatMap(({ first, parts, isUnderWarning }) => {
    const text = plainNote(parts.join(' '));
    const written = parts.join(' ').replace(DENIED, '');
    const isBareTitle = parts.length === 1 && parts[0] !== first.text;
    if (isBareTitle && (first.kind === 'guide' || WARNING_HEADING.test(text))) return [];
    const isWarning = first.kind === 'guide' || isUnderWarning || MARKED_ENTRY.some((mark) => mark.test(written));
    const saysAny = /\w\W+\w/.test(text) && !NOTHING.test(text);
    return isWarning && saysAny ? { version: first.release, text, url: first.url } : [];
  });
  return firstOfEach(warnings, ({ text }) => text);
}

interface Entry {
  first: NoteLine;
  parts: string[];
  isUnderWarning: boolean;
}

/** Each bullet, paragraph and row of a table. A block of code belongs to the entry before it. */
function entriesOf(lines: NoteLine[]): Entry[] {
  const entries: Entry[] = [];
  let warningLevel: number | undefined;
  let open: Entry | undefined;
  let inCode = false;
  for (const [index, line] of lines.entries()) {
    const { text } = line;
    const isFence = /^(?:```|~~~)[^`]*$/.test(text);
    if (isFence) inCode = !inCode;
    if (isFence || /^(?:<!--.*-->|\|[\s:|-]+)$/.test(text) || /^\|[\s:|-]+$/.test(lines[index + 1]?.text ?? ''))
      continue;
    const follows = lines[index - 1]?.line === line.line - 1;
    const headsList = BULLET_LABEL.test(text) && line.indent === 0 && (lines[index + 1]?.indent ?? 0) > 0;
    const isLabel = headsList || (LABEL.test(text) && !(follows && open));
    const level = inCode
      ? undefined
      : (line.level ?? /^#{1,6}(?= )/.exec(text)?.[0].length ?? (isLabel ? LABEL_LEVEL : undefined));
    if (level) {
      if (warningLevel && level <= warningLevel) warningLevel = undefined;
      // A heading below one that warns is often the entry itself, with its text below it.
      open =
        warningLevel && level < LABEL_LEVEL ? { first: line, parts: [`${text}:`], isUnderWarning: true } : undefined;
      if (open) entries.push(open);
      else if (WARNING_HEADING.test(text.replace(DENIED, ''))) warningLevel ??= level;
      continue;
    }
    const isBelowHeading = open?.parts.length === 1 && open.parts[0] !== open.first.text;
    if (open && (inCode || isBelowHeading || (follows && !BULLET.test(text) && !text.startsWith('|'))))
      open.parts.push(text);
    else if (!inCode) {
      open = { first: line, parts: [text], isUnderWarning: warningLevel !== undefined };
      entries.push(open);
    }
  }
  return entries;
}

/** A note without its bullet, bold marks, tags and link targets. A table's row becomes a list of its cells. */
export function plainNote(text: string): string {
  const plain = text
    .replace(/(?:^|(?<= ))>(?: |$)|\[!(?:NOTE|TIP|IMPORTANT|WARNING|CAUTION)\]/g, '')
    .replace(/^\s*(?:[*+•-]|#+|\d+[.)])\s+/, '')
    .replace(/!\[[^[\]]*\]\([^()]*\)/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/<\/?(?:li|ul|p|a|b|i|em|strong|code|br|details|summary)\b[^<>]*>/g, '')
    .replace(/(?<![\w`*./])\*\*([^*]+)\*\*/g, '$1')
    .replace(/\s+/g, ' ')
    .trim();
  const cells = plain.startsWith('|') ? plain.split(/(?<!\\)\|/).map((cell) => cell.trim()) : [plain];
  return cells.filter(Boolean).join('; ');
}
