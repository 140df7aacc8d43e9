import type { Element } from 'domhandler';
import { DomUtils } from 'htmlparser2';
import { messageOf, UsageError } from '../../base/errors.js';
import { plainText } from '../../base/text-search.js';
import { countUpTo } from '../lines.js';
import type { Content, Selectors } from './content.js';
import { descendants, outermost, treeOf, treesOf } from './elements.js';
import type { Section } from './page.js';
import { sectionsOf } from './sections.js';
import type { Unexpanded } from './source.js';
import { STAND_INS, standInOf } from './stand-in.js';
import { usualContent } from './usual-content.js';

/** How many of the things that were not expanded a section names. */
const MAX_NAMED = 10;

/** Reads the HTML that a markup gave, which has no template around it. */
export function parseRendered(html: string, unexpanded: Unexpanded[]): Section[] {
  const sections = sectionsOf(treesOf(html));
  const starts = sections.map(({ line = 0 }) => line);
  for (const { line, written } of unexpanded) {
    // All the sections of an included file start at the line that includes it.
    for (const section of sections.slice(sectionAt(starts, line), countUpTo(starts, line))) {
      section.unexpanded ??= [];
      if (section.unexpanded.length < MAX_NAMED && !section.unexpanded.includes(written))
        section.unexpanded.push(written);
    }
  }
  return sections.filter(isSomething);
}

/** The first of the sections that a line is part of. */
function sectionAt(starts: number[], line: number): number {
  const [before, through] = [countUpTo(starts, line - 1), countUpTo(starts, line)];
  return through - before === 1 ? before : before - 1;
}

function isSomething({ heading, blocks, unexpanded }: Section): boolean {
  return heading !== '' || blocks.length > 0 || unexpanded !== undefined;
}

export async function parseHtml(html: string, { content, ignore }: Selectors): Promise<Section[] | Content> {
  const tree = treeOf(html);
  // All are chosen first, since taking elements out changes what a selector such as `h1 + div` matches.
  const chosen = content === undefined ? undefined : await select(tree, content, 'docs.content');
  const ignored = (await Promise.all(ignore.map((selector) => select(tree, selector, 'docs.ignore')))).flat();
  const refresh = /http-equiv/i.test(html) ? refreshOf(tree) : undefined;
  if (refresh) return { refresh };
  for (const element of ignored) element.children = [];

  const roots = chosen?.length ? chosen : usualContent(tree);
  const sections = sectionsOf(roots).filter(isSomething);
  const fields = sections.length <= 3 ? roots.flatMap((root) => descendants(root)) : [];
  const title = DomUtils.findOne(({ name }) => name === 'title', tree.children);
  const standIn = standInOf(sections, {
    title: title ? plainText(DomUtils.textContent(title)) : '',
    form: fields.some(({ name }) => name === 'form'),
    password: fields.some(({ attribs }) => attribs.type?.toLowerCase() === 'password'),
  });
  if (standIn) return { fault: standIn, cause: STAND_INS[standIn] };
  if (chosen?.length === 0) return { fault: 'selector', cause: `has nothing that matches docs.content (${content})` };
  return sections.length > 0 ? sections : { fault: 'empty', cause: 'has no text' };
}

async function select(tree: Element, selector: string, key: string): Promise<Element[]> {
  if (/^[a-z]+$/.test(selector)) return outermost(tree, ({ name }) => name === selector);
  const { load } = await import('cheerio/slim');
  try {
    const matches = new Set(load('')(tree).find(selector));
    return outermost(tree, (element) => matches.has(element));
  } catch (error) {
    throw new UsageError(`${key}: "${selector}" is not a CSS selector (${messageOf(error).trim()})`);
  }
}

/** A refresh in `noscript`, or one that names no address, is no move of the page. */
function refreshOf(tree: Element): string | undefined {
  const found = outermost(tree, ({ name }) => name === 'noscript' || name === 'meta');
  const content = found.find(({ attribs }) => attribs['http-equiv']?.toLowerCase() === 'refresh')?.attribs.content;
  return /^\s*[\d.]+\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content ?? '')?.[1]?.trim();
}
