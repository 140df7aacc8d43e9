export const CHANGE_KINDS = [
  'verdict',
  'value',
  'evidence-lost',
  'state',
  'labels',
  'delivery',
  'release',
  'tag-moved',
  'wording',
  'unreadable',
  'finding',
] as const;

/** A guide goes stale when the pin moves, which is no change upstream. */
export const EVENT_KINDS = [...CHANGE_KINDS, 'stale-guide'] as const;
export type EventKind = (typeof EVENT_KINDS)[number];
