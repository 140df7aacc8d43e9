import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import { clip, count } from '../base/words.js';
import type { Page } from '../formats/markup/page.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { changedSections, type SectionChange, versionMask } from './pages-diff.js';

export type { SectionChange };

export interface PageChange {
  /** Relative to `docs.from`. */
  page: string;
  change: 'added' | 'removed' | 'edited';
  /** At the new version, or at the old one for a page that was removed. */
  url?: string;
  /** Empty unless the page was edited. */
  sections: SectionChange[];
}

export interface PageComparison {
  pages: PageChange[];
  problems: Problem[];
}

/** The docs pages that differ between two versions, sorted by path. With no docs in the watch there are none. */
export async function comparePages(upstream: Upstream, from: Version, to: Version): Promise<PageComparison> {
  const { docs, subject, access } = upstream;
  if (!subject.docs) return { pages: [], problems: [] };
  if (!subject.docs.from.includes('{version}')) {
    const message = 'docs.from has no {version}, so the pages of two versions cannot be compared';
    return { pages: [], problems: [{ source: 'docs', message, skipped: true }] };
  }
  access.progress(`comparing the docs of ${from.name} and ${to.name}`);
  const lists = await Promise.all([from, to].map((version) => orUnreadable(docs.list(version))));
  const unlisted = lists.flatMap((list) => (list instanceof Unreadable ? [list.problem] : []));
  if (unlisted.length > 0) return { pages: [], problems: distinctProblems(unlisted) };

  const listed = new Set((lists as string[][]).flat());
  const mask = versionMask([from.name, to.name]);
  // A page that one list lacks is asked for all the same, since a page can leave the menu and stay on the site.
  const read = async (version: Version, path: string): Promise<Page | null | Unreadable> => {
    const page = await orUnreadable(docs.page(version, path));
    return page && !(page instanceof Unreadable) && isStandingIn(page, path, listed) ? null : page;
  };
  const paths = [...listed].sort();
  const results = await Promise.all(
    paths.map(async (page): Promise<PageChange | Unreadable | null> => {
      const [before, after] = await Promise.all([read(from, page), read(to, page)]);
      if (before instanceof Unreadable) return before;
      if (after instanceof Unreadable) return after;
      if (!after) return before && { page, change: 'removed', url: before.url, sections: [] };
      if (!before) return { page, change: 'added', url: after.url, sections: [] };
      const sections = changedSections(before, after, mask);
      return sections.length > 0 ? { page, change: 'edited', url: after.url, sections } : null;
    }),
  );
  return {
    pages: results.flatMap((each) => (each instanceof Unreadable ? [] : (each ?? []))),
    problems: [...uncompared(paths, results), ...(await docs.unlisted(from)), ...(await docs.unlisted(to))],
  };
}

/** A path that only redirects to another listed page is no page itself. */
function isStandingIn(page: Page, path: string, listed: Set<string>): boolean {
  return page.path !== path && listed.has(page.path);
}

/** One problem for each cause, with the pages that it kept from being compared. */
function uncompared(paths: string[], results: unknown[]): Problem[] {
  const causes = new Map<string, { problem: Problem; pages: string[] }>();
  for (const [index, result] of results.entries()) {
    if (!(result instanceof Unreadable)) continue;
    const cause = causes.get(result.message) ?? { problem: result.problem, pages: [] };
    cause.pages.push(paths[index] ?? '');
    causes.set(result.message, cause);
  }
  return [...causes.values()].map(({ problem, pages }) => ({
    ...problem,
    message: `${problem.message}; ${count(pages.length, 'page')} not compared: ${clip(pages.join(', '), 120)}`,
  }));
}
