import type * as z from 'zod';
import { sortedJson } from '../base/digest.js';
import { hasGroup } from '../base/text-search.js';
import type { EVIDENCE_SCHEMAS } from './evidence-schemas.js';

export type EvidenceKind = keyof typeof EVIDENCE_SCHEMAS;
export type EvidenceOf<K extends EvidenceKind> = z.output<(typeof EVIDENCE_SCHEMAS)[K]>;
export type Evidence = EvidenceOf<EvidenceKind>;

/** The evidence of all the claims. */
export function allEvidence({ claims }: { claims: { evidence: Evidence[] }[] }): Evidence[] {
  return claims.flatMap(({ evidence }) => evidence);
}

/** Whether the evidence gives a value, as against being merely found. */
export function readsValue(evidence: Evidence): boolean {
  if ('match' in evidence && evidence.match) return hasGroup(evidence.match);
  if ('contains' in evidence) return false;
  if ('pattern' in evidence && evidence.pattern) return /\$VALUE\b/.test(evidence.pattern);
  return ['column', 'symbol', 'key', 'read', 'setting'].some((key) => key in evidence);
}

/** Another place of `file` or `page` evidence: the keys that differ there. */
export type Place = NonNullable<EvidenceOf<'file'>['also']>[number] & NonNullable<EvidenceOf<'page'>['also']>[number];

export function otherPlaces(evidence: Evidence): Place[] {
  return ('also' in evidence && evidence.also) || [];
}

export function isNamed(evidence: Evidence, place: Place): boolean {
  return otherPlaces(evidence).some((each) => sortedJson(each) === sortedJson(place));
}

/**
 * The evidence as it is read at one place, by default its first. `also` is left out, so that naming another place does
 * not change its fingerprint.
 */
export function placed<E extends Evidence>(evidence: E, place?: Place): E {
  if (!place && !('also' in evidence)) return evidence;
  const { also: _, ...rest }: E & { also?: unknown } = evidence;
  return { ...rest, ...place } as E;
}
