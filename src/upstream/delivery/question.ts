import { Unreadable } from '../../base/errors.js';
import type { TrackEntry } from '../../watch/watch.js';
import type { Answers, Item } from '../tracker/item.js';
import type { Lead } from './fix.js';

/** What the tracker settles about an entry, or else what it leaves to git, and why it is unknown if git finds nothing. */
export type Question = { settled: 'unmerged' | 'no-fix' } | { lead: Lead; ifNotFound: Unreadable; remedy?: string };

export function questionOf({ number, fixedBy }: TrackEntry, answers: Answers): Question {
  const answer = answers.get(fixedBy ?? number);
  if (answer && !(answer instanceof Unreadable) && answer.state !== 'unknown') {
    if (answer.kind === 'pr') return ofPr(answer);
    if (!fixedBy) return ofIssue(answer);
    // A list from gh with few fields does not tell a PR from an issue, so git still gets its turn.
    return {
      lead: { pr: fixedBy },
      ifNotFound: new Unreadable('tracker', `fixedBy names #${fixedBy}, which is no PR`),
    };
  }
  const silence = answer instanceof Unreadable ? answer : new Unreadable('tracker', 'the tracker gives no state');
  const message = `no commit names #${fixedBy ?? number}, and ${silence.message}`;
  return {
    lead: { pr: fixedBy ?? number, issue: fixedBy ? undefined : number, unconfirmed: true },
    ifNotFound: new Unreadable('tracker', message, { skipped: silence.problem.skipped }),
    remedy: silence.problem.skipped ? 'a tracker would settle it (--repo, or --issues FILE)' : undefined,
  };
}

function ofPr({ number, state, title, commits, mergeCommit, incomplete }: Item): Question {
  if (state !== 'merged') return { settled: 'unmerged' };
  const lead = { pr: number, commit: mergeCommit, title, commits };
  return { lead, ifNotFound: incomplete ?? notInClone(`#${number} is merged`) };
}

function ofIssue({ number, state, stateReason, closedBy, incomplete }: Item): Question {
  if (state === 'open' || stateReason === 'not_planned' || stateReason === 'duplicate') return { settled: 'no-fix' };
  if (closedBy) {
    const closer = closedBy.pr ? `#${closedBy.pr}` : closedBy.commit?.slice(0, 10);
    return { lead: closedBy, ifNotFound: notInClone(`#${number} was closed by ${closer}`) };
  }
  // Had the tracker answered in full, it might have named another fix.
  if (incomplete) return { lead: {}, ifNotFound: incomplete };
  const message = `#${number} is closed, but not by one PR or commit of this repository; name its fix with fixedBy`;
  return { lead: { issue: number }, ifNotFound: new Unreadable('tracker', message) };
}

function notInClone(fact: string): Unreadable {
  return new Unreadable('git', `${fact}, but no release or watched branch of the clone has the commit`);
}
