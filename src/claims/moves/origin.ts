import { Unreadable } from '../../base/errors.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { Evidence, Place } from '../../watch/evidence.js';
import type { RawReading } from '../evidence/reader.js';
import { readRaw } from '../read-evidence.js';

/** Where evidence was found before, from which a move is followed. */
export interface Origin {
  version: Version;
  quote: string;
  place?: Place;
  /** The docs text that it cites. A site no longer has it. */
  lines?: string[];
}

export type Found = Extract<RawReading, { found: true }>;

/** What is there. A place that cannot be read is no place to follow evidence to. */
export async function foundAt(evidence: Evidence, version: Version, upstream: Upstream): Promise<Found | undefined> {
  const seen = await readRaw(evidence, { upstream, version });
  return !(seen instanceof Unreadable) && seen.found ? seen : undefined;
}
