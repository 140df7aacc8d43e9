import type { AnyNode, Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { anchorOf, isBlock, isElement, isHeading, parentOf } from './elements.js';
import { mayBeShown } from './tabs.js';

const NO_TEXT = new Set('head title script style template noscript svg button select textarea iframe nav'.split(' '));
const NO_TEXT_ROLE = new Set('navigation search doc-toc doc-noteref doc-backlink'.split(' '));
/** What only a style sheet shows to be hidden or no part of the text, under the names that generators give it. */
const NO_TEXT_CLASS =
  /(?:^|\s)(?:sr-only|visually-?hidden|screen-reader-text|boring|linenos|headerlink|hash-link|fn-bracket|toctree-wrapper|md-source-file|theme-doc-version-badge)(?:\s|$)/;
const HIDING_STYLE = /(?:^|[;\s])(?:display\s*:\s*none|visibility\s*:\s*hidden)/i;
const GLYPH = /^(?:[\s#¶§↩\u200b\uf0c1]|\ufe0e|\ufe0f|🔗)*$/u;

/** Whether a reader would not take the element for part of the text. */
export function isFurniture(element: Element): boolean {
  const { name, attribs } = element;
  if (NO_TEXT.has(name) || (attribs.role !== undefined && NO_TEXT_ROLE.has(attribs.role))) return true;
  if (attribs.class !== undefined && NO_TEXT_CLASS.test(attribs.class)) return true;
  if (isHidden(element)) return !mayBeShown(element);
  return name === 'a' && attribs.href?.[0] === '#' && (isFootnoteMark(element) || isPermalink(element));
}

function isHidden({ attribs: { hidden, style, 'aria-hidden': unspoken } }: Element): boolean {
  return (
    (hidden !== undefined && hidden !== 'until-found') ||
    unspoken === 'true' ||
    (style !== undefined && HIDING_STYLE.test(style))
  );
}

/** If the mark were left in the text, the value 3 with footnote 1 would read as 31. */
function isFootnoteMark(link: Element): boolean {
  return parentOf(link)?.name === 'sup';
}

/** A link that is only a sign, or one by which a heading or term leads to itself and which is not its title. */
function isPermalink(link: Element): boolean {
  const holder = parentOf(link);
  const isTitle = holder !== undefined && (isHeading(holder) || holder.name === 'dt');
  const text = rawText(link);
  if (GLYPH.test(text)) return true;
  const target = link.attribs.href?.slice(1) ?? '';
  const own = isTitle ? [holder, parentOf(holder), link].map((each) => each && anchorOf(each)) : [];
  if (!own.includes(target) || (!link.prev && !link.next) || lettersOf(target).includes(lettersOf(text))) return false;
  // A title that is a link may be followed by a badge, which is an element.
  const hasText = (node: AnyNode): boolean => /\S/.test(DomUtils.textContent(node));
  for (let node = link.prev; node; node = node.prev) if (hasText(node)) return true;
  for (let node = link.next; node; node = node.next) if (!isElement(node) && hasText(node)) return true;
  return false;
}

function lettersOf(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
}

/** A piece of text, with the element that holds it. */
export interface Piece {
  text: string;
  holder: Element;
}

/** The text as written, with a line break after each block, as highlighters wrap lines in elements. */
export function piecesOf(holder: Element, pieces: Piece[] = []): Piece[] {
  for (const node of holder.children) {
    if (node.nodeType === 3) pieces.push({ text: node.data, holder });
    else if (isElement(node) && !isFurniture(node)) {
      piecesOf(node, pieces);
      if (node.name === 'br' || (isBlock(node) && !pieces.at(-1)?.text.endsWith('\n'))) {
        pieces.push({ text: '\n', holder });
      }
    }
  }
  return pieces;
}

export function rawText(element: Element): string {
  // Most code spans and links hold one text and nothing else.
  const only = element.children.length === 1 ? element.children[0] : undefined;
  return only?.nodeType === 3 ? only.data : joined(piecesOf(element));
}

export function joined(pieces: Piece[]): string {
  return pieces.map(({ text }) => text).join('');
}
