import { distinctProblems, orUnreadable, type Problem, Unreadable, VersionGone } from '../base/errors.js';
import { groupBy } from '../base/lists.js';
import { clip, count } from '../base/words.js';
import type { Page } from '../formats/markup/page.js';
import { hasPlaceholder, isDetected, sharedAddress } from '../upstream/docs/address.js';
import { Docs } from '../upstream/docs/docs.js';
import { type FoundDocs, foundSentence } from '../upstream/docs/found.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { type EditFinder, editFinder, type SectionChange } from './pages-diff.js';

export interface PageChange {
  /** Relative to the docs. */
  page: string;
  change: 'added' | 'removed' | 'edited';
  /** At the new version, or at the old one for a page that was removed. */
  url?: string;
  /** Empty unless the page was edited. */
  sections: SectionChange[];
}

export interface PageComparison {
  pages: PageChange[];
  /** How many pages were read at both versions. */
  compared: number;
  /** What was detected at each version, where nobody named the docs. */
  found: FoundDocs[];
  /** Sentences that say where the pages were read, where the user did not. */
  notices: string[];
  problems: Problem[];
}

/** The docs pages that differ between two versions, sorted by path. With no docs there are none. */
export async function comparePages(upstream: Upstream, from: Version, to: Version): Promise<PageComparison> {
  const { subject, repository, access } = upstream;
  const config = subject.docs;
  const nothing: PageComparison = { pages: [], compared: 0, found: [], notices: [], problems: [] };
  if (!config) return nothing;
  const both = <T>(read: (version: Version) => Promise<T>): Promise<[T, T]> => Promise.all([read(from), read(to)]);

  // A site has pages and text that its source lacks, so the two are not held against each other.
  if (config.fallback && (await both((version) => upstream.docs.fallsBack(version))).includes(true)) {
    const { content, ignore, fallback } = config;
    const spare = { ...subject, docs: { from: fallback, base: subject.folder, content, ignore } };
    const docs = new Docs(spare, repository, access);
    const comparison = await comparePages({ ...upstream, subject: spare, docs }, from, to);
    const notice = 'The site lacks one of the versions, so the pages of both were read from docs.fallback.';
    return { ...comparison, notices: [notice, ...comparison.notices] };
  }
  const shared = sharedAddress(config, from, to);
  if (shared) {
    const cause = hasPlaceholder(config.from) ? '' : 'docs.from has no {version}, so ';
    const message = `${cause}${from.name} and ${to.name} share the docs at ${shared}, and their pages cannot be compared`;
    return { ...nothing, problems: [{ source: 'docs', message, skipped: true }] };
  }

  access.progress(`comparing the docs of ${from.name} and ${to.name}`);
  const { docs } = upstream;
  const [old, now] = await both((version) => orUnreadable(docs.list(version)));
  const found = (await both((version) => docs.found(version))).flatMap((each) => each ?? []);
  const where = { found, notices: found.map(foundSentence) };
  if (old instanceof Unreadable || now instanceof Unreadable) {
    const failures = [old, now].filter((list) => list instanceof Unreadable);
    if (isDetected(config) && failures.filter((failure) => failure instanceof VersionGone).length === 2) {
      const notice = 'No docs were found in the repository. To compare pages, name them with --docs.';
      return { ...nothing, notices: [notice] };
    }
    return { ...nothing, ...where, problems: distinctProblems(failures.map(({ problem }) => problem)) };
  }

  const pairs = await pairPages(docs, [from, old], [to, now]);
  const listed = new Set([...old, ...now]);
  const edits = editFinder([from.name, to.name], access.cache);
  const read = async (version: Version, path: string): Promise<Page | null> => {
    const page = await docs.realPage(version, path);
    // A path that only redirects to another listed page is no page itself.
    return page && page.path !== path && listed.has(page.path) ? null : page;
  };
  const results = await Promise.all(
    pairs.map(async ([before, page]) => {
      const [was, is] = await Promise.all([orUnreadable(read(from, before)), orUnreadable(read(to, page))]);
      if (was instanceof Unreadable) return { page, problem: was.problem };
      if (is instanceof Unreadable) return { page, problem: is.problem };
      return { page, isInBoth: was && is, change: await changeOf(page, was, is, edits) };
    }),
  );
  return {
    ...where,
    pages: results.flatMap(({ change }) => (change && change.change !== seemingChange(found) ? change : [])),
    compared: results.filter(({ isInBoth }) => isInBoth).length,
    problems: [...uncompared(results), ...(await both((version) => docs.unlisted(version))).flat()],
  };
}

/**
 * The README is read only where there is no docs folder. So it seems to be removed when a folder comes, and added when
 * one goes.
 */
function seemingChange([old, now]: FoundDocs[]): PageChange['change'] | undefined {
  if (!old || !now || (old.folder === '') === (now.folder === '')) return undefined;
  return old.folder === '' ? 'removed' : 'added';
}

async function changeOf(
  page: string,
  before: Page | null,
  after: Page | null,
  edits: EditFinder,
): Promise<PageChange | null> {
  if (!after) return before && { page, change: 'removed', url: before.url, sections: [] };
  if (!before) return { page, change: 'added', url: after.url, sections: [] };
  const sections = await edits(before, after);
  return sections.length > 0 ? { page, change: 'edited', url: after.url, sections } : null;
}

/** One problem for each cause, with the pages that it kept from being compared. */
function uncompared(results: { page: string; problem?: Problem }[]): Problem[] {
  return [...groupBy(results, ({ problem }) => problem?.message ?? '').values()].flatMap((its) => {
    const [problem, pages] = [its[0]?.problem, its.map(({ page }) => page)];
    const message = `${problem?.message}; ${count(pages.length, 'page')} not compared: ${clip(pages.join(', '), 120)}`;
    return problem ? { ...problem, message } : [];
  });
}

type Listed = [version: Version, paths: string[]];

/**
 * Pairs the pages of two versions, sorted by the new path. A file that was renamed and kept its address, as from
 * `1-setup.md` to `2-setup.mdx`, is one page. A path that only one list has is paired with itself, and so is asked for
 * at both versions, since a page can leave the menu and stay on the site.
 */
async function pairPages(docs: Docs, old: Listed, now: Listed): Promise<[before: string, after: string][]> {
  const byAddress = async ([version, paths]: Listed, others: Set<string>): Promise<Map<string, string>> => {
    const own = paths.filter((path) => !others.has(path));
    return new Map(await Promise.all(own.map(async (path) => [await docs.address(version, path), path] as const)));
  };
  const [left, come] = await Promise.all([byAddress(old, new Set(now[1])), byAddress(now, new Set(old[1]))]);
  const renamed = new Map([...come].map(([address, after]) => [after, left.get(address)]));
  const paired = new Set([...renamed.values(), ...now[1]]);
  return [...now[1], ...old[1].filter((path) => !paired.has(path))]
    .sort()
    .map((after) => [renamed.get(after) ?? after, after]);
}
