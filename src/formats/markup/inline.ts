import type { Element } from 'domhandler';
import { plainText } from '../../base/text-search.js';
import { isBlock, isElement } from './elements.js';
import { isFurniture, rawText } from './furniture.js';
import type { Inline } from './page.js';

/** A noncharacter, which stands at both ends of a code span until the spaces around it are settled. */
const MARK = '\ufdd0';
/** Another, which stands for a line break in a cell until it is known whether that parts two words. */
const BREAK = '\ufdd1';
const CODE = new Set(['code', 'tt', 'kbd', 'samp']);

/** `plainText`, with a shorter way for the usual text that has no typography. */
function tidy(text: string): string {
  return /[^\n -~\ufdd0]/.test(text) ? plainText(text) : text.replace(/[ \n]{2,}|\n/g, ' ').trim();
}

/** A long key is broken at a dot or an underscore to fit its column. Any other break is a space. */
function withKeysWhole(text: string): string {
  const lines = text.split(BREAK).map((line) => line.trim());
  const isOneWord = lines.every((line) => !/\s/.test(line));
  let inCode = false;
  const pieces = lines.map((line, index) => {
    if (line.split(MARK).length % 2 === 0) inCode = !inCode;
    const next = lines[index + 1] ?? '';
    const [before, after] = [line.replaceAll(MARK, ''), next.replaceAll(MARK, '')];
    const isCode = inCode || (line.endsWith(MARK) && next.startsWith(MARK));
    const endsOpen = /[\w>\]*][._]$/.test(before) && (isCode ? /^[\w<[*]/ : /^[a-z<[]/).test(after);
    const startsOpen = /^\w/.test(before) && /^\.\w/.test(after);
    const goesOn = isOneWord ? endsOpen || startsOpen : isCode && endsOpen;
    return goesOn ? line : `${line} `;
  });
  return pieces.join('').replaceAll(MARK + MARK, '');
}

/** Gathers the pieces of one paragraph, heading or cell. */
export class InlineText {
  #text = '';
  #links: string[] = [];

  constructor(private readonly lineBreak = ' ') {}

  add(text: string): void {
    // The white space between blocks would otherwise be tidied as a paragraph of its own.
    if (this.#text || text !== '\n') this.#text += text;
  }

  /** Notes what the element itself adds, and says whether its children are still to be read. */
  enter(element: Element): boolean {
    const { name, attribs } = element;
    if (name === 'a' && attribs.href) this.#links.push(attribs.href);
    if (name === 'br') this.#text += this.lineBreak;
    // In a term of Sphinx, the style sheet adds the colon.
    if (attribs.class === 'classifier') this.#text += ' : ';
    if (!CODE.has(name)) return true;
    const written = rawText(element);
    const code = written.trim();
    const marked = MARK + code.replaceAll('\n', this.lineBreak) + MARK;
    this.#text += !code ? written : code === written ? marked : written.replace(code, () => marked);
    return false;
  }

  /** What was gathered since the last call. */
  take(): Inline {
    const marked = this.#text && tidy(this.#text.includes(BREAK) ? withKeysWhole(this.#text) : this.#text);
    const inline: Inline = { text: marked };
    if (marked.includes(MARK)) {
      const pieces = marked.split(MARK);
      inline.text = pieces.join('');
      inline.code = [];
      let at = 0;
      for (const [index, { length }] of pieces.entries()) {
        if (index % 2 === 1) inline.code.push([at, at + length]);
        at += length;
      }
    }
    if (this.#links.length > 0) {
      inline.links = this.#links;
      this.#links = [];
    }
    this.#text = '';
    return inline;
  }
}

/** Everything in the element as one run of text. */
export function inlineOf(element: Element, inline = new InlineText()): Inline {
  const read = (parent: Element): void => {
    for (const node of parent.children) {
      if (node.nodeType === 3) inline.add(node.data);
      else if (isElement(node) && !isFurniture(node) && inline.enter(node)) {
        const gap = isBlock(node) ? ' ' : '';
        inline.add(gap);
        read(node);
        inline.add(gap);
      }
    }
  };
  read(element);
  return inline.take();
}

export function cellOf(cell: Element): Inline {
  return inlineOf(cell, new InlineText(BREAK));
}
