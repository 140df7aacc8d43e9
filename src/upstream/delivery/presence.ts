import type { Effect } from './effect.js';
import type { Commit, History } from './history.js';

export interface Event {
  commit: Commit;
  effect: Effect;
  /** Its message calls it a backport or a cherry-pick. */
  saysCopy?: boolean;
}

/** How a fix stands at one tip. With neither `landing` nor `undoing`, the tip never had it. */
export interface Presence {
  /** The commit by which the tip has the fix. */
  landing?: Commit;
  /** The commit that took it away again. */
  undoing?: Commit;
}

/** A tip has a fix if some landing in its history has no undoing after it. The original is the first event. */
export function presenceOf(history: History, events: Event[]): (tip: string) => Presence {
  const undoings = events.filter(({ effect }) => effect === 'undoes').map(({ commit }) => commit);
  const landings = events
    .filter(({ effect }) => effect === 'lands')
    .map(({ commit }) => ({ commit, undoneBy: undoings.filter((undoing) => history.precedes(commit, undoing)) }));
  return (tip) => {
    const within = landings
      .filter(({ commit }) => history.has(tip, commit))
      .map(({ commit, undoneBy }) => ({ commit, undoing: undoneBy.find((each) => history.has(tip, each)) }));
    const alive = within.find(({ undoing }) => !undoing);
    return alive ? { landing: alive.commit } : { undoing: within.at(-1)?.undoing };
  };
}

/** A PR of several commits is also there when each of them was picked, and gone when each was reverted. */
export function together(whole: Presence, parts: Presence[]): Presence {
  if (parts.length === 0 || whole.undoing) return whole;
  if (parts.every(({ undoing }) => undoing)) return whole.landing ? (parts[0] as Presence) : whole;
  return !whole.landing && parts.every(({ landing }) => landing) ? (parts.at(-1) as Presence) : whole;
}
