import type { Element } from 'domhandler';
import { isElement, outermost, parentOf } from './elements.js';
import { isFurniture, rawText } from './furniture.js';

const FRAME = new Set(['header', 'footer', 'aside', 'navigation', 'banner', 'contentinfo']);
/** The most that a menu or a footer says outside its links. */
const TEMPLATE_CHARS = 100;

const named =
  (...names: string[]) =>
  ({ name }: Element): boolean =>
    names.includes(name);

/** Where site generators put the text, without the parts of the template that stand in it. */
export function usualContent(tree: Element): Element[] {
  const mains = outermost(tree, ({ name, attribs }) => name === 'main' || attribs.role === 'main');
  const within = mains.length > 0 ? mains : [tree];
  const articles = within.flatMap((root) => outermost(root, named('article')));
  // An article without the page's title is a card within the text.
  const isText = articles.length === 1 && articles.some((each) => outermost(each, named('h1')).length > 0);
  const roots = isText ? articles : within;
  const isFrame = ({ name, attribs }: Element): boolean =>
    roots[0] === tree ? FRAME.has(name) || FRAME.has(attribs.role ?? '') : name === 'footer';
  for (const root of roots) {
    const parts = outermost(root, (each) => isFrame(each) || ['section', 'blockquote'].includes(each.name));
    for (const part of parts.filter(isFrame)) part.children = [];
  }
  if (roots[0] === tree) dropUnnamedFrame(tree);
  return roots;
}

/** A template of plain `div`s is told by its menu, which stands beside the element that holds the title and text. */
function dropUnnamedFrame(tree: Element): void {
  const [title] = outermost(tree, named('h1'));
  let holder = title && parentOf(title);
  if (!title || !holder || lengthOf(holder) === lengthOf(title)) return;
  for (let parent = parentOf(holder); parent; holder = parent, parent = parentOf(parent)) {
    const beside = parent.children.filter(isElement).filter((each) => each !== holder && !isFurniture(each));
    const frame = beside.filter(saysLittle);
    if (frame.some((each) => linked(each) * 2 > lengthOf(each))) for (const part of frame) part.children = [];
  }
}

function saysLittle(element: Element): boolean {
  if (element.name !== 'div' || outermost(element, named('h1', 'h2', 'pre', 'table', 'dl', 'code')).length > 0) {
    return false;
  }
  return lengthOf(element) - linked(element) <= TEMPLATE_CHARS;
}

function linked(element: Element): number {
  return outermost(element, named('a')).reduce((sum, link) => sum + lengthOf(link), 0);
}

function lengthOf(element: Element): number {
  return rawText(element).replace(/\s+/g, '').length;
}
