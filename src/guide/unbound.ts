import { knownDelivery } from './answers.js';
import { orUnchecked, type SnapshotLookup } from './lookup.js';
import { itemsIn, versionsIn } from './mentions.js';
import type { Guide } from './parse.js';
import type { GuideResult } from './result.js';

/** The paragraphs that name an issue or a version, and rest on nothing. */
export function unbound({ file, passages }: Guide, lookup: SnapshotLookup): GuideResult['unbound'] {
  const known = (number: number): string[] => {
    const status = orUnchecked(() => knownDelivery(lookup.item(number)).status);
    return typeof status === 'string' ? [`#${number} = ${status}`] : [];
  };
  return passages.flatMap(({ line, text, bound, isHeading }) => {
    if (bound || isHeading) return [];
    const items = itemsIn(text, lookup.watch.repo);
    const mentions = [...items.map((number) => `#${number}`), ...versionsIn(text)];
    return mentions.length > 0 ? [{ file, line, mentions, known: items.flatMap(known) }] : [];
  });
}
