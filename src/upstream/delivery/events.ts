import type { Repository } from '../git/repository.js';
import { type Edits, type Span, spanKey, spanOf } from './edits.js';
import { effectByBlobs, effectByLines } from './effect.js';
import type { History } from './history.js';
import { readPatches } from './patches.js';
import type { Event } from './presence.js';
import { type Original, type Suspect, Suspects } from './suspects.js';

/** A commit with more files than this is compared by blob ids alone, unless its message gives cause. */
const MAX_FILES = 200;

/** For each original, its own landing and then what other commits do to it, oldest first. */
export async function findEvents(
  repository: Repository,
  history: History,
  originals: Original[],
  fetchesBlobs: boolean,
): Promise<Map<Original, Event[]>> {
  if (originals.length === 0) return new Map();
  const suspects = await Suspects.survey(repository, history, originals);
  const cases = originals.map((original) => {
    const edits = suspects.editsOf(original);
    const all = suspects.of(original);
    const open = new Set(all.filter((suspect) => !effectByBlobs(edits, suspect) && worthReading(edits, suspect)));
    return { original, edits, all, open };
  });
  const patches = await readPatches(
    repository,
    cases.flatMap(({ original, edits, open }): [Span, Edits][] =>
      open.size === 0
        ? []
        : [[original, edits], ...[...open].map((each): [Span, Edits] => [spanOf(each.commit), each.edits])],
    ),
  );

  return new Map(
    cases.map(({ original, edits, all, open }) => {
      const effectOf = (suspect: Suspect): Event['effect'] | undefined => {
        if (!open.has(suspect)) return effectByBlobs(edits, suspect);
        const [own, other] = [patches.get(spanKey(original)), patches.get(spanKey(spanOf(suspect.commit)))];
        if (own && other) return effectByLines(edits, own, suspect, other);
        // A fetch that failed may work next time. A local clone will always lack the blob, so only a claim counts.
        return fetchesBlobs || isClaim(suspect) ? 'unread' : undefined;
      };
      const events = all
        .sort((a, b) => a.commit.order - b.commit.order)
        .flatMap((suspect): Event[] => {
          const effect = effectOf(suspect);
          return effect ? [{ commit: suspect.commit, effect }] : [];
        });
      return [original, [{ commit: original.commit, effect: 'lands' }, ...events]];
    }),
  );
}

function isClaim({ linked, saysRevert, saysCopy }: Suspect): boolean {
  return (linked && saysRevert) || saysCopy;
}

function worthReading(fix: Edits, suspect: Suspect): boolean {
  if (isClaim(suspect) || suspect.saysRedo || suspect.restores) return true;
  return (
    (suspect.announced || suspect.edits.size <= MAX_FILES) && [...fix.keys()].some((path) => suspect.edits.has(path))
  );
}
