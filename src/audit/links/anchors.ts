import { orUnreadable, Unreadable } from '../../base/errors.js';
import { groupBy } from '../../base/lists.js';
import { once, remembered } from '../../base/once.js';
import { nearest } from '../../base/words.js';
import type { Page } from '../../formats/markup/page.js';
import { type Audited, absenceWords } from '../audited.js';
import { doManyFail, doubtsAmong, MANY } from '../doubts.js';
import type { CodeText } from '../source/code-text.js';
import { isSwapped } from '../source/words.js';
import type { DeadLink, Link } from './links.js';

/** Browsers, hosts and generators make these by themselves. */
const MADE_UP = /^(top|content|readme|L\d+.*|(fn|footnote|user-content|module)\W.*|id\d+|[!/:].*|__.*)$/i;
const LINK_TARGET = /\]\([^)\n]*\)|\]: *\S+|href=\S+|<<[^>\n]*>>|xref:\S+/g;
/** A comment, template tag or component through which a plugin may add headings to a page. */
const FILLED_IN =
  /<!--[^>]*\b(include|insert|import|snippet|embed)|\{%|^\{\{|^::: +\w+\.\w|\bexec=|^<[A-Z]\w+[^>]*\/>/m;
/** A link with no words, such as an icon, is there for its title or for a script, and not to be followed. */
const WITHOUT_WORDS = /href="#([^"]+)"[^<>]*>[^\w<]*<\/a|\[[^\w\]]*\]\(#([^\s)]+)/g;
/** Such a path is resolved against the page's address, which the source does not settle. */
const ONLY_DOTS = /^[./]+#/;
const LAYOUTS = '**/{_layouts,layouts,_includes,_templates,overrides,theme}/**/*.{html,njk,liquid,hbs}';

interface Anchored {
  link: Link;
  page: Page;
  anchor: string;
}

/** The links to an anchor that their page does not have. */
export async function deadAnchors(links: Link[], audited: Audited): Promise<DeadLink[]> {
  const all = links.flatMap((link): Anchored[] => {
    const { target, href } = link;
    const isJudged = 'page' in target && target.anchor && !MADE_UP.test(target.anchor) && !ONLY_DOTS.test(href);
    return isJudged ? [{ link, page: target.page, anchor: target.anchor ?? '' }] : [];
  });
  const byPage = groupBy(all, ({ page }) => page.path);
  const pages = await Promise.all(
    [...byPage.values()].map(async (into) => ({ into, absent: await absentOf(into, audited) })),
  );
  const distinct = (list: Anchored[]): number => new Set(list.map(({ page, anchor }) => page.path + anchor)).size;
  const doFail = (absent: Absent[], among: Anchored[]): boolean =>
    doManyFail(distinct(absent.filter(({ commit }) => !commit)), distinct(among));
  const allAbsent = pages.flatMap(({ absent }) => absent);
  const doFailAllOver = doFail(allAbsent, all);
  const code = await audited.code();
  const shortened = allAbsent.filter(isShortened);
  return pages.flatMap(({ into, absent }) => {
    const isMisread = doFailAllOver || doFail(absent, into);
    return absent.map((each) => {
      const { link, page, anchor, commit } = each;
      const meant = nearest(anchor, anchorsOn(page));
      const isExplained = commit || nearest(anchor, [meant ?? ''], 2);
      const slips = [...new Set(anchorsOn(page))].filter(
        (other) => /^[\w.-]+$/.test(other) && isSlipFor(anchor, other),
      );
      const quote = absenceWords('no such anchor', commit, meant && `#${meant}`);
      return {
        link,
        lack: `${page.path} has no such anchor`,
        against: { where: page.path, url: page.url, quote },
        commit,
        doubts: doubtsAmong(
          isShortened(each) ? 'shortened-anchor' : isMisread && !isExplained && 'links-fail',
          isShortened(each) && distinct(shortened) >= MANY && 'links-fail',
          isOfCode(each, code) && 'made-by-site',
        ),
        mend: slips.length === 1 ? { from: link.href, to: link.href.replace(/#.*/, () => `#${slips[0]}`) } : undefined,
      };
    });
  });
}

export function anchorsOn({ sections }: Page): string[] {
  return sections.flatMap(({ anchor, aliases }) => [anchor ?? [], aliases].flat());
}

type Absent = Anchored & { commit?: string };

/** Of the links into one page, those whose anchor it lacks, each with the commit that took the anchor out. */
async function absentOf(into: Anchored[], audited: Audited): Promise<Absent[]> {
  const [{ page }] = into as [Anchored];
  if (page.sections.some(({ unexpanded }) => unexpanded)) return [];
  // Generators differ in what they do with punctuation, and a link may be written for any of them.
  const present = new Set([...anchorsOn(page), ...page.sections.map(({ heading }) => heading)].map(lettersOf));
  const absent = into.filter(({ anchor }) => !present.has(lettersOf(anchor)));
  const source = absent.length > 0 ? await audited.sourceOf(page) : undefined;
  if (!source) return absent;
  if (FILLED_IN.test(source.text)) return [];
  // The templates that a site puts around its pages have ids too.
  const laidOut = await orUnreadable(audited.textsOf(LAYOUTS));
  if (laidOut instanceof Unreadable) {
    audited.problems.push(laidOut.problem);
    return [];
  }
  const written = writtenAnchors([source, ...laidOut].map(({ text }) => text).join('\n'));
  const dead = absent.filter(({ anchor }) => !written.has(lettersOf(anchor)));
  const earlier = new Map<string, Set<string>>();
  const removalOf = once((letters: string) =>
    audited.history.since(source.path, (text) => !remembered(earlier, text, () => writtenAnchors(text)).has(letters)),
  );
  return Promise.all(
    dead.map(async (each) => ({ ...each, commit: (await removalOf(lettersOf(each.anchor)))?.commit })),
  );
}

/** One letter is off, and it is none that starts a word or counts a series. */
function isSlipFor(anchor: string, other: string): boolean {
  const outline = (text: string): string => text.replace(/(?<=[a-z])[a-z]+/gi, '');
  return outline(anchor) === outline(other) && (nearest(anchor, [other], 1) !== undefined || isSwapped(anchor, other));
}

/** A site may leave a heading's badge or arguments out of its anchor, and then number those that are alike. */
function isShortened({ link, page, anchor }: Anchored): boolean {
  const meant = [anchor, anchor.replace(/[-_]\d+$/, '')].map(lettersOf);
  const starts = page.sections.map(({ heading }) => lettersOf(heading.replace(/[[(<{].*/, '')));
  return link.form !== 'file' && starts.some((start) => meant.includes(start));
}

/** The anchors of headings are in lower case, and those that a site makes for the API of the code are not. */
function isOfCode({ link, anchor }: Anchored, code: CodeText): boolean {
  return link.form !== 'file' && /^[\w.]*[A-Z.][\w.]*$/.test(anchor) && code.has(anchor.replace(/.*\./, ''));
}

/** What looks like a heading or an id in a page's source, in case its generator reads more there than we do. */
function writtenAnchors(text: string): Set<string> {
  const marks = text
    .replace(LINK_TARGET, ']')
    .matchAll(/^#{2,6} (.+?)(?=\{|$)|[{[]:? ?#([^\s}\]]+)|\b(?:id|name|anchor)=["']?([^\s"'>}]+)/gm);
  return new Set([...marks, ...text.matchAll(WITHOUT_WORDS)].map((match) => lettersOf(match.slice(1).join(''))));
}

function lettersOf(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}
