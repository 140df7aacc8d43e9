import { shownValues } from '../base/compare-values.js';
import { hasValue, isFound, type Reading, readAlike, valuesRead } from '../claims/reading.js';

/** A claim's source evidence at one commit, in the watch's order. */
export interface Moment {
  commit: string;
  readings: Reading[];
}

/** One piece of evidence that reads differently. */
export interface Shift {
  label: string;
  before: string | null;
  after: string | null;
  quote?: string;
  url?: string;
}

export interface Turn {
  commit: string;
  /** The plain value; the stance, for evidence that reads no value; null where it is missing. */
  before: string | null;
  after: string | null;
  evidence: Shift[];
  /** The commits just before this one that could not be read. The change may have come with any of them. */
  unread: string[];
}

export function stateOf(reading: Reading): string | null {
  return isFound(reading) ? (reading.value ?? reading.stance) : null;
}

/** The commits at which the evidence reads differently from when it could last be read. */
export function turnsOf(moments: Moment[]): Turn[] {
  const pieces = (moments[0]?.readings ?? []).map((): { known?: Reading; unread: string[] } => ({ unread: [] }));
  return moments.flatMap(({ commit, readings }) => {
    const changed: { known: Reading; now: Reading; unread: string[] }[] = [];
    for (const [index, now] of readings.entries()) {
      const { known, unread = [] } = pieces[index] ?? {};
      if (now.stance === 'unknown') {
        unread.push(commit);
        continue;
      }
      if (known && !readAlike(known, now)) changed.push({ known, now, unread });
      pieces[index] = { known: now, unread: [] };
    }
    if (changed.length === 0) return [];
    return {
      commit,
      ...step(changed),
      evidence: changed.map(({ known, now }) => ({
        label: now.label,
        ...step([{ known, now }]),
        quote: now.quote,
        url: now.url,
      })),
      unread: [...new Set(changed.flatMap(({ unread }) => unread))],
    };
  });
}

function step(changed: { known: Reading; now: Reading }[]): Pick<Shift, 'before' | 'after'> {
  const [only, other] = changed;
  if (only && !other && hasValue(only.known) && hasValue(only.now)) {
    const [before, after] = shownValues([only.known, only.now]);
    return { before, after };
  }
  return { before: together(changed.map(({ known }) => known)), after: together(changed.map(({ now }) => now)) };
}

/** Where a value was read, a phrase that is merely found adds nothing. */
function together(readings: Reading[]): string | null {
  const values = valuesRead({ evidence: readings });
  const states = values.length > 0 ? values : readings.flatMap((reading) => stateOf(reading) ?? []);
  return states.length > 0 ? [...new Set(states)].join(', ') : null;
}
