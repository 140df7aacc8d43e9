import type { Diffs, PatchOf } from './diffs.js';
import { corePaths, type Edits, spanOf } from './edits.js';
import { effectByBlobs, effectByLines } from './effect.js';
import type { History } from './history.js';
import { FixLines, Likeness } from './likeness.js';
import type { Event } from './presence.js';
import type { Original, Suspect } from './suspect.js';
import { Suspects } from './suspects.js';

/** A commit with more files than this is compared by blob ids alone, unless its message gives cause. */
const MAX_FILES = 200;

interface Case {
  original: Original;
  edits: Edits;
  suspects: Suspect[];
  /** Those that blob ids do not settle, and whose lines are worth reading. */
  open: Suspect[];
}

/** For each original, its own landing and then what other commits do to it, oldest first. */
export async function findEvents(
  history: History,
  diffs: Diffs,
  originals: Original[],
  fetchesBlobs: boolean,
): Promise<Map<Original, Event[]>> {
  if (originals.length === 0) return new Map();
  const cases = casesOf(await Suspects.survey(history, diffs, originals), diffs, originals);
  const events = await diffs.withPatches(
    cases,
    ({ original, open }) => (open.length === 0 ? [] : [original, ...open.map(({ commit }) => spanOf(commit))]),
    (each, patchOf) => [each.original, eventsOf(each, patchOf, fetchesBlobs)] as const,
  );
  return new Map(events);
}

/** Neighbours in the history share most of their suspects, so they are read together. */
function casesOf(survey: Suspects, diffs: Diffs, originals: Original[]): Case[] {
  return originals
    .toSorted((a, b) => a.commit.order - b.commit.order)
    .map((original) => {
      const edits = diffs.edits(original);
      const suspects = survey
        .of(original)
        .filter((each) => effectByBlobs(edits, each) ?? worthReading(edits, each))
        .sort((a, b) => a.commit.order - b.commit.order);
      return { original, edits, suspects, open: suspects.filter((each) => !effectByBlobs(edits, each)) };
    });
}

function eventsOf({ original, edits, suspects, open }: Case, patchOf: PatchOf, fetchesBlobs: boolean): Event[] {
  const patch = open.length > 0 ? patchOf(original) : undefined;
  const own = patch && new FixLines(patch, corePaths(edits));
  const effectOf = (suspect: Suspect): Event['effect'] | undefined => {
    if (!open.includes(suspect)) return effectByBlobs(edits, suspect);
    const other = patchOf(spanOf(suspect.commit));
    if (own && other) return effectByLines(edits, new Likeness(own, other), suspect);
    // A fetch that failed may work next time. A local clone will always lack the blob, so only a claim counts.
    return fetchesBlobs || isClaim(suspect) ? 'unread' : undefined;
  };
  const events = suspects.flatMap((suspect): Event[] => {
    const effect = effectOf(suspect);
    return effect ? [{ commit: suspect.commit, effect, saysCopy: suspect.saysCopy }] : [];
  });
  return [{ commit: original.commit, effect: 'lands' }, ...events];
}

function isClaim({ linked, saysRevert, saysCopy }: Suspect): boolean {
  return (linked && saysRevert) || saysCopy;
}

function worthReading(fix: Edits, suspect: Suspect): boolean {
  if (isClaim(suspect) || suspect.saysRedo || suspect.restores) return true;
  if (suspect.timing === 'earlier') return false;
  return (
    (suspect.announced || suspect.edits.size <= MAX_FILES) && [...fix.keys()].some((path) => suspect.edits.has(path))
  );
}
