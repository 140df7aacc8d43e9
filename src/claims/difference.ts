import { sameValue, shownValues } from '../base/compare-values.js';
import { shownValue } from '../base/value.js';
import { hasValue, isFound, type Reading, readAlike, type Verdict, valuesRead } from './reading.js';
import { asIfRepeated, verdictOf } from './verdict.js';

const NOT_RECHECKED = 'not rechecked';

/** One piece of evidence, as it was read twice. */
export interface Pair {
  before: Reading;
  after: Reading;
}

interface Difference {
  /** `not-rechecked` is a verdict that differs only because an observation was made on one side alone. */
  kind: 'verdict' | 'value' | 'evidence-lost' | 'not-rechecked';
  before: string;
  after: string;
  detail?: string;
}

/** Only evidence that was read both times, in the same way, can have changed. */
export function comparablePairs(allBefore: Reading[], allAfter: Reading[]): Pair[] {
  return allAfter.flatMap((after, index) => {
    const before = allBefore[index];
    return before?.key === after.key && before.stance !== 'unknown' && after.stance !== 'unknown'
      ? [{ before, after }]
      : [];
  });
}

export function hasShifted({ before, after }: Pair): boolean {
  return !readAlike(before, after);
}

/** How a claim changed between two readings of its evidence. Every command takes its answer from here. */
export function differences(allBefore: Reading[], allAfter: Reading[]): Difference[] {
  const pairs = comparablePairs(allBefore, allAfter);
  const verdict = verdictDifference(pairs, allBefore, allAfter);
  const values = valueDifferences(pairs);
  const lost = pairs.flatMap(({ before, after }): Difference[] => {
    // Evidence against a claim that goes away is a fix and no loss. The change of verdict reports it.
    const isFix =
      before.stance === 'refutes' && !hasValue(before) && (verdict?.kind === 'verdict' || before.kind === 'bug');
    if (!isFound(before) || after.stance !== 'missing' || after.unobserved || isFix) return [];
    const was = hasValue(before) ? shownValue(before.value, before.quote) : before.stance;
    return [{ kind: 'evidence-lost', before: was, after: 'missing', detail: after.label }];
  });
  const isWhole = pairs.length === allAfter.length;
  return [verdict ?? [], values.length === 0 && isWhole ? handover(allBefore, allAfter) : values, lost].flat();
}

function verdictDifference(pairs: Pair[], allBefore: Reading[], allAfter: Reading[]): Difference | undefined {
  const [before, after] = [pairs.map((pair) => pair.before), pairs.map((pair) => pair.after)];
  const [was, is] = [shownVerdict(allBefore, before), shownVerdict(allAfter, after)];
  if (was === is || [was, is].includes('unknown') || verdictOf(before) === verdictOf(after)) return undefined;
  const [wouldHaveBeen, wouldBe] = [verdictOf(asIfRepeated(before, after)), verdictOf(asIfRepeated(after, before))];
  const isUnchecked = wouldBe !== verdictOf(after);
  if (wouldHaveBeen === wouldBe) {
    const shown = wouldHaveBeen === verdictOf(before) ? was : NOT_RECHECKED;
    return { kind: 'not-rechecked', before: shown, after: isUnchecked ? NOT_RECHECKED : is };
  }
  const isPartial = [allBefore, allAfter].some((all) => verdictOf(all) === 'unknown');
  const caveats = [isUnchecked && NOT_RECHECKED, isPartial && 'by the evidence that could be read'];
  return { kind: 'verdict', before: was, after: is, detail: caveats.filter(Boolean).join('; ') || undefined };
}

/** The verdict that the grid shows, or where that is unknown, the one of the evidence that was compared. */
function shownVerdict(all: Reading[], compared: Reading[]): Verdict {
  const verdict = verdictOf(all);
  return verdict === 'unknown' ? verdictOf(compared) : verdict;
}

/** Each step from one value to another, once, however many pieces of evidence took it and however they spell it. */
function valueDifferences(pairs: Pair[]): Difference[] {
  // A pair of values that may or may not be equal counts too, since the text in that place did change.
  const steps = pairs.filter((pair) => hasValue(pair.before) && hasValue(pair.after) && hasShifted(pair));
  const isSame = (a: Pair, b: Pair): boolean => readAlike(a.before, b.before) && readAlike(a.after, b.after);
  return steps
    .filter((step, index) => steps.findIndex((other) => isSame(step, other)) === index)
    .map((step) => {
      const [before = '', after = ''] = shownValues([step.before, step.after].filter(hasValue));
      return { kind: 'value', before, after };
    });
}

/**
 * The change of value where one piece of evidence takes over from another, as when a constant gets a new name and a new
 * value.
 */
function handover(before: Reading[], after: Reading[]): Difference[] {
  const [was, is] = [before.filter(hasValue), after.filter(hasValue)];
  if (was.length === 0 || is.length === 0 || was.some((old) => is.some((now) => sameValue(old, now)))) return [];
  const shown = (evidence: Reading[]): string => valuesRead({ evidence }).join(', ');
  return [{ kind: 'value', before: shown(was), after: shown(is) }];
}
