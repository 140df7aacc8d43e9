import { filledIn, isFound, type Judgement, type Reading, type Verdict } from './reading.js';

/** The first verdict that applies, in the order of `VERDICTS`. */
export function verdictOf(readings: Reading[]): Verdict {
  const values = new Set(readings.flatMap(({ value }) => value ?? []));
  // A page that still mentions a setting does not vouch for its value.
  const counted = readings.filter((reading) => isFound(reading) && !(values.size > 0 && isMerelyFound(reading)));
  const supporting = counted.filter(({ stance }) => stance === 'supports');
  const refuted = supporting.length < counted.length;

  if (values.size > 1 || (refuted && supporting.length > 0)) return 'contradicted';
  if (readings.some(({ stance }) => stance === 'unknown')) return 'unknown';
  if (refuted) return 'fails';
  if (supporting.length === 0) return 'absent';
  return supporting.every(({ basis }) => basis === 'docs') ? 'docs-only' : 'holds';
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
