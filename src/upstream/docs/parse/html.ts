import { type CheerioAPI, load } from 'cheerio/slim';
import { Element } from 'domhandler';
import { messageOf, UsageError } from '../../../base/errors.js';
import { plainText } from '../../../base/text-search.js';
import type { Content, Selectors } from './content.js';
import { descendants } from './elements.js';
import { sectionsOf } from './sections.js';
import { STAND_INS, standInOf } from './stand-in.js';

export function parseHtml(html: string, { content, ignore }: Selectors): Content {
  const $ = load(html);
  // Chosen first, since taking elements out changes what a selector such as `h1 + div` matches.
  const chosen = content === undefined ? undefined : outermost(select($, content, 'docs.content'));
  const ignored = new Set(ignore.flatMap((selector) => select($, selector, 'docs.ignore')));
  const refresh = /http-equiv/i.test(html) ? refreshOf($) : undefined;
  if (refresh) return { refresh };
  for (const element of ignored) $(element).remove();

  const roots = (chosen?.length ? chosen : usualContent($)).filter((root) => !ignored.has(root));
  const sections = sectionsOf(roots);
  const fields = /<form|<input/i.test(html) && sections.length <= 3 ? roots.flatMap(descendants) : [];
  const standIn = standInOf(sections, {
    title: /<title/i.test(html) ? plainText($('title').first().text()) : '',
    form: fields.some(({ name }) => name === 'form'),
    password: fields.some(({ attribs }) => attribs.type?.toLowerCase() === 'password'),
  });
  if (standIn) return { fault: standIn, cause: STAND_INS[standIn] };
  if (chosen?.length === 0) return { fault: 'selector', cause: `has nothing that matches docs.content (${content})` };
  return sections.length > 0 ? { sections } : { fault: 'empty', cause: 'has no text' };
}

function select($: CheerioAPI, selector: string, key: string): Element[] {
  try {
    return $.root().find(selector).toArray();
  } catch (error) {
    throw new UsageError(`${key}: "${selector}" is not a CSS selector (${messageOf(error).trim()})`);
  }
}

/** So that the text of a match within a match counts once. */
function outermost(elements: Element[]): Element[] {
  const all = new Set<unknown>(elements);
  const isNested = (node: Element['parent']): boolean => node !== null && (all.has(node) || isNested(node.parent));
  return elements.filter(({ parent }) => !isNested(parent));
}

/** Where site generators put the text, without the parts of the template that stand in it. */
function usualContent($: CheerioAPI): Element[] {
  const main = $('main, [role=main]').first();
  const articles = main.length > 0 ? main.find('article') : $('article');
  // An article without the page's title is a card within the text.
  const marked = articles.length === 1 && articles.find('h1').length > 0 ? articles : main;
  if (marked.length > 0) {
    marked.children('footer').remove();
    return marked.toArray();
  }
  $('header, footer, aside, [role=navigation], [role=banner], [role=contentinfo]').not('article *, section *').remove();
  return [wholeOf($)];
}

/** One element around the whole document, which need not have a `body`. */
export function wholeOf($: CheerioAPI): Element {
  return new Element('body', {}, $.root().contents().toArray());
}

/** A refresh in `noscript`, or one that names no address, is no move of the page. */
function refreshOf($: CheerioAPI): string | undefined {
  const content = $('meta[http-equiv=refresh i]').not('noscript *').attr('content') ?? '';
  return /^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content)?.[1]?.trim();
}
