import { distinctProblems, orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import type { Page } from '../upstream/docs/page.js';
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
  access.progress(`Comparing the docs of ${from.name} and ${to.name}`);
  const lists = await Promise.all([from, to].map((version) => orUnreadable(docs.list(version))));
  if (lists.some((list) => list instanceof Unreadable)) return { pages: [], problems: problemsOf(lists) };

  const listed = new Set((lists as string[][]).flat());
  const mask = versionMask([from.name, to.name]);
  // A page that one list lacks is asked for all the same, since a page can leave the menu and stay on the site.
  const read = async (version: Version, path: string): Promise<Page | null | Unreadable> => {
    const page = await orUnreadable(docs.page(version, path));
    return page && !(page instanceof Unreadable) && isStandingIn(page, path, listed) ? null : page;
  };
  const results = await Promise.all(
    [...listed].sort().map(async (page): Promise<(PageChange | Unreadable)[]> => {
      const [before, after] = await Promise.all([read(from, page), read(to, page)]);
      if (before instanceof Unreadable || after instanceof Unreadable) {
        return [before, after].filter((each) => each instanceof Unreadable);
      }
      if (!after) return before ? [{ page, change: 'removed', url: before.url, sections: [] }] : [];
      if (!before) return [{ page, change: 'added', url: after.url, sections: [] }];
      const sections = changedSections(before, after, mask);
      return sections.length > 0 ? [{ page, change: 'edited', url: after.url, sections }] : [];
    }),
  );
  const found = results.flat();
  return {
    pages: found.filter((each): each is PageChange => !(each instanceof Unreadable)),
    problems: problemsOf(found),
  };
}

/** A path that only redirects to another listed page is no page itself. */
function isStandingIn(page: Page, path: string, listed: Set<string>): boolean {
  return page.path !== path && listed.has(page.path);
}

function problemsOf(results: unknown[]): Problem[] {
  return distinctProblems(results.flatMap((each) => (each instanceof Unreadable ? [each.problem] : [])));
}
