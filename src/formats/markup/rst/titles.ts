import type { Cursor, Line } from './lines.js';

/** A line of one punctuation mark, repeated. */
export function isRule(line: Line): boolean {
  return line.indent === 0 && /^[!-/:-@[-`{-~]/.test(line.text) && line.text === line.text[0]?.repeat(line.text.length);
}

/** The section title that starts `ahead` lines on, if one does, and how many lines it takes. */
export function titleAt(cursor: Cursor, ahead = 0): { line: Line; style: string; height: number } | undefined {
  const [first, second, third] = [0, 1, 2].map((step) => cursor.peek(ahead + step));
  if (!first?.text || !second?.text) return undefined;
  if (isRule(first) && third && isRule(third) && first.text[0] === third.text[0] && covers(first, second)) {
    return { line: second, style: `over ${first.text[0]}`, height: 3 };
  }
  const isTitle = first.indent === 0 && isRule(second) && covers(second, first);
  return isTitle ? { line: first, style: `under ${second.text[0]}`, height: 2 } : undefined;
}

/** A rule that is too short for its title still counts, from four marks on. */
function covers(rule: Line, title: Line): boolean {
  return rule.text.length >= Math.min(title.text.length, 4);
}
