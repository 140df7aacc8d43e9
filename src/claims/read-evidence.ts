import { fingerprint } from '../base/digest.js';
import { orUnreadable, Unreadable } from '../base/errors.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Evidence } from '../watch/evidence.js';
import type { Claim } from '../watch/watch.js';
import type { ReadContext, Sighting } from './evidence/reader.js';
import { kindOf, readerFor } from './evidence/readers.js';
import { isFound, type Reading, type Stance } from './reading.js';

const keys = new WeakMap<Upstream, Map<Evidence, string>>();

/** Identifies the evidence and its setup. A run asks for each many times. */
export function evidenceKey(evidence: Evidence, upstream: Upstream): string {
  const known = keys.get(upstream) ?? new Map<Evidence, string>();
  const key = known.get(evidence) ?? fingerprint([evidence, readerFor(evidence).setup?.(evidence, upstream)]);
  keys.set(upstream, known.set(evidence, key));
  return key;
}

export function sight(evidence: Evidence, context: ReadContext): Promise<Sighting | Unreadable> {
  return orUnreadable(readerFor(evidence).read(evidence, context));
}

/** What a sighting, or the failure to look, means for a claim. */
export function toReading(claim: Claim, evidence: Evidence, upstream: Upstream, seen: Sighting | Unreadable): Reading {
  const reader = readerFor(evidence);
  const identity = {
    kind: kindOf(evidence),
    label: reader.label(evidence),
    basis: reader.basis,
    key: evidenceKey(evidence, upstream),
  };
  if (seen instanceof Unreadable) return { stance: 'unknown', reason: seen.message, ...identity };
  const cited = { url: seen.url, ...identity, section: seen.section?.name, observation: seen.observation };
  if (!seen.found) return { stance: 'missing', reason: seen.reason, unobserved: seen.unobserved, ...cited };
  const wrongValue = seen.value !== undefined && claim.value !== undefined && seen.value !== claim.value;
  const stance: Stance =
    wrongValue || seen.against || ('refutes' in evidence && evidence.refutes) ? 'refutes' : 'supports';
  return { stance, value: seen.value, quote: seen.quote, ...cited };
}

/** The sighting behind a stored reading, so that it can stand for a claim that was edited since. */
export function toSighting(reading: Reading): Sighting {
  const { url, observation, value, quote = '', reason = '', unobserved } = reading;
  return isFound(reading)
    ? { found: true, value, quote, url, observation }
    : { found: false, reason, unobserved, url, observation };
}
