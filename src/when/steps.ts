import { differences, hasShifted, type Pair } from '../claims/difference.js';
import { isFound, type Reading, valuesRead } from '../claims/reading.js';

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
    const changed: (Pair & { unread: string[] })[] = [];
    for (const [index, after] of readings.entries()) {
      const { known: before, unread = [] } = pieces[index] ?? {};
      if (after.stance === 'unknown') {
        unread.push(commit);
        continue;
      }
      if (before && hasShifted({ before, after })) changed.push({ before, after, unread });
      pieces[index] = { known: after, unread: [] };
    }
    if (changed.length === 0) return [];
    return {
      commit,
      ...step(changed),
      evidence: changed.map((pair) => {
        const { label, quote, url } = pair.after;
        return { label, ...step([pair]), quote, url };
      }),
      unread: [...new Set(changed.flatMap(({ unread }) => unread))],
    };
  });
}

function step(changed: Pair[]): Pick<Shift, 'before' | 'after'> {
  const [was, is] = [changed.map(({ before }) => before), changed.map(({ after }) => after)];
  const [value, other] = differences(was, is).filter(({ kind }) => kind === 'value');
  return value && !other
    ? { before: value.before, after: value.after }
    : { before: together(was), after: together(is) };
}

/** Where a value was read, a phrase that is merely found adds nothing. */
function together(readings: Reading[]): string | null {
  const values = valuesRead({ evidence: readings });
  const states = values.length > 0 ? values : readings.flatMap((reading) => stateOf(reading) ?? []);
  return states.length > 0 ? [...new Set(states)].join(', ') : null;
}
