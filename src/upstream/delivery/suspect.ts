import type { Edits, Span } from './edits.js';
import { type Commit, DAY, type History } from './history.js';
import {
  COPY_WORDS,
  mentions,
  namesOf,
  pickedInTrailers,
  prOf,
  REDO_WORDS,
  REVERT_WORDS,
  revertedInTrailers,
  says,
  titleOf,
} from './messages.js';

/** A whole fix or one commit of it, to be looked for elsewhere. */
export interface Original extends Span {
  /** What a message may call it. */
  names: string[];
  /** When its first commit was written. */
  written: number;
}

/** What the messages and dates of two commits say of each other. */
export interface Ties {
  /** One of the two messages names the other, or they have one title. */
  linked: boolean;
  saysRevert: boolean;
  /** It has the line that git or GitHub writes when it reverts the original. */
  trailer: boolean;
  /** One of the two is called a backport of the other, or it has the marks of a cherry-pick. */
  saysCopy: boolean;
  /** One of the two has the line that git writes when it picks the other. */
  picked: boolean;
  saysRedo: boolean;
  /** Its headline speaks of a revert or a backport, so it may hold several at once. */
  announced: boolean;
  /** It is on another line than the original: neither has the other. */
  beside: boolean;
  /** Against when the original was written. A commit that names the original, or is named by it, is always `later`. */
  timing: 'later' | 'shortly-before' | 'earlier';
}

/** A commit that may bring the original again, or undo it. Its content decides. */
export interface Suspect extends Ties {
  commit: Commit;
  edits: Edits;
  /** It gives each of the original's files a content from before the original. */
  restores: boolean;
}

/** A squash is dated when it is merged, and one fix is merged into several branches in any order. */
const SAME_TIME = 2 * DAY;
/** A fix that has another's title, or is not on the trunk, may itself be the copy, and so be made this much later. */
export const SHORTLY = 30 * DAY;

export function isAnnounced(commit: Commit): boolean {
  return says(commit, REVERT_WORDS) || says(commit, COPY_WORDS);
}

export function mentionsOf({ subject, body }: Commit): string[] {
  return mentions(`${subject}\n${body}`);
}

/** `link` says whether the commit names the original, and whether the original names it. */
export function tiesOf(
  history: History,
  { commit: origin, names, written }: Original,
  commit: Commit,
  link: { naming: boolean; named: boolean },
): Ties {
  const beside = !history.precedes(origin, commit);
  const sameTitle = titleOf(commit) === titleOf(origin);
  const picked =
    (link.naming && pickedInTrailers(commit).some((name) => names.includes(name))) ||
    (link.named && pickedInTrailers(origin).some((name) => namesOf(commit).includes(name)));
  // A cherry-pick keeps the subject and the author's date. One that has a PR of its own adds that number at the end.
  const hasMarks =
    sameTitle &&
    !says(commit, REVERT_WORDS) &&
    (commit.authored === origin.authored || mentions(commit.subject).some((name) => names.includes(name)));
  const isCalledCopy =
    (link.naming && says(commit, COPY_WORDS, names)) || (link.named && says(origin, COPY_WORDS, namesOf(commit)));
  const lead = link.naming || link.named || !beside ? 0 : written - commit.committed;
  const leeway = sameTitle || origin.joins === Infinity ? SHORTLY : SAME_TIME;
  return {
    linked: link.naming || link.named || sameTitle,
    saysRevert: says(commit, REVERT_WORDS, link.naming ? names : []),
    trailer: link.naming && revertedInTrailers(commit).some((name) => names.includes(name)),
    // Words count only beside the original, as later commits merely tell its story.
    saysCopy:
      (commit.subject === origin.subject && prOf(commit) !== undefined) ||
      (beside && (picked || hasMarks || isCalledCopy)),
    picked,
    saysRedo: link.naming && says(commit, REDO_WORDS),
    announced: isAnnounced(commit),
    beside,
    timing: lead <= 0 ? 'later' : lead <= leeway ? 'shortly-before' : 'earlier',
  };
}
