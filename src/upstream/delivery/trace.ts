import type { Fix } from './fix.js';
import type { FixHistory } from './fix-history.js';
import type { Commit, History } from './history.js';
import { label, REVERT_WORDS, says } from './messages.js';
import { firstsOf, leftOutNote, unreleasedDoubt } from './reach.js';
import type { Scope } from './scope.js';

/** Where a fix went. */
export interface Trace extends Pick<Fix, 'pr' | 'closes' | 'superseded'> {
  /** The fix as it was merged. Undefined if only release notes know of it. */
  span?: { commit: string; base?: string };
  commit?: string;
  first?: string;
  firsts: string[];
  revertedBy?: string;
  proof: string;
  /** Whether each of the scope's tips has the fix; null where that is unsure. */
  has: (boolean | null)[];
  /** The tips that would lose the fix, though no commit took it away. Only their files can prove that. */
  unproven: string[];
  notes: string[];
  /** Why the delivery as a whole is unknown. */
  doubt?: string;
  /** Content was missing, so a later run may know more. */
  provisional?: boolean;
}

export function traceOf(fix: Fix, fixHistory: FixHistory, history: History, scope: Scope): Trace {
  const { at } = fixHistory;
  const first = scope.releases.find(({ commit }) => at(commit).landing);
  // The branch has the last word. A fix that never reached it ends as it does in the last release that had it.
  const end = [...scope.releases.map(({ commit }) => commit), scope.branch].findLast(
    (tip) => at(tip).landing ?? at(tip).undoing,
  );
  const { undoing } = at(end);
  const landing = at(first?.commit).landing ?? at(end).landing ?? fix.commit;
  const isCopy = !history.precedes(landing, fix.commit);
  const notes = [
    fix.note ?? [],
    isCopy ? `${label(landing)} makes the same change as ${label(fix.commit)}` : [],
    notesOf(fixHistory, scope, end),
    leftOutNote(fixHistory, scope, history, first) ?? [],
  ].flat();
  const [unread] = fixHistory.having('unread');
  const unreleased = first || undoing ? undefined : unreleasedDoubt(fixHistory, scope);
  const carrier = `${fixHistory.isCalledCopy(landing) ? 'its backport' : 'the same change in'} ${label(landing)}`;
  const lower = new Set(scope.releases.slice(0, first && scope.releases.indexOf(first)).map(({ commit }) => commit));
  const isBefore = (tip: string): boolean => history.precedes(history.get(tip) ?? fix.commit, fix.commit);
  const wouldLose = (tip: string): boolean => !lower.has(tip) && !at(tip).landing && !at(tip).undoing && !isBefore(tip);
  return {
    pr: fix.pr,
    closes: fix.closes,
    superseded: fix.superseded,
    span: { commit: fix.commit.id, base: fix.base },
    commit: landing.id,
    first: first?.name,
    firsts: firstsOf(fixHistory, scope),
    revertedBy: undoing?.id,
    proof: isCopy && first ? `${fix.proof}, and ${first.name} has ${carrier}` : fix.proof,
    has: scope.tips.map((tip) => fixHistory.has(tip)),
    unproven: first ? scope.tips.filter(wouldLose) : [],
    notes,
    doubt: unread
      ? `${label(unread)} may undo or repeat ${label(fix.commit)}, but the clone lacks their content`
      : unreleased && [...notes, unreleased].join('; '),
    provisional: unread !== undefined,
  };
}

/** What other commits did to the fix, as it stands at its `end`. */
function notesOf(fixHistory: FixHistory, { releases, tips }: Scope, end: string | undefined): string[] {
  const note = (commit: Commit | undefined, words: string): string[] =>
    commit ? [words.replace('%', label(commit))] : [];
  const { undoing } = fixHistory.at(end);
  const gap = releases.find(({ commit }) => fixHistory.at(commit).undoing);
  const revertedPart = fixHistory
    .partsAt(end)
    .flatMap((part) => part.undoing ?? [])
    .find((commit) => says(commit, REVERT_WORDS));
  const [copy] = tips.flatMap((tip) => fixHistory.maybeCopy(tip) ?? []);
  const isClaimed = copy && fixHistory.isCalledCopy(copy);
  return [
    ...(undoing
      ? [
          note(undoing, 'undone by %'),
          note(fixHistory.since('redoes', end), '% may have done it again in another form'),
        ]
      : [
          note(fixHistory.at(gap?.commit).undoing, `% undid it in ${gap?.name}`),
          note(fixHistory.since('partly-undoes', end) ?? revertedPart, 'partly undone by %'),
          note(fixHistory.since('retires', end), '% took it out as no longer needed'),
        ]),
    note(fixHistory.having('disputes')[0], '% says that it reverts it, but left most of it in place'),
    note(copy, isClaimed ? '% is called a backport, but its content differs' : '% repeats a part of it'),
  ].flat();
}

/** One trace for an issue that several commits claim to close. Where they disagree, nobody can say which was right. */
export function agreedTrace(traces: Trace[], issue: number | undefined): Trace | undefined {
  const kept = traces.some(({ revertedBy }) => !revertedBy) ? traces.filter(({ revertedBy }) => !revertedBy) : traces;
  const last = kept.at(-1);
  if (!last) return undefined;
  const has = last.has.map((value, index) => (kept.every((trace) => trace.has[index] === value) ? value : null));
  if (kept.every(({ first }) => first === last.first)) return { ...last, has };
  return {
    ...last,
    has,
    doubt: `commits in different releases say that they close #${issue}; name its fix with fixedBy`,
  };
}
