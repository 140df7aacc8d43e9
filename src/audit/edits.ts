import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { groupBy } from '../base/lists.js';
import { replaceFile } from '../base/replace-file.js';
import type { TextFile } from './audited.js';
import { type Candidate, type Edit, type Finding, placesOf } from './finding.js';

/** A paragraph or a row is taken to be no longer than this. */
const MOST_LINES = 30;
/** So many letters before a word tell it from the same word nearby. */
const LEAD_LETTERS = 16;
/** What a file has and its page does not show. */
const UNSHOWN = /\]\([^()\s]*\)|\]\[[^\]]*\]|<\/?(?:a|b|i|br|code|em|strong|span|sup)\b[^<>]*>|:[a-z:]+:(?=`)/g;

/** The edits that mend every place of one finding. There are none unless each place is found in the file. */
export function editsFor(places: Candidate[], { path: file, text }: TextFile): Edit[] | undefined {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/);
  const edits = new Map<string, Edit>();
  for (const { mend, docs } of places) {
    if (!mend || !docs.line || mend.after?.length === 0) return undefined;
    const { from, to, after } = mend;
    const first = docs.line - 1;
    const spots = after ? after.map((lead) => spotAfter(lead, from, lines, first)) : targetsOf(from, lines);
    if (spots.length === 0) return undefined;
    for (const spot of spots) {
      if (!spot) return undefined;
      const [row, at] = spot;
      edits.set(`${spot}`, { file, line: row + 1, column: at + 1, from, to, within: lines[row] ?? '' });
    }
  }
  const all = [...edits.values()];
  return all.some((edit) => breaksGrid(edit, lines)) ? undefined : all;
}

type Spot = [row: number, at: number];

function spotAfter(lead: string, word: string, lines: string[], first: number): Spot | undefined {
  const letters = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');
  const wanted = letters(lead).slice(-LEAD_LETTERS);
  let above = '';
  for (const [offset, line] of lines.slice(first, first + MOST_LINES).entries()) {
    const shown = line.replace(UNSHOWN, (markup) => ' '.repeat(markup.length));
    const at = placesOf(word, shown).find((each) => letters(above + shown.slice(0, each)).endsWith(wanted));
    if (at !== undefined) return [first + offset, at];
    if (offset > 2 && !line.trim()) break;
    above += shown;
  }
  return undefined;
}

function targetsOf(href: string, lines: string[]): Spot[] {
  return lines.flatMap((line, row) =>
    placesOf(href, line).flatMap((at): Spot[] => {
      const isTarget = /(\]\(<?|\]: *<?|href=["']|`.* <)$/.test(line.slice(0, at));
      return isTarget && /^([\s)>"']|$)/.test(line.slice(at + href.length)) ? [[row, at]] : [];
    }),
  );
}

/** In reStructuredText, a table is ruled by columns and a title's underline must be as long as the title. */
function breaksGrid({ file, line, from, to, within }: Edit, lines: string[]): boolean {
  const isRuled = /^\s*\||\S {2,}\S/.test(within) || /^([^\w\s])\1{2,}\s*$/.test(lines[line] ?? '');
  return file.endsWith('.rst') && from.length !== to.length && isRuled;
}

/**
 * Applies the edits of findings to the files below a folder, and gives the findings that it mended. One whose lines are
 * no longer as they were audited is left whole.
 */
export async function applyEdits(findings: Finding[], folder: string): Promise<Finding[]> {
  const mended: Finding[] = [];
  const withEdits = findings.filter(({ edits }) => edits);
  for (const [file, all] of groupBy(withEdits, ({ edits }) => edits?.[0]?.file ?? '')) {
    const path = join(folder, file);
    if (!(await lstat(path).catch(() => undefined))?.isFile()) continue;
    // Latin-1 maps each byte to one character, so whatever is not edited is written back as it was.
    const lines = (await readFile(path, 'latin1')).split('\n');
    const stands = ({ line, within }: Edit): boolean =>
      lines[line - 1]?.replace(/^\xef\xbb\xbf|\r$/g, '') === asBytes(within);
    const fitting = all.filter(({ edits }) => edits?.every(stands));
    const lastFirst = fitting.flatMap(({ edits = [] }) => edits).sort((a, b) => b.line - a.line || b.column - a.column);
    for (const [index, { line, column, from, to, within }] of lastFirst.entries()) {
      const next = lastFirst[index - 1];
      if (next?.line === line && next.column < column + from.length) continue;
      const text = lines[line - 1] ?? '';
      const start = (text.startsWith('\xef\xbb\xbf') ? 3 : 0) + asBytes(within.slice(0, column - 1)).length;
      lines[line - 1] = text.slice(0, start) + asBytes(to) + text.slice(start + asBytes(from).length);
    }
    if (fitting.length > 0) await replaceFile(path, Buffer.from(lines.join('\n'), 'latin1'));
    mended.push(...fitting);
  }
  return mended;
}

function asBytes(text: string): string {
  return Buffer.from(text).toString('latin1');
}
