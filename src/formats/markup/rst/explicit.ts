import { anchorHtml } from '../written-html.js';
import { parseDirective } from './directive.js';
import { writeDirective } from './directives.js';
import type { BlockReader, Document } from './document.js';
import { type Cursor, type Line, textOf, titleAt } from './lines.js';
import { idOf } from './names.js';

const DIRECTIVE = /^\.\. +(?:\|(?<substitution>[^|]+)\| +)?(?<name>\w(?:[\w.+-]|:(?!:))*) ?::(?: +|$)/;
const TARGET = /^\.\. +_(?:`([^`]+)`|((?:[^:\\]|\\.|:(?! |$))+)):(?: +|$)/;
const FOOTNOTE = /^\.\. +\[([^\s\]]+)\](?: +|$)/;
/** How many lines of labels may stand between a label and its section. */
const LABEL_REACH = 20;

/** Reads what starts with two dots: a directive, a substitution, a link target, a footnote or a comment. */
export const readExplicit: BlockReader = async (line, cursor, document) => {
  if (!/^(?:\.\.|__)(?: |$)/.test(line.text)) return false;
  const directive = DIRECTIVE.exec(line.text);
  const target = TARGET.exec(line.text);
  const footnote = FOOTNOTE.exec(line.text);
  // Two dots and a blank line are an empty comment, which leaves the indented text after it alone.
  const isEmpty = line.text === '..' && !cursor.peek(1)?.text;
  const lines = isEmpty ? cursor.take(1) : cursor.takeMarked((target ?? directive ?? footnote)?.[0] ?? '');
  const { substitution, name = '' } = directive?.groups ?? {};
  if (target) {
    const label = target[1] ?? target[2] ?? '';
    const address = textOf(lines).trim();
    if (address) document.names.addTarget(label, address.endsWith('_') ? address : address.replace(/\s/g, ''));
    else document.label(label, titleAhead(cursor));
  } else if (substitution) substitute(substitution, name, lines, document);
  else if (directive) {
    await writeDirective({ ...parseDirective(name, lines), precedesTitle: titleAhead(cursor) !== undefined }, document);
  } else if (footnote) {
    document.write(anchorHtml(idOf(footnote[1] ?? '')));
    await document.read(lines, 'div');
  }
  return true;
};

/** The title that comes next, if only labels and the like stand before it. */
function titleAhead(cursor: Cursor): string | undefined {
  let ahead = 0;
  while (ahead < LABEL_REACH && /^(?:$|\.\. )/.test(cursor.peek(ahead)?.text ?? 'end')) ahead++;
  return titleAt(cursor, ahead)?.line.text;
}

function substitute(name: string, directive: string, lines: Line[], { names }: Document): void {
  const text = textOf(lines).trim();
  if (directive === 'replace') names.addSubstitution(name, text);
  if (directive === 'image' || directive === 'raw') names.addSubstitution(name, '');
  if (directive !== 'unicode') return;
  const codes = (lines[0]?.text.split(' .. ')[0] ?? '').split(/\s+/);
  const characters = codes.map((code) => /^(?:0x|U\+|\\[ux]|&#x)([\da-f]{1,5});?$/i.exec(code)?.[1]);
  const shown = characters.map((hex, index) => (hex ? String.fromCodePoint(Number.parseInt(hex, 16)) : codes[index]));
  names.addSubstitution(name, shown.join(''));
}
