import { Unreadable } from '../../base/errors.js';
import type { Version } from '../git/versions.js';
import type { Finding } from './tracer.js';
import type { Delivery } from './tracked.js';

export interface Outcome {
  delivery: Delivery;
  problem?: Unreadable;
}

function atEach(versions: Version[], has: (commit: string) => boolean | null): Delivery['at'] {
  return Object.fromEntries(versions.map(({ name, commit }) => [name, has(commit)]));
}

export function withoutFix(status: 'unmerged' | 'no-fix', versions: Version[], reason?: string): Outcome {
  return { delivery: { status, first: null, at: atEach(versions, () => false), reason } };
}

export function outcomeOfFinding(
  { trace, doubt, has }: Finding,
  ifNotFound: Unreadable | undefined,
  versions: Version[],
): Outcome {
  const at = atEach(versions, has);
  if (!trace || doubt) {
    const problem = doubt ?? ifNotFound ?? new Unreadable('git', 'the fix was not found');
    return {
      delivery: { status: 'unknown', first: null, at, commit: trace?.commit, reason: problem.message },
      problem,
    };
  }
  const { first = null, commit, revertedBy, note: reason } = trace;
  const status = revertedBy ? 'reverted' : first ? 'released' : 'branch-only';
  return { delivery: { status, first, at, commit, revertedBy, reason } };
}
