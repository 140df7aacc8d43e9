import { fingerprint } from '../base/digest.js';
import type { Side } from '../prose/sentences.js';
import type { Evidence } from '../watch/evidence.js';

/** A contradiction as a rule gives it. */
export interface Candidate {
  /** The name as the docs spell it, after its owner where there is one. */
  subject: string;
  summary: string;
  docs: Side;
  against: Side;
  /** The commit that parted the two sides, where that is known. */
  commit?: string;
  /** Why it is only suspected. */
  doubt?: string;
  /** The two sides differ, but so little speaks for a fault that it is not shown. */
  isWithheld?: boolean;
  /** What the two sides hold, free of wording and lines. The id is made from it, so a dismissal ends when it changes. */
  identity: unknown[];
  /** How a watch would state it. For each side, the first evidence that reads as expected is taken. */
  claim: { says: string; value?: string; docs: Evidence[]; against: Evidence[] };
}

export interface Finding extends Omit<Candidate, 'identity' | 'claim' | 'isWithheld'> {
  id: string;
  /** The rule that found it. */
  kind: string;
  page: string;
  confidence: 'proven' | 'suspected';
}

/** The same for a page's Markdown and its HTML. */
export function findingId(kind: string, { docs, identity }: Candidate): string {
  return `${kind}-${fingerprint([docs.where.replace(/\.\w+$/, ''), identity]).slice(0, 8)}`;
}

export function toFinding(kind: string, candidate: Candidate): Finding {
  const { subject, summary, docs, against, commit, doubt } = candidate;
  const confidence = doubt ? 'suspected' : 'proven';
  return {
    id: findingId(kind, candidate),
    kind,
    subject,
    page: docs.where,
    confidence,
    summary,
    docs,
    against,
    commit,
    doubt,
  };
}
