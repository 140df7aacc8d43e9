import { clip } from '../base/words.js';
import type { Judgement } from '../claims/reading.js';
import { deliveryWords, stateWords, titleOf, verdictWords } from '../report/status-words.js';
import type { TrackedItem } from '../snapshot/snapshot.js';
import type { Role } from '../upstream/git/versions.js';
import { ROLES } from './facts.js';
import {
  knownDelivery,
  knownState,
  knownValues,
  knownVerdict,
  notRechecked,
  orUnchecked,
  type SnapshotLookup,
  Unchecked,
} from './lookup.js';

export interface TemplateScope {
  claims: Record<string, object>;
  [variable: string]: unknown;
}

/** A template takes for granted what is no longer so, such as that a claim has one value. */
export class StaleBlock extends Error {
  constructor(
    readonly fact: string,
    readonly stated: string,
    readonly now: string,
  ) {
    super(`${fact} is ${now}`);
  }
}

/**
 * What a template sees. Liquid calls a function that it finds, so each fact is looked up only when it is used, and
 * one that is unknown stops the block: no `else` branch or sum can pass it off as known.
 */
export function templateScope(lookup: SnapshotLookup, checked: string): TemplateScope {
  const claims = lookup.watch.claims.map(({ id, says }) => ({
    id,
    says,
    ...claimAt(lookup, id, 'release'),
    ...byRole((role) => claimAt(lookup, id, role)),
  }));
  const items = lookup.watch.track.map(({ number }) => trackedItem(lookup, number));
  return {
    repo: lookup.watch.repo,
    checked: checked.slice(0, 10),
    ...byRole((role) => version(lookup, role)),
    claims: Object.fromEntries(claims.map((claim) => [claim.id, claim])),
    claim_list: claims,
    tracked: Object.fromEntries(items.map((item) => [item.number, item])),
    tracked_list: items,
  };
}

function byRole(view: (role: Role) => object): object {
  return Object.fromEntries(ROLES.map((role) => [role, view(role)]));
}

function answers(ask: () => unknown): () => boolean {
  return () => !(orUnchecked(ask) instanceof Unchecked);
}

function version(lookup: SnapshotLookup, role: Role): object {
  const commit = (): string => {
    const { name, commit: id } = lookup.version(role);
    if (!id) throw new Unchecked(`${name} could not be read`);
    return id.slice(0, 8);
  };
  return { name: () => lookup.version(role).name, commit, known: answers(commit) };
}

function claimAt(lookup: SnapshotLookup, id: string, role: Role): object {
  const judgement = (): Judgement => lookup.judgement(id, role);
  const verdict = (): string => {
    if (judgement().notRechecked) throw notRechecked();
    return knownVerdict(judgement());
  };
  const values = (): (string | number)[] =>
    knownValues(judgement()).map((value) => (String(Number(value)) === value ? Number(value) : value));
  const value = (): string | number => {
    const [only, ...others] = values();
    if (only !== undefined && others.length === 0) return only;
    if (only === undefined && judgement().notRechecked) throw notRechecked();
    const now = only === undefined ? 'no value' : clip(values().join(' and '));
    throw new StaleBlock(role === 'release' ? id : `${id}@${role}`, 'one value', now);
  };
  return {
    verdict,
    value,
    values,
    known: answers(() => [verdict(), values()]),
    words: () => verdictWords(judgement()),
    url: () => judgement().evidence.find(({ url }) => url)?.url ?? null,
  };
}

function trackedItem(lookup: SnapshotLookup, number: number): { number: number; [field: string]: unknown } {
  const item = (): TrackedItem => lookup.item(number);
  const labels = (): string[] => {
    if (!item().fromTracker) throw new Unchecked(`no tracker told the labels of #${number}`);
    return item().labels;
  };
  const isIn = (role: Role) => (): boolean => {
    const { name } = lookup.version(role);
    const answer = item().delivery.at[name];
    if (typeof answer !== 'boolean') throw new Unchecked(`whether ${name} has #${number} is unknown`);
    return answer;
  };
  return {
    number,
    title: () => titleOf(item()),
    url: () => item().url ?? null,
    state: () => knownState(item()),
    labels,
    delivery: () => knownDelivery(item()).status,
    first: () => knownDelivery(item()).first,
    in: byRole(isIn),
    known: answers(() => [knownState(item()), knownDelivery(item())]),
    words: () => `${stateWords(item())}, ${deliveryWords(item().delivery)}`,
  };
}
