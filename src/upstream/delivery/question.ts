import { Unreadable } from '../../base/errors.js';
import type { TrackEntry } from '../../watch/watch.js';
import type { Answers, Item } from '../tracker/item.js';
import type { Lead } from './trace.js';

/** What the tracker settles about an entry, and what it leaves to git. */
export interface Question {
  entry: TrackEntry;
  settled?: 'unmerged' | 'no-fix';
  lead?: Lead;
  /** The tracker says that there is a fix, so finding none cannot mean that it is unmerged. */
  merged?: boolean;
  /** Why the delivery is unknown if the lead ends nowhere. */
  ifNotFound?: Unreadable;
  /** What the tracker could not say. */
  troubles: Unreadable[];
}

export function questionOf(entry: TrackEntry, answers: Answers): Question {
  const { number, fixedBy } = entry;
  const troubles = [number, fixedBy].flatMap((each) => {
    const answer = each ? answers.get(each) : undefined;
    return answer instanceof Unreadable ? answer : (answer?.incomplete ?? []);
  });
  const answer = answers.get(fixedBy ?? number);
  if (answer && !(answer instanceof Unreadable) && answer.state !== 'unknown') {
    return { entry, troubles, ...(answer.kind === 'pr' || fixedBy ? ofPr(answer) : ofIssue(answer)) };
  }
  const silence = answer instanceof Unreadable ? answer : new Unreadable('tracker', 'the tracker gives no state');
  const message = `no commit names #${fixedBy ?? number}, and ${silence.message}`;
  return {
    entry,
    troubles,
    lead: fixedBy ? { pr: fixedBy } : { pr: number, issue: number },
    ifNotFound: new Unreadable('tracker', message, { skipped: silence.problem.skipped }),
  };
}

function ofPr({ number, state, mergeCommit }: Item): Partial<Question> {
  if (state !== 'merged') return { settled: 'unmerged' };
  return { lead: { pr: number, commit: mergeCommit }, merged: true, ifNotFound: notInClone(`#${number} is merged`) };
}

function ofIssue({ number, state, stateReason, closedBy, incomplete }: Item): Partial<Question> {
  if (state === 'open' || stateReason === 'not_planned' || stateReason === 'duplicate') return { settled: 'no-fix' };
  if (closedBy) {
    const closer = closedBy.pr ? `#${closedBy.pr}` : closedBy.commit?.slice(0, 10);
    return { lead: closedBy, merged: true, ifNotFound: notInClone(`#${number} was closed by ${closer}`) };
  }
  const message = `#${number} is closed, but no single PR or commit of this repository closed it; name its fix with fixedBy`;
  return { lead: { issue: number }, merged: true, ifNotFound: incomplete ?? new Unreadable('tracker', message) };
}

function notInClone(fact: string): Unreadable {
  return new Unreadable('git', `${fact}, but the commit is in no release or watched branch of the clone`);
}
