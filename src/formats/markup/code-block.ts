import type { Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { childrenNamed, isElement, lineOf, outermost, parentOf } from './elements.js';
import { joined, type Piece, piecesOf } from './furniture.js';
import type { CodeBlock } from './page.js';

const UNSELECTABLE = /user-select\s*:\s*none/;
/** How highlighters mark a number that is part of the code. */
const LITERAL_CLASS = /^m[if]?$|^(?:hljs-|token )number/;

export function codeBlockOf(pre: Element): CodeBlock {
  const text = joined(withoutLineNumbers(piecesOf(pre), pre));
  const code = childrenNamed(pre, 'code')[0] ?? pre;
  return {
    kind: 'code',
    text: text.replaceAll('\r', '').replace(/^\n+/, '').trimEnd(),
    language: languageOf(code),
    line: lineOf(code) ?? lineOf(pre),
  };
}

/** Generators name the language on the code, or on one of the elements that wrap it. */
function languageOf(code: Element): string | undefined {
  let element: Element | undefined = code;
  for (let step = 0; element && step < 4; step++, element = parentOf(element)) {
    const language = /(?:^|\s)(?:language|highlight)-([\w+#-]+)/.exec(element.attribs.class ?? '')?.[1];
    if (language) return language === 'default' ? undefined : language;
  }
  return undefined;
}

/** Line numbers are elements of their own that start every line, and count up. */
function withoutLineNumbers(pieces: Piece[], pre: Element): Piece[] {
  const numbers = new Set<Piece>();
  let startsLine = true;
  for (const piece of pieces) {
    if (startsLine && /\S/.test(piece.text)) {
      if (!isLineNumber(piece, pre)) return pieces;
      numbers.add(piece);
      startsLine = false;
    } else if (/\n./s.test(piece.text.trimEnd())) return pieces;
    else startsLine ||= piece.text.includes('\n');
  }
  const [first] = numbers;
  // A single number cannot be seen to count up, so its class or style must say that it numbers a line.
  const isMarked = /line|\bln|gutter|user-select/i.test(
    `${first?.holder.attribs.class} ${first?.holder.attribs.style}`,
  );
  const isNumbered = (numbers.size > 1 || isMarked) && countsUp([...numbers].map(({ text }) => text));
  const rest = isNumbered ? pieces.filter((piece) => !numbers.has(piece)) : pieces;
  return rest.some(({ text }) => /\S/.test(text)) ? rest : pieces;
}

function isLineNumber({ text, holder }: Piece, pre: Element): boolean {
  if (holder === pre || holder.children.length > 1 || !/^\s*\d+[.:]?\s*$/.test(text)) return false;
  const { class: classes = '', style = '' } = holder.attribs;
  return UNSELECTABLE.test(style) || !(LITERAL_CLASS.test(classes) || style.includes('color'));
}

function countsUp(numbers: string[]): boolean {
  const first = Number.parseInt(numbers[0] ?? '', 10);
  return numbers.every((number, index) => Number.parseInt(number, 10) === first + index);
}

/** Of a table that only sets line numbers beside a code block, the cells that hold its title and its code. */
export function codeCellsOf(table: Element): Element[] | undefined {
  const all = outermost(table, ({ name }) => name === 'tr');
  const rows = all.length > 2 ? [] : all.map((row) => row.children.filter(isElement));
  const [numbers, code, ...more] = rows.pop() ?? [];
  if (!numbers || !code || more.length > 0 || rows.some((cells) => cells.length > 1)) return undefined;
  const written = DomUtils.textContent(numbers);
  const isGutter = /^[\d\s]+$/.test(written) && countsUp(joined(piecesOf(numbers)).match(/\d+/g) ?? []);
  return isGutter && outermost(code, ({ name }) => name === 'pre').length > 0 ? [...rows.flat(), code] : undefined;
}
