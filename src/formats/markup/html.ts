import type { Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { messageOf, UsageError } from '../../base/errors.js';
import { plainText } from '../../base/text-search.js';
import type { Content, Selectors } from './content.js';
import { descendants, isElement, treeOf } from './elements.js';
import type { Section } from './page.js';
import { sectionsOf } from './sections.js';
import { STAND_INS, standInOf } from './stand-in.js';

const FRAME = new Set(['header', 'footer', 'aside', 'navigation', 'banner', 'contentinfo']);

/** Reads the HTML that a markup gave, which has no template around it. */
export function parseRendered(html: string): Section[] {
  return sectionsOf([treeOf(html)]);
}

export async function parseHtml(html: string, { content, ignore }: Selectors): Promise<Content> {
  const tree = treeOf(html);
  // All are chosen first, since taking elements out changes what a selector such as `h1 + div` matches.
  const chosen = content === undefined ? undefined : await select(tree, content, 'docs.content');
  const ignored = (await Promise.all(ignore.map((selector) => select(tree, selector, 'docs.ignore')))).flat();
  const refresh = /http-equiv/i.test(html) ? refreshOf(tree) : undefined;
  if (refresh) return { refresh };
  for (const element of ignored) element.children = [];

  const roots = chosen?.length ? chosen : usualContent(tree);
  const sections = sectionsOf(roots);
  const fields = sections.length <= 3 ? roots.flatMap(descendants) : [];
  const title = DomUtils.findOne(({ name }) => name === 'title', tree.children);
  const standIn = standInOf(sections, {
    title: title ? plainText(DomUtils.textContent(title)) : '',
    form: fields.some(({ name }) => name === 'form'),
    password: fields.some(({ attribs }) => attribs.type?.toLowerCase() === 'password'),
  });
  if (standIn) return { fault: standIn, cause: STAND_INS[standIn] };
  if (chosen?.length === 0) return { fault: 'selector', cause: `has nothing that matches docs.content (${content})` };
  return sections.length > 0 ? { sections } : { fault: 'empty', cause: 'has no text' };
}

/** The elements that pass the test, but none within another, so that no text counts twice. */
function outermost(parent: Element, test: (element: Element) => boolean): Element[] {
  return parent.children.filter(isElement).flatMap((child) => (test(child) ? [child] : outermost(child, test)));
}

async function select(tree: Element, selector: string, key: string): Promise<Element[]> {
  if (/^[a-z]+$/.test(selector)) return outermost(tree, ({ name }) => name === selector);
  const { load } = await import('cheerio/slim');
  try {
    const matches = new Set(load('')(tree).find(selector));
    return outermost(tree, (element) => matches.has(element));
  } catch (error) {
    if (error instanceof RangeError) throw error;
    throw new UsageError(`${key}: "${selector}" is not a CSS selector (${messageOf(error).trim()})`);
  }
}

/** Where site generators put the text, without the parts of the template that stand in it. */
function usualContent(tree: Element): Element[] {
  const mains = outermost(tree, ({ name, attribs }) => name === 'main' || attribs.role === 'main');
  const within = mains.length > 0 ? mains : [tree];
  const articles = within.flatMap((root) => outermost(root, ({ name }) => name === 'article'));
  // An article without the page's title is a card within the text.
  const isText =
    articles.length === 1 && articles.some((each) => outermost(each, ({ name }) => name === 'h1').length > 0);
  const roots = isText ? articles : within;
  const isFrame = ({ name, attribs }: Element): boolean =>
    roots[0] === tree ? FRAME.has(name) || FRAME.has(attribs.role ?? '') : name === 'footer';
  for (const root of roots) {
    const parts = outermost(root, (each) => isFrame(each) || ['section', 'blockquote'].includes(each.name));
    for (const part of parts.filter(isFrame)) part.children = [];
  }
  return roots;
}

/** A refresh in `noscript`, or one that names no address, is no move of the page. */
function refreshOf(tree: Element): string | undefined {
  const found = outermost(tree, ({ name }) => name === 'noscript' || name === 'meta');
  const content = found.find(({ attribs }) => attribs['http-equiv']?.toLowerCase() === 'refresh')?.attribs.content;
  return /^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content ?? '')?.[1]?.trim();
}
