import { once } from '../../base/once.js';
import type { Effect } from './effect.js';
import type { Fix } from './fix.js';
import type { Commit, History } from './history.js';
import { label, REVERT_WORDS, says } from './messages.js';
import { type Event, type Presence, presenceOf, together } from './presence.js';
import { firstsOf, outsideReleases } from './reach.js';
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

/** Sums up the events of a whole fix, and those of each of its commits. */
export function traceOf(fix: Fix, events: Event[], partEvents: Event[][], history: History, scope: Scope): Trace {
  // What a PR does to its own commits is part of it.
  const ofParts = partEvents.map((list) =>
    list.filter(({ commit }, index) => index === 0 || !history.precedes(commit, fix.commit)),
  );
  const [whole, parts] = [presenceOf(history, events), ofParts.map((list) => presenceOf(history, list))];
  const at = once(
    (tip: string | undefined = ''): Presence =>
      together(
        whole(tip),
        parts.map((part) => part(tip)),
      ),
  );
  // That one commit of a PR was undone says little of the whole, but a doubt about one is a doubt about all.
  const all = [...events, ...ofParts.flat().filter(({ effect }) => effect === 'unread' || effect === 'adapts')];
  const having = once((effect: Effect) => all.filter((event) => event.effect === effect).map(({ commit }) => commit));
  const unread = having('unread');
  /** The first commit with this effect that the tip has, after what last settled the matter there. */
  const since = (effect: Effect, tip: string | undefined): Commit | undefined => {
    const settled = at(tip).landing ?? at(tip).undoing;
    return having(effect).find((commit) => history.has(tip, commit) && (!settled || history.precedes(settled, commit)));
  };
  const maybeCopy = (tip: string): Commit | undefined =>
    at(tip).landing ? undefined : (since('adapts', tip) ?? since('resembles', tip));
  const unsureAt = (tip: string): Commit | undefined =>
    unread.find((commit) => history.has(tip, commit)) ?? (at(tip).landing ? since('disputes', tip) : maybeCopy(tip));

  const first = scope.releases.find(({ commit }) => at(commit).landing);
  // The branch has the last word. A fix that never reached it ends as it does in the last release that had it.
  const end = [...scope.releases.map(({ commit }) => commit), scope.branch].findLast(
    (tip) => at(tip).landing ?? at(tip).undoing,
  );
  const { undoing } = at(end);
  const landing = at(first?.commit).landing ?? at(end).landing ?? fix.commit;
  const revertedPart = parts
    .flatMap((part) => part(end ?? '').undoing ?? [])
    .find((commit) => says(commit, REVERT_WORDS));
  const gap = scope.releases.find(({ commit }) => at(commit).undoing);
  const note = (commit: Commit | undefined, words: string): string[] =>
    commit ? [words.replace('%', label(commit))] : [];
  const isCopy = !history.precedes(landing, fix.commit);
  const [unsureCopy] = scope.tips.flatMap((tip) => maybeCopy(tip) ?? []);
  const isCalledCopy = (commit?: Commit): boolean =>
    [events, ...ofParts].some((list) => list.some((event) => event.commit === commit && event.saysCopy));
  const outside = first ? undefined : outsideReleases(scope, at, (tip) => unsureAt(tip) !== undefined);
  const notes = [
    fix.note ?? [],
    isCopy ? note(landing, `% makes the same change as ${label(fix.commit)}`) : [],
    ...(undoing
      ? [note(undoing, 'undone by %'), note(since('redoes', end), '% may have done it again in another form')]
      : [
          note(at(gap?.commit).undoing, `% undid it in ${gap?.name}`),
          note(since('partly-undoes', end) ?? revertedPart, 'partly undone by %'),
          note(since('retires', end), '% took it out as no longer needed'),
        ]),
    note(having('disputes')[0], '% says that it reverts it, but left most of it in place'),
    note(
      unsureCopy,
      isCalledCopy(unsureCopy) ? '% is called a backport, but its content differs' : '% repeats a part of it',
    ),
    outside?.note ?? [],
  ].flat();
  const carried = isCalledCopy(landing) ? 'its backport' : 'the same change in';
  const lower = new Set(scope.releases.slice(0, first && scope.releases.indexOf(first)).map(({ commit }) => commit));
  const wouldLose = (tip: string): boolean =>
    !lower.has(tip) &&
    !at(tip).landing &&
    !at(tip).undoing &&
    !history.precedes(history.get(tip) ?? fix.commit, fix.commit);
  return {
    pr: fix.pr,
    closes: fix.closes,
    superseded: fix.superseded,
    span: { commit: fix.commit.id, base: fix.base },
    commit: landing.id,
    first: first?.name,
    firsts: firstsOf(scope, at),
    revertedBy: undoing?.id,
    proof: isCopy && first ? `${fix.proof}, and ${first.name} has ${carried} ${label(landing)}` : fix.proof,
    has: scope.tips.map((tip) => (unsureAt(tip) ? null : at(tip).landing !== undefined)),
    unproven: first ? scope.tips.filter(wouldLose) : [],
    notes,
    doubt: unread[0]
      ? `${label(unread[0])} may undo or repeat ${label(fix.commit)}, but the clone lacks their content`
      : outside?.doubt && !undoing
        ? [outside.doubt, ...notes].join('; ')
        : undefined,
    provisional: unread.length > 0,
  };
}

/** One trace for an issue that several commits claim to close. Where they disagree, nobody can say which was right. */
export function agreedTrace(traces: Trace[], issue: number | undefined): Trace | undefined {
  const standing = traces.some(({ revertedBy }) => !revertedBy)
    ? traces.filter(({ revertedBy }) => !revertedBy)
    : traces;
  const last = standing.at(-1);
  if (!last) return undefined;
  const has = last.has.map((value, index) => (standing.every((trace) => trace.has[index] === value) ? value : null));
  if (standing.every(({ first }) => first === last.first)) return { ...last, has };
  return {
    ...last,
    has,
    doubt: `commits in different releases say that they close #${issue}; name its fix with fixedBy`,
  };
}
