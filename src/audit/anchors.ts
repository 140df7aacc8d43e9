import { append } from '../base/append.js';
import type { Page } from '../formats/markup/page.js';
import type { Audited } from './audited.js';
import type { Link } from './links.js';

/** Browsers, hosts and generators make these by themselves. */
const MADE_UP = /^(top|content|readme|L\d+.*|(fn|footnote|user-content|module)\W.*|id\d+|[!/:].*|__.*)$/i;
const LINK_TARGET = /\]\([^)\n]*\)|\]: *\S+|href=\S+|<<[^>\n]*>>|xref:\S+/g;
/** A comment, template tag or component through which a plugin may add headings to a page. */
const FILLED_IN = /<!--[^>]*\b(include|insert|import|snippet|embed)|\{%|^::: +\w+\.\w|\bexec=|^<[A-Z]\w+[^>]*\/>/m;
/** Such a path is resolved against the page's address, which the source does not settle. */
const ONLY_DOTS = /^[./]+#/;
/** The configs that are programs, in which a site can bring its own way of making ids. */
const SITE_SCRIPTS = '**/{.vitepress/config.*,.vuepress/config.*,docusaurus.config.*,astro.config.*,conf.py}';
const MAKES_IDS = /slugify|slug_func/;

export interface DeadAnchor {
  link: Link;
  page: Page;
  anchor: string;
  doubt?: string;
}

/** The links to an anchor that their page does not have. */
export async function deadAnchors(links: Link[], audited: Audited): Promise<DeadAnchor[]> {
  const byPage = new Map<string, DeadAnchor[]>();
  for (const link of links) {
    const { target } = link;
    if ('page' in target && target.anchor && !MADE_UP.test(target.anchor) && !ONLY_DOTS.test(link.href))
      append(byPage, target.page.path, { link, page: target.page, anchor: target.anchor });
  }
  const found: DeadAnchor[] = [];
  for (const all of byPage.values()) {
    const [{ page }] = all as [DeadAnchor];
    if (page.sections.some(({ unexpanded }) => unexpanded)) continue;
    // Generators differ in what they do with punctuation, and a link may be written for any of them.
    const present = new Set([...anchorsOn(page), ...page.sections.map(({ heading }) => heading)].map(lettersOf));
    const absent = all.filter(({ anchor }) => !present.has(lettersOf(anchor)));
    const text = absent.length > 0 ? await sourceOf(page, audited) : '';
    if (FILLED_IN.test(text)) continue;
    const written = writtenAnchors(text);
    const dead = absent.filter(({ anchor }) => !written.has(lettersOf(anchor)));
    const distinct = (list: DeadAnchor[]): number => new Set(list.map(({ anchor }) => anchor)).size;
    const doMostFail = distinct(dead) >= 3 && distinct(dead) > distinct(all) / 2;
    const doubt =
      (doMostFail && 'most links into that page fail, so its anchors may be generated') ||
      (dead.length > 0 && (await audited.shared(makesOwnIds)) && 'the site makes its anchors in a way of its own') ||
      undefined;
    for (const each of dead) found.push({ ...each, doubt });
  }
  return found;
}

export function anchorsOn({ sections }: Page): string[] {
  return sections.flatMap(({ anchor, aliases }) => [anchor ?? [], aliases].flat());
}

async function makesOwnIds({ upstream: { repository, source }, version }: Audited): Promise<boolean> {
  const entries = await repository.files(version.commit, SITE_SCRIPTS);
  const scripts = await Promise.all(entries.map((entry) => source.files.open(entry)));
  return scripts.some(({ text }) => MAKES_IDS.test(text));
}

/** Empty where the page is no file of the version. */
async function sourceOf(page: Page, { upstream, version }: Audited): Promise<string> {
  const path = upstream.docs.published ? undefined : await upstream.docs.file(version, page.path);
  const entry = path && (await upstream.repository.tree(version.commit)).get(path);
  return entry ? (await upstream.source.files.open(entry)).text : '';
}

/** What looks like a heading or an id in a page's source, in case its generator reads more there than we do. */
function writtenAnchors(text: string): Set<string> {
  const marks = text
    .replace(LINK_TARGET, ']')
    .matchAll(/^#{2,6} (.+?)(?=\{|$)|[{[]:? ?#([^\s}\]]+)|\b(?:id|name|anchor)=["']?([^\s"'>}]+)/gm);
  return new Set([...marks].map((match) => lettersOf(match.slice(1).join(''))));
}

function lettersOf(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
