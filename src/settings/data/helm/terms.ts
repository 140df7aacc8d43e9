import type { Switch } from '../../setting.js';

/** What an `if` asks of the values. */
export type Condition =
  | { kind: 'on' | 'given'; key: string }
  | { kind: 'not'; of: Condition }
  | { kind: 'and' | 'or'; of: Condition[] }
  | { kind: 'unknown' };

export const UNKNOWN: Condition = { kind: 'unknown' };
const MAX_WAYS = 64;

/** The switches that are surely met where the condition has this outcome. */
export function impliedBy(condition: Condition, outcome = true): Switch[] {
  if (condition.kind === 'on') return [{ key: condition.key, isOn: outcome }];
  if (condition.kind === 'not') return impliedBy(condition.of, !outcome);
  const needsAll = condition.kind === (outcome ? 'and' : 'or');
  return needsAll ? condition.of.flatMap((each) => impliedBy(each, outcome)) : [];
}

/** The sets of switches that each suffice for this outcome. A key that is given counts as one that is on. */
export function waysTo(condition: Condition, outcome = true): Switch[][] {
  if (condition.kind === 'unknown') return [];
  if ('key' in condition) return [[{ key: condition.key, isOn: outcome }]];
  if (condition.kind === 'not') return waysTo(condition.of, !outcome);
  const parts = condition.of.map((each) => waysTo(each, outcome));
  if (condition.kind !== (outcome ? 'and' : 'or')) return parts.flat();
  return parts.reduce(
    (all, part) => all.flatMap((way) => part.map((more) => [...way, ...more])).slice(0, MAX_WAYS),
    [[]],
  );
}

export function sharedSwitches(a: Switch[], b: Switch[]): Switch[] {
  return a.filter(({ key, isOn }) => b.some((each) => each.key === key && each.isOn === isOn));
}

/** What is known of a value in a template. */
export interface Term {
  /** What it may be, as the names that lead there from the top: `['Values', 'image']`. */
  places: string[][];
  literal?: string;
  /** The text that it is, or that it was formatted from. */
  text?: string;
  /** Of a `dict`, or of a `list` by index. */
  entries?: Map<string, Term>;
  condition?: Condition;
  /** A literal stands in for it when it is empty. */
  isFilled?: boolean;
}

export const NOTHING: Term = { places: [] };
export const TOP: Term = { places: [[]] };
/** A variable that is set again in a loop could otherwise gather places without end. */
const MAX_PLACES = 16;
const MAX_SEGMENTS = 16;

/** What may be any of the terms, or all of them merged. */
export function anyOf(terms: Term[]): Term {
  const places = new Map(terms.flatMap(({ places }) => places).map((place) => [place.join('\0'), place]));
  const entries = new Map(terms.flatMap(({ entries }) => [...(entries ?? [])]).reverse());
  const condition = places.size > 0 ? UNKNOWN : undefined;
  const kept = [...places.values()].slice(0, MAX_PLACES);
  return { places: kept, entries: entries.size > 0 ? entries : undefined, condition };
}

export function fieldOf(term: Term, name: string): Term {
  const entry = term.entries?.get(name);
  // However a template got hold of the top, `.Values` is found there.
  if (name === 'Values' && !entry) return { places: [[name]] };
  const places = term.places.filter(({ length }) => length < MAX_SEGMENTS).map((place) => [...place, name]);
  if (!entry) return places.length > 0 ? { places } : NOTHING;
  return places.some(([first]) => first === 'Values') && name !== 'Values' ? anyOf([entry, { places }]) : entry;
}

/** The keys of the values that the term may be. */
export function keysOf({ places }: Term): string[][] {
  return places.filter(([first]) => first === 'Values').map((place) => place.slice(1));
}

export function conditionOf(term: Term): Condition {
  const [key, other] = keysOf(term);
  return term.condition ?? (key && !other ? { kind: 'on', key: key.join('.') } : UNKNOWN);
}

/** The same for terms that lead to the same values. */
export function idOf({ places, literal, entries }: Term, depth = 0): string {
  const inner = depth > 2 ? [] : [...(entries ?? [])].map(([name, term]) => `${name}:${idOf(term, depth + 1)}`);
  return `${places.map((place) => `.${place.join('.')}`)} ${literal ?? ''} {${inner}}`;
}
