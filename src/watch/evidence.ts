import type * as z from 'zod';
import { hasGroup } from '../base/text-search.js';
import type { EVIDENCE_SCHEMAS } from './evidence-schemas.js';

export type EvidenceKind = keyof typeof EVIDENCE_SCHEMAS;
export type EvidenceOf<K extends EvidenceKind> = z.output<(typeof EVIDENCE_SCHEMAS)[K]>;
export type Evidence = EvidenceOf<EvidenceKind>;

/** Whether the evidence gives a value, as against being merely found. */
export function readsValue(evidence: Evidence): boolean {
  if ('match' in evidence && evidence.match) return hasGroup(evidence.match);
  if ('contains' in evidence) return false;
  if ('pattern' in evidence && evidence.pattern) return /\$VALUE\b/.test(evidence.pattern);
  return ['column', 'symbol', 'key', 'read'].some((key) => key in evidence);
}
