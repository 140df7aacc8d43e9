import { Unreadable } from '../../base/errors.js';
import type { Version } from '../git/versions.js';
import type { Question } from './question.js';
import type { Finding } from './tracer.js';
import type { Delivery } from './tracked.js';

export interface Outcome {
  delivery: Delivery;
  /** Why the delivery, or its presence at one of the versions, is unknown. */
  problem?: Unreadable;
}

export function outcomeOf(question: Question, finding: Finding | undefined, versions: Version[]): Outcome {
  const atEach = (has: (commit: string) => boolean | null): Delivery['at'] =>
    Object.fromEntries(versions.map(({ name, commit }) => [name, has(commit)]));
  if ('settled' in question) return { delivery: { status: question.settled, first: null, at: atEach(() => false) } };
  if (finding?.unmerged) {
    const reason = `no commit names #${question.lead.pr}`;
    return { delivery: { status: 'unmerged', first: null, at: atEach(() => false), reason } };
  }
  const at = atEach((commit) => finding?.has?.(commit) ?? null);
  if (!finding?.trace || finding.doubt) {
    const problem = finding?.doubt ?? question.ifNotFound;
    return { delivery: { status: 'unknown', first: null, at, reason: problem.message }, problem };
  }
  const { first = null, commit, revertedBy, notes } = finding.trace;
  const status = revertedBy ? 'reverted' : first ? 'released' : 'branch-only';
  const reason = notes.join('; ') || undefined;
  const unsure = versions.filter(({ name }) => at[name] === null).map(({ name }) => name);
  const problem =
    unsure.length > 0
      ? new Unreadable(
          'git',
          `it is unsure whether ${unsure.join(' or ')} has ${commit.slice(0, 10)}${reason ? `: ${reason}` : ''}`,
        )
      : undefined;
  return { delivery: { status, first, at, commit, revertedBy, reason }, problem };
}
