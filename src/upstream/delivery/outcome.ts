import { Unreadable } from '../../base/errors.js';
import type { Version } from '../git/versions.js';
import type { InFiles } from './contents.js';
import type { Question } from './question.js';
import type { Traced } from './tracer.js';
import type { Delivery } from './tracked.js';

export interface Outcome {
  delivery: Delivery;
  /** Why the delivery, or its presence at one of the versions, is unknown. */
  problem?: Unreadable;
}

const SHOWN: Partial<Record<InFiles, string>> = {
  present: 'has its lines, though not by a commit that could be told',
  unclear: 'has neither its lines nor those that it replaced',
  unread: 'has no commit of it, and its files could not be read',
};

export function outcomeOf(question: Question, traced: Traced | undefined, versions: Version[]): Outcome {
  const nowhere = { first: null, at: Object.fromEntries(versions.map(({ name }) => [name, false])) };
  if ('settled' in question)
    return { delivery: { status: question.settled, ...nowhere, proof: 'the tracker says so' } };
  if (traced?.unmerged) {
    const reason = `no commit names #${question.lead.pr}`;
    const proof = `no commit makes the change of the head of #${question.lead.pr}, and the branch's files are without it`;
    return { delivery: { status: 'unmerged', ...nowhere, reason, proof } };
  }
  const at = Object.fromEntries(versions.map(({ name, commit }) => [name, traced?.has.get(commit) ?? null]));
  if (!traced?.trace || traced.doubt) {
    const problem = traced?.doubt ?? question.ifNotFound;
    const reason = [problem.message, ...(traced?.doubt ? [] : [traced?.hint, question.remedy])].filter(Boolean);
    return { delivery: { status: 'unknown', first: null, at, reason: reason.join('; ') }, problem };
  }
  const { first = null, firsts, commit, revertedBy, proof, notes } = traced.trace;
  const status = revertedBy ? 'reverted' : first ? 'released' : 'branch-only';
  const ofFiles = versions.flatMap(({ name, commit: tip }) => {
    const words = SHOWN[traced.shown.get(tip) ?? 'absent'];
    return words ? `${name} ${words}` : [];
  });
  const reason = [...notes, ...ofFiles].join('; ') || undefined;
  const unsure = versions.filter(({ name }) => at[name] === null).map(({ name }) => name);
  const what = commit?.slice(0, 10) ?? `#${question.lead.pr ?? question.lead.issue}`;
  const problem =
    unsure.length > 0
      ? new Unreadable('git', `it is unsure whether ${unsure.join(' or ')} has ${what}${reason ? `: ${reason}` : ''}`)
      : undefined;
  return { delivery: { status, first, firsts, at, commit, revertedBy, proof, reason }, problem };
}
