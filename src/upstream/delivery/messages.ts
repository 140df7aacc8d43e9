import type { Commit } from './history.js';

/** The PR that GitHub's merge or squash subject names. Of several numbers at the end, the last is the PR. */
export function prOfSubject(subject: string): number | undefined {
  const found = /^Merge pull request #(\d+)\b/.exec(subject) ?? /\(#(\d+)\)\.?\s*$/.exec(subject);
  return found ? Number(found[1]) : undefined;
}

export function saysRevert({ subject }: Commit): boolean {
  return /^(?:\[[^\]]*\] *|\w+(?:\([^)]*\))?!?: *)?(?:revert|roll ?back|back ?out|undo)/i.test(subject);
}
