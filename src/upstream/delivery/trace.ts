import type { Release } from '../git/releases.js';
import type { Repository } from '../git/repository.js';
import { closedIssues } from '../tracker/closing-words.js';
import { History } from './history.js';
import { prOfSubject, saysRevert } from './messages.js';

/** What to look for in the history: a commit, else the commits that name a PR, else those that close an issue. */
export interface Lead {
  commit?: string;
  pr?: number;
  issue?: number;
}

/** The commits that are asked about. */
export interface Scope {
  repo?: string;
  releases: Release[];
  branch?: string;
  /** The commits of the releases, the branch and any other version. */
  tips: string[];
}

/** Where a fix went. */
export interface Trace {
  /** The PR of the commit that was found. */
  pr?: number;
  /** Whether it was found as the fix of an issue. */
  closes?: boolean;
  commit: string;
  first?: string;
  revertedBy?: string;
  /** Whether each of the scope's tips has the fix. */
  has: (boolean | null)[];
  note?: string;
}

export async function traceAll(leads: Lead[], scope: Scope, repository: Repository): Promise<(Trace | null)[]> {
  const history = await History.read(repository, scope.tips);
  return leads.map((lead) => {
    const named =
      (lead.commit ? history.get(lead.commit) : undefined) ??
      history.commits.find((each) => lead.pr && prOfSubject(each.subject) === lead.pr);
    const commit =
      named ??
      history.commits.findLast(
        (each) =>
          lead.issue &&
          !saysRevert(each) &&
          closedIssues(`${each.subject}\n${each.body}`, scope.repo).includes(lead.issue),
      );
    if (!commit) return null;
    return {
      pr: prOfSubject(commit.subject),
      closes: !named,
      commit: commit.id,
      first: scope.releases.find((release) => history.has(release.commit, commit))?.name,
      has: scope.tips.map((tip) => history.has(tip, commit)),
    };
  });
}
