import { type AnyNode, type ChildNode, DomHandler, Element } from 'domhandler';
import { Parser } from 'htmlparser2';
import { remembered } from '../../base/once.js';
import { assertFits } from './limits.js';

const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul`.split(/\s+/),
);

/** Text within these is only the indentation of their rows and items. */
const HOLDS_NO_TEXT = new Set(['table', 'thead', 'tbody', 'tr', 'ul', 'ol', 'dl']);
const PART_CHARS = 65_536;

class TreeBuilder extends DomHandler {
  #elements = 0;

  override ontext(text: string): void {
    const parent = this.tagStack.at(-1);
    if (text !== '\n' || !parent || !isElement(parent) || !HOLDS_NO_TEXT.has(parent.name)) super.ontext(text);
  }

  override onopentag(name: string, attribs: Record<string, string>): void {
    assertFits('elementDepth', this.tagStack.length);
    assertFits('elements', ++this.#elements);
    super.onopentag(name, attribs);
  }
}

/** A parser takes all that follows these for their content, tags included. */
const RAW_TEXT_TAGS = /<(\/?)(title|script|style|textarea|xmp)(?=[\s/>])/gi;
/** Within a paragraph, these too would hide the text that follows them, or change what it is. */
export const ENCLOSING_TAGS =
  /<(\/?)(title|script|style|textarea|xmp|head|template|noscript|svg|button|select|iframe|nav|table|pre|h[1-6])(?=[\s/>])/gi;

/** Makes text of each of the `tags` that is never closed, as in "Pass --name <title> to name it". */
export function withUnclosedAsText(html: string, tags: RegExp): string {
  const open = new Map<string, number[]>();
  const unclosed: number[] = [];
  for (const { 1: closes, 2: written = '', index } of html.matchAll(tags)) {
    const name = written.toLowerCase();
    const starts = remembered(open, name, () => []);
    if (!closes) starts.push(index);
    // A script may name its own tag. A title never does, so its end belongs to the last start.
    else for (const start of starts.splice(0).slice(0, name === 'title' ? -1 : 0)) unclosed.push(start);
  }
  const cuts = [...unclosed, ...[...open.values()].flat()].sort((a, b) => a - b);
  return [-1, ...cuts].map((cut, index) => html.slice(cut + 1, cuts[index])).join('&lt;');
}

/** One element around the whole document, which need not have a `body`. */
export function treeOf(html: string): Element {
  const handler = new TreeBuilder();
  new Parser(handler).end(withUnclosedAsText(html, RAW_TEXT_TAGS));
  return around('div', handler.root.children);
}

/** A document a few blocks at a time, so that the tree of a large one is never in memory as a whole. */
export function* treesOf(written: string): Generator<Element> {
  const html = withUnclosedAsText(written, RAW_TEXT_TAGS);
  const handler = new TreeBuilder();
  const parser = new Parser(handler);
  const { children } = handler.root;
  for (let start = 0; start < html.length; start += PART_CHARS) {
    parser.write(html.slice(start, start + PART_CHARS));
    // The last one may still be open.
    const part = around('span', children.splice(0, children.length - 1));
    if (children[0]) children[0].prev = null;
    yield part;
  }
  parser.end();
  yield around('span', children);
}

function around(name: string, children: ChildNode[]): Element {
  const root = new Element(name, {}, children);
  for (const child of children) child.parent = root;
  return root;
}

export function isElement(node: AnyNode): node is Element {
  return 'attribs' in node;
}

export function isBlock(element: Element): boolean {
  return BLOCKS.has(element.name);
}

export function isHeading({ name }: Element): boolean {
  return /^h[1-6]$/.test(name);
}

export function parentOf({ parent }: Element): Element | undefined {
  return parent && isElement(parent) ? parent : undefined;
}

export function childrenNamed(parent: Element, ...names: string[]): Element[] {
  return parent.children.filter(isElement).filter(({ name }) => names.includes(name));
}

export function anchorOf({ name, attribs }: Element): string | undefined {
  return attribs.id || (name === 'a' ? attribs.name : undefined) || undefined;
}

/** The anchors of an element and of all that it holds. */
export function anchorsWithin(element: Element, found: string[] = []): string[] {
  const anchor = anchorOf(element);
  if (anchor) found.push(anchor);
  for (const child of element.children) if (isElement(child)) anchorsWithin(child, found);
  return found;
}

export function descendants(element: Element, found: Element[] = []): Element[] {
  for (const child of element.children) {
    if (!isElement(child)) continue;
    found.push(child);
    descendants(child, found);
  }
  return found;
}

/** The elements that pass the test, but none within another, so that no text counts twice. */
export function outermost(parent: Element, test: (element: Element) => boolean, found: Element[] = []): Element[] {
  for (const child of parent.children) {
    if (!isElement(child)) continue;
    if (test(child)) found.push(child);
    else outermost(child, test, found);
  }
  return found;
}

/** The attribute in which a rendered source says what line an element came from. */
export const LINE_ATTRIBUTE = 'data-stilltrue-line';

export function lineOf(element: Element): number | undefined {
  const line = element.attribs[LINE_ATTRIBUTE];
  return line === undefined ? undefined : Number(line);
}
