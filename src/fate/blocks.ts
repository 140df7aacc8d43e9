import { withoutComment } from '../code/search.js';

// The structure of code in any language, as far as its indentation shows it.

const STOPS =
  /\b(throw|raise(?! \w*Warning)|panic|bail|fatal\w*|die|abort|exit|fail)\b(?!\w*\.)|\breturn\b.*\b(Err|errors\.New|Errorf)\(|\bValidation(Result|Error)\(|\berr(or)?s\.(add|append|push)\(/i;
const SPEAKS = /warn|\blog|print|echo|puts|console\.|error|deprecat/i;
/** How far up a block may open. */
const MOST_LINES = 400;

function indentOf(line: string): number {
  return line.search(/\S/);
}

/** The lines that open the blocks around a line, the innermost first. */
export function blocksAround(lines: string[], row: number): string[] {
  const blocks: string[] = [];
  let indent = indentOf(lines[row] ?? '');
  for (let above = row - 1; above >= 0 && indent > 0 && row - above < MOST_LINES; above--) {
    const line = lines[above] ?? '';
    const own = indentOf(line);
    if (own < 0 || own >= indent || /^\s*[{#]\s*$|^#/.test(line) || !withoutComment(line)) continue;
    blocks.push(line.trim());
    indent = own;
  }
  return blocks;
}

/** Whether the statement that a line belongs to ends the program, or fails. */
export function stopsAt(lines: string[], row: number): boolean {
  const goesOn = (line = ''): boolean =>
    /[(+]\s*$|^\s*["'`].*["'`],?$/.test(line) || /\([^)]*,$/.test(withoutStrings(line));
  let first = row;
  while (first > row - 3 && goesOn(lines[first - 1])) first -= 1;
  const exitsNext = /^\s*(\w+[.:]+)*exit\b ?\(?[1-9E-]/i.test(lines[row + 1] ?? '');
  return exitsNext || STOPS.test(withoutStrings(lines.slice(first, row + 1).join(' ')));
}

function withoutStrings(code: string): string {
  return code.replace(/"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`[^`]*`/g, '""');
}

/** The message that is all there is in the block that a line opens. */
export function soleMessageIn(lines: string[], row: number): string | undefined {
  const [line = '', body = '', end = ''] = lines.slice(row, row + 3);
  const isSole = indentOf(body) > indentOf(line) && indentOf(end) === indentOf(line);
  const code = withoutStrings(body);
  return isSole && /(\bdo|\{)( \|.*\|)?$/.test(line) && (SPEAKS.test(code) || STOPS.test(code)) ? body : undefined;
}

/** A condition that one name alone meets, whose block starts with a message. */
interface Guard {
  /** Whether the block runs when the name is given, as against when it is missing. */
  isOnPresence: boolean;
  stops: boolean;
  message: string;
  /** No other condition stands around it. */
  isOutermost: boolean;
}

const NOTHING = String.raw`(""|nil|null|NULL|None|undefined|0\b)`;
const NEGATION = new RegExp(
  String.raw`!(?!=)|\bnot\b(?! None)|\bunless\b|(?<![!=])===?\s*${NOTHING}|is None|\s-z\s|is_(err|none)|empty|blank\?|nil\?`,
  'gi',
);
const OR = /\|\||\bor\b/;
const CONDITION = /^\W*(else )?(if|elif|elsif|unless|case|when)\b/;

export function guardOf({ lines, row, end }: { lines: string[]; row: number; end: number }): Guard | undefined {
  const line = lines[row] ?? '';
  const trailing = /^\s*(raise|abort|warn|fail|die)\b.*\s(?=(if|unless)\b)/.exec(line)?.[0] ?? '';
  if (!CONDITION.test(line.slice(trailing.length)) || end < trailing.length) return undefined;
  const inline = line.slice(end).search(/\b(throw|raise|panic|return|then|console)\b|\{\s*\S/);
  const cut = trailing || inline < 0 ? line.length : end + inline;
  const whole = line.slice(trailing.length, cut);
  // Of `a || b`, each suffices. That is not so where the whole is negated, or is part of a further condition.
  const alternatives = /&&|\band\b|\bunless\b|(!|\bnot) ?\(/.test(whole) ? [whole] : whole.split(OR);
  const own = alternatives[line.slice(trailing.length, end).split(OR).length - 1] ?? whole;
  const test = withoutStrings(own.replace(/"[^"]+"|'[^']+'/g, 'text'));
  const compared = test.replace(new RegExp(`([!=]==?|\\bis( not)?|>)\\s*${NOTHING}|:=|=>`, 'g'), '');
  if (/&&|\|\||\b(and|or|err)\b|[!=]=|[^-]>|<|\s-(eq|ne|gt|lt|[aodef])\s/.test(compared)) return undefined;

  const block = [trailing || line.slice(cut)];
  for (const next of trailing ? [] : lines.slice(row + 1, row + 6)) {
    if (next.trim() !== '{' && indentOf(next) >= 0 && indentOf(next) <= indentOf(line)) break;
    block.push(withoutComment(next).trim());
  }
  const [first = ''] = block.filter((each) => /\w/.test(each.replace(/\bthen\b/, '')));
  const stops =
    STOPS.test(withoutStrings(first)) || (SPEAKS.test(first) && block.some((each) => /^(\w+[.:]+)*exit\b/i.test(each)));
  if (!stops && !SPEAKS.test(first)) return undefined;
  return {
    isOnPresence: (test.match(NEGATION)?.length ?? 0) % 2 === 0,
    stops,
    message: block.join(' '),
    isOutermost: !blocksAround(lines, row).some((each) => CONDITION.test(each) || /^\W*else\b|=>\s*\{$/.test(each)),
  };
}
