import { once } from '../../base/once.js';
import type { Effect } from './effect.js';
import type { Fix } from './fix.js';
import type { Commit, History } from './history.js';
import { type Event, type Presence, presenceOf, together } from './presence.js';

/** How one fix stands at any tip, from its own events and those of each of its commits. */
export class FixHistory {
  readonly #whole: (tip: string) => Presence;
  readonly #parts: ((tip: string) => Presence)[];
  readonly #events: Event[];
  readonly #calledCopies: Set<Commit>;

  constructor(
    private readonly history: History,
    fix: Fix,
    events: Event[],
    partEvents: Event[][],
  ) {
    // What a PR does to its own commits is part of it.
    const ofParts = partEvents.map((list) =>
      list.filter(({ commit }, index) => index === 0 || !history.precedes(commit, fix.commit)),
    );
    this.#whole = presenceOf(history, events);
    this.#parts = ofParts.map((list) => presenceOf(history, list));
    // That one commit of a PR was undone says little of the whole, but a doubt about one is a doubt about all.
    this.#events = [...events, ...ofParts.flat().filter(({ effect }) => effect === 'unread' || effect === 'adapts')];
    this.#calledCopies = new Set([events, ...ofParts].flat().flatMap((each) => (each.saysCopy ? each.commit : [])));
  }

  readonly at = once((tip: string | undefined = ''): Presence => together(this.#whole(tip), this.partsAt(tip)));

  partsAt(tip = ''): Presence[] {
    return this.#parts.map((part) => part(tip));
  }

  having(effect: Effect): Commit[] {
    return this.#events.filter((event) => event.effect === effect).map(({ commit }) => commit);
  }

  /** The first commit with this effect that the tip has, after what last settled the matter there. */
  since(effect: Effect, tip: string | undefined): Commit | undefined {
    const settled = this.at(tip).landing ?? this.at(tip).undoing;
    return this.having(effect).find(
      (commit) => this.history.has(tip, commit) && (!settled || this.history.precedes(settled, commit)),
    );
  }

  isCalledCopy(commit: Commit): boolean {
    return this.#calledCopies.has(commit);
  }

  /** The commit by which a tip without the fix may have it all the same. */
  maybeCopy(tip: string): Commit | undefined {
    return this.at(tip).landing ? undefined : (this.since('adapts', tip) ?? this.since('resembles', tip));
  }

  /** Null where that is unsure. */
  has(tip: string): boolean | null {
    const { landing } = this.at(tip);
    const isUnread = this.having('unread').some((commit) => this.history.has(tip, commit));
    return isUnread || (landing ? this.since('disputes', tip) : this.maybeCopy(tip)) ? null : landing !== undefined;
  }
}
