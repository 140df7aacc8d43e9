import type { Problem } from '../../base/errors.js';
import type { Repository } from '../git/repository.js';
import type { Notes } from '../notes/notes.js';
import { findSquashes, type Squash } from './by-content.js';
import { headFinder } from './by-head.js';
import { ByMessage } from './by-message.js';
import { entryFinder, listingsOf, type NotesListing } from './by-notes.js';
import { lookInFiles } from './contents.js';
import type { Diffs } from './diffs.js';
import { type Fix, fixAt, type Lead } from './fix.js';
import type { History } from './history.js';
import { label, prOf, shortId } from './messages.js';
import { mayHaveMerged, type Pull, readPulls } from './pulls.js';
import { allTips, type Scope } from './scope.js';

/** What became of a lead. A PR has one fix at most, and an issue one for each commit that claims to close it. */
export interface Located {
  lead: Lead;
  pull?: Pull;
  fixes: Fix[];
  /** With no fix: the entries of release notes that list its number. */
  listings: NotesListing[];
  /** With no fix: no commit is like the PR, and the branch's files are without its change. */
  absent?: boolean;
  /** With no fix: what was seen that neither finds it nor rules it out. */
  hint?: string;
  /** Something could not be read, so a later run may know more. */
  problems: Problem[];
}

export interface Sources {
  repository: Repository;
  notes: Notes;
  scope: Scope;
  history: History;
  diffs: Diffs;
}

/** Finds each lead's commit: by the tracker, by the PR's head and the messages that agree with it, and last by the notes. */
export async function locate(sources: Sources, leads: Lead[]): Promise<Located[]> {
  const { repository, scope, history, diffs } = sources;
  const heads = leads.flatMap(({ head }) => head ?? []);
  const pulls = await readPulls(repository, history, allTips(scope), heads);
  const searches = leads.map((lead): Located => {
    return { lead, pull: pulls.get(lead.head ?? ''), fixes: [], listings: [], problems: [] };
  });
  const [byMessage, byHead] = [new ByMessage(history, diffs, scope), headFinder(history)];
  await diffs.load(searches.flatMap(({ lead, pull }) => (lead.pr ? byMessage.spansFor(lead.pr, pull) : [])));

  for (const search of searches) {
    const { lead, pull } = search;
    const [commit, { pr, issue }] = [history.get(lead.commit), lead];
    const named = pr && !commit ? (byMessage.pr(pr, pull) ?? (pull && byHead(pr, pull))) : undefined;
    const fix = commit ? fixAt(history, commit, lead, `the tracker names ${shortId(commit)}`) : named;
    // "Closes #12" may close a PR that was given up, so a number with a pull ref is never taken for an issue.
    search.fixes = fix ? [{ ...fix, written: pull?.written }] : issue && !lead.head ? byMessage.issue(issue) : [];
    if (pr && byMessage.isInheritedNumber(pr))
      search.hint = `#${pr} is named only in the history from before this repository's own numbers began`;
  }
  const open = (): Located[] => searches.filter(({ fixes }) => fixes.length === 0);
  await byContent(sources, open());
  await byNotes(sources, open(), byMessage);
  return searches;
}

async function byContent({ repository, scope, history, diffs }: Sources, open: Located[]): Promise<void> {
  const cases = open.flatMap((search) => (search.pull?.base ? { search, pull: search.pull } : []));
  const pulls = cases.map(({ pull }) => pull);
  const matches = await findSquashes(history, diffs, pulls, history.commits);
  for (const { search, pull } of cases) {
    const match = matches.get(pull);
    if (match) takeMatch(history, search, match);
  }
  const tip = scope.branch;
  const unmatched = cases.filter(({ pull }) => !matches.has(pull) && diffs.edits(pull).size > 0);
  const shown = await lookInFiles(repository, diffs, tip ? unmatched.map(({ pull }) => ({ change: pull, tip })) : []);
  for (const [index, { search }] of unmatched.entries()) {
    search.absent = shown[index] === 'absent';
    if (shown[index] === 'unread') search.problems.push(lacksContent(search));
  }
}

function takeMatch(history: History, search: Located, { commit, content }: Squash): void {
  const { pr } = search.lead;
  if (content === 'holds') {
    const fix = fixAt(history, commit, { pr }, `${label(commit)} makes the change of the head of #${pr}`);
    search.fixes = [{ ...fix, written: search.pull?.written, superseded: prOf(commit) !== undefined }];
  } else if (content === 'resembles') search.hint = `${label(commit)} makes only a part of the change of #${pr}`;
  else search.problems.push(lacksContent(search));
}

function lacksContent({ lead }: Located): Problem {
  return { source: 'git', message: `the clone lacks the content to compare #${lead.pr} with` };
}

async function byNotes({ notes, scope, history }: Sources, open: Located[], byMessage: ByMessage): Promise<void> {
  const numbered = open.filter(({ lead }) => lead.pr ?? lead.issue);
  const latest = scope.releases.at(-1);
  if (!latest || numbered.length === 0) return;
  const { lines, problems } = await notes.between(undefined, { ...latest, roles: [] });
  const [listings, commitOf] = [listingsOf(lines, scope), entryFinder(history, scope)];
  for (const search of numbered) {
    const { lead, pull } = search;
    const number = lead.pr ?? lead.issue ?? 0;
    search.problems.push(...problems);
    search.listings = (listings.get(number) ?? []).filter(({ release }) => {
      const tagged = history.get(release.commit);
      return tagged && (pull ? mayHaveMerged(history, pull, tagged) : !byMessage.isInherited(tagged));
    });
    const [listing] = search.listings;
    const commit = listing && commitOf(listing);
    if (!commit) continue;
    const proof = `the notes of ${listing.release.name} list #${number} as ${shortId(commit)}`;
    search.fixes = [fixAt(history, commit, { pr: lead.head || !lead.issue ? lead.pr : undefined }, proof)];
  }
}
