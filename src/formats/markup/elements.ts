import { type AnyNode, Element } from 'domhandler';
import { parseDocument } from 'htmlparser2';

const NO_TEXT = new Set('head title script style template noscript svg button select textarea iframe nav'.split(' '));
/** Lines that mdBook hides, line numbers, and the permalinks of Sphinx, MkDocs and Docusaurus. */
const NO_TEXT_CLASS = /(?:^|\s)(?:boring|linenos|headerlink|hash-link)(?:\s|$)/;
const GLYPH = /^[\s#¶§\u200b\uf0c1]*$|^\s*🔗\s*$/u;
const BLOCKS = new Set(
  `address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer form
   h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul`.split(/\s+/),
);

/** One element around the whole document, which need not have a `body`. */
export function treeOf(html: string): Element {
  const root = new Element('div', {}, parseDocument(html).children);
  for (const child of root.children) child.parent = root;
  return root;
}

export function isElement(node: AnyNode): node is Element {
  return 'attribs' in node;
}

export function isBlock(element: Element): boolean {
  return BLOCKS.has(element.name);
}

/** Whether a reader would not take the element for part of the text. */
export function isFurniture(element: Element): boolean {
  const { name, attribs } = element;
  if (NO_TEXT.has(name) || (attribs.class !== undefined && NO_TEXT_CLASS.test(attribs.class))) return true;
  return name === 'a' && attribs.href?.[0] === '#' && GLYPH.test(rawText(element));
}

/** The text as written, with a line break after each block, as highlighters wrap lines in elements. */
export function rawText(element: Element): string {
  let text = '';
  for (const node of element.children) {
    if (node.nodeType === 3) text += node.data;
    else if (isElement(node) && !isFurniture(node)) {
      text += rawText(node);
      if (node.name === 'br' || (isBlock(node) && !text.endsWith('\n'))) text += '\n';
    }
  }
  return text;
}

export function anchorOf({ name, attribs }: Element): string | undefined {
  return attribs.id || (name === 'a' ? attribs.name : undefined) || undefined;
}

export function descendants(element: Element): Element[] {
  return element.children.filter(isElement).flatMap((child) => [child, ...descendants(child)]);
}

/** The attribute in which rendered Markdown says what line an element came from. */
export const LINE_ATTRIBUTE = 'data-stilltrue-line';

export function lineOf(element: Element): number | undefined {
  const line = element.attribs[LINE_ATTRIBUTE];
  return line === undefined ? undefined : Number(line);
}
