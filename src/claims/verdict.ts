import { type Comparison, compareValues } from '../base/compare-values.js';
import { filledIn, hasValue, isFound, type Judgement, type Reading, type Verdict } from './reading.js';

/** The first verdict that applies, in the order of `VERDICTS`. */
export function verdictOf(readings: Reading[]): Verdict {
  const values = agreementOf(readings);
  // A page that still mentions a setting does not vouch for its value.
  const counted = readings.filter((reading) => isFound(reading) && !(values && isMerelyFound(reading)));
  const supporting = counted.filter(({ stance }) => stance === 'supports');
  const refuted = supporting.length < counted.length;

  if (values === 'different' || (refuted && supporting.length > 0)) return 'contradicted';
  if (values === 'unsure' || readings.some(({ stance }) => stance === 'unknown')) return 'unknown';
  if (refuted) return 'fails';
  if (supporting.length === 0) return 'absent';
  return supporting.every(({ basis }) => basis === 'docs') ? 'docs-only' : 'holds';
}

/** How the values that were read compare with one another. Undefined where none was read. */
export function agreementOf(readings: Reading[]): Comparison | undefined {
  const values = readings.filter(hasValue);
  const pairs = values.flatMap((value, index) => values.slice(index).map((other) => compareValues(value, other)));
  return (['different', 'unsure', 'equal'] as const).find((comparison) => pairs.includes(comparison));
}

function isMerelyFound({ stance, value, kind }: Reading): boolean {
  return stance === 'supports' && value === undefined && kind !== 'seen' && kind !== 'url';
}

/** The readings, with the observations that were not repeated taken from `elsewhere`. */
export function asIfRepeated(readings: Reading[], elsewhere: Reading[]): Reading[] {
  return readings.map((reading) =>
    reading.unobserved ? (elsewhere.find((other) => other.key === reading.key && isFound(other)) ?? reading) : reading,
  );
}

/** Judges a claim at one version. `observed` holds its readings at the versions that were observed. */
export function judge(evidence: Reading[], observed: Reading[]): Judgement {
  const verdict = verdictOf(evidence);
  const lastKnown = verdictOf(evidence.map(filledIn));
  return {
    verdict,
    evidence,
    ...(verdict === 'unknown' && lastKnown !== 'unknown' && { lastKnown }),
    ...(verdict !== 'unknown' && verdictOf(asIfRepeated(evidence, observed)) !== verdict && { notRechecked: true }),
  };
}
