import { append } from '../../base/lists.js';
import type { Precedes, Tag } from './series.js';
import { compareNames, numbersKey, type TagName } from './tag-name.js';

/** First numbers that lie further apart than this belong to different ways of counting. */
const LEAP = 10;

/** The releases, oldest first, each under one name. Names decide, except where the project began to count anew. */
export function inReleaseOrder(tags: Tag[], pin: TagName | undefined, precedes: Precedes): Tag[] {
  const byHistory = (a: Tag, b: Tag): number =>
    numbersKey(a) === numbersKey(b) ? Number(precedes(b.commit, a.commit)) - Number(precedes(a.commit, b.commit)) : 0;
  const majors = new Map<number, Tag[]>();
  const sorted = distinct(tags, pin, precedes).sort((a, b) => byHistory(a, b) || compareNames(a, b));
  for (const tag of sorted) append(majors, majorOf(tag), tag);

  let order: Tag[] = [];
  /** The releases at which counting may have begun anew. One late patch of an older line is no new beginning. */
  const beginnings = new Set<Tag>();
  for (const [major, group] of majors) {
    const [first, last] = [group[0], group.at(-1)] as [Tag, Tag];
    const isAfter = (lower: Tag): boolean =>
      (beginnings.has(lower) || major - majorOf(lower) > LEAP) &&
      precedes(first.commit, lower.commit) &&
      !precedes(lower.commit, last.commit);
    // Whatever overtook this group, the last release so far did too.
    const end = order.at(-1);
    const place = end && precedes(first.commit, end.commit) ? order.findIndex(isAfter) : -1;
    if (place >= 0) order = order.slice(0, place).concat(group, order.slice(place));
    else for (const tag of group) order.push(tag);
    if (group.length > 1) beginnings.add(first);
  }
  return order;
}

function majorOf({ numbers: [major = 0] }: Tag): number {
  return major;
}

/** Leaves out a second spelling of a release, and a tag such as `v1.2` that floats on `v1.2.3`. */
function distinct(tags: Tag[], pin: TagName | undefined, precedes: Precedes): Tag[] {
  const below = new Map<string, Tag[]>();
  for (const tag of tags) {
    for (const parts of [1, 2]) if (tag.numbers.length > parts) append(below, tag.numbers.slice(0, parts).join(), tag);
  }
  const floats = ({ numbers, commit, suffix }: Tag): boolean =>
    suffix.length === 0 &&
    (below.get(numbers.join()) ?? []).some((full) => full.commit === commit || precedes(full.commit, commit));
  const spellings = new Map<string, Tag>();
  for (const tag of tags.filter((each) => !floats(each))) {
    const key = [tag.commit, numbersKey(tag), tag.suffix, tag.build].join(' ');
    if (!spellings.has(key) || tag.prefix === (pin?.prefix ?? 'v')) spellings.set(key, tag);
  }
  return [...spellings.values()];
}
