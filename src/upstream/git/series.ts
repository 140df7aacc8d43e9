import { append } from '../../base/lists.js';
import { compareNames, isCalendar, isPrerelease, numbersKey, type TagName } from './tag-name.js';

/** Whether the first commit is an ancestor of the second, and not the same. */
export type Precedes = (older: string, newer: string) => boolean;

export interface Tag extends TagName {
  name: string;
  commit: string;
}

/** Tags that are written alike: one family, one variant, and all dates, all single numbers or all versions. */
export interface Series {
  family: string;
  variant: string;
  kind: 'version' | 'date' | 'count';
  /** By their names. */
  tags: Tag[];
  first: Tag;
  last: Tag;
}

export function kindOf(tag: TagName): Series['kind'] {
  return isCalendar(tag) ? 'date' : tag.numbers.length > 1 ? 'version' : 'count';
}

/** The series that could be releases, which leaves out prereleases. */
export function seriesOf(tags: Tag[], pin: TagName | undefined, precedes: Precedes): Series[] {
  const groups = new Map<string, Tag[]>();
  const keyOf = (tag: Tag, variant = tag.variant): string => `${tag.family}/${kindOf(tag)}/${variant}`;
  for (const tag of tags.toSorted(compareNames)) append(groups, keyOf(tag), tag);
  return [...groups.values()].flatMap((group) => {
    const sample = group[0] as Tag;
    const plain = groups.get(keyOf(sample, '')) ?? [];
    if (sample.variant && leadsUpTo(group, plain, pin, precedes)) return [];
    const kept = sample.variant ? group : withoutEarlyRevisions(group, pin, precedes);
    const [first, last] = [kept[0], kept.at(-1)];
    return first && last
      ? { family: first.family, variant: first.variant, kind: kindOf(first), tags: kept, first, last }
      : [];
  });
}

export function versionCount(tags: Tag[]): number {
  return new Set(tags.map(numbersKey)).size;
}

/** Tells whether a tag comes after (1) or before (-1) the bare tag with its numbers; 0 where that cannot be told. */
export function sideOfBare(plain: Tag[], precedes: Precedes): (tag: Tag) => number {
  const bare = new Map(plain.filter(({ revision }) => !revision).map((tag) => [numbersKey(tag), tag.commit]));
  return (tag) => {
    const twin = bare.get(numbersKey(tag));
    return twin ? Number(precedes(twin, tag.commit)) - Number(precedes(tag.commit, twin)) : 0;
  };
}

/** Whether a variant is a prerelease. `-beta` is none in a project that ends nearly every version with it. */
function leadsUpTo(group: Tag[], plain: Tag[], pin: TagName | undefined, precedes: Precedes): boolean {
  const first = group[0] as Tag;
  if (!isPrerelease(first)) return sum(group.map(sideOfBare(plain, precedes))) < 0;
  const isPinned = pin?.variant === first.variant && pin.family === first.family;
  if (plain.length === 0 && (isPinned || versionCount(group) > 2)) return false;
  // Numbered ones, such as `0.3b1`, are releases only where no plain version has come since they began.
  const isNumbered = group.some(({ suffix }) => suffix.length > 1);
  if (isNumbered && !(isPinned && plain.every((tag) => compareNames(tag, first) < 0))) return true;
  return versionCount(group) < 2 || versionCount(group) <= 4 * plain.length;
}

/** `1.2a` and `1.2-1` follow `1.2` in some projects and lead up to it in others, which the history shows. */
function withoutEarlyRevisions(group: Tag[], pin: TagName | undefined, precedes: Precedes): Tag[] {
  const side = sideOfBare(group, precedes);
  const habits = new Map(
    (['letter', 'number', 'word'] as const).map((revision) => {
      const alike = group.filter((tag) => tag.revision === revision);
      const isUsual = revision === 'word' || revision === pin?.revision || alike.length * 2 > group.length;
      return [revision, sum(alike.map(side)) || Number(isUsual)];
    }),
  );
  return group.filter((tag) => !tag.revision || (side(tag) || (habits.get(tag.revision) ?? 0)) > 0);
}

function sum(numbers: number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

/** Whether `newer` began when `older` had ended, but for releases on its maintenance branches. */
export function succeeds(older: Series, newer: Series, precedes: Precedes): boolean {
  if (!precedes(older.first.commit, newer.first.commit) || precedes(newer.first.commit, older.last.commit))
    return false;
  // Tags on a branch that was never merged precede nothing either, but the older series began most of its lines without them.
  const lines = (tags: Tag[]): number => new Set(tags.map(({ numbers }) => numbers.slice(0, 2).join())).size;
  return lines(older.tags.filter(({ commit }) => precedes(commit, newer.last.commit))) * 2 >= lines(older.tags);
}
