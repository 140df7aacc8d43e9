import type { Role } from '../upstream/git/versions.js';
import type { CitedReading } from './judge.js';
import type { GuideLine } from './mistake.js';
import type { Divergence } from './translations.js';

/** A fact as a guide states it. `line` is the first line of its paragraph. */
export interface StatedFact extends GuideLine {
  /** The line of the comment that binds the paragraph, or begins the block. */
  commentLine: number;
  fact: string;
  stated: string;
}

export interface StaleFact extends StatedFact {
  now: string;
  /** The version that a claim was read at. */
  version: string | null;
  /** How the paragraph starts. */
  text: string;
  evidence: CitedReading[];
  /** Why `--accept` leaves it as it is. */
  refused?: string;
}

/** What `guide` gives for one watch, and `guide --json` prints. */
export interface GuideResult {
  watch: string;
  /** When the snapshot was taken; null where there is no guide to compare with it. */
  checked: string | null;
  /** Where the facts that name no role were judged, if not at the pin. */
  at?: Role;
  files: string[];
  /** How many facts the guides state. */
  facts: number;
  stale: StaleFact[];
  unchecked: (StatedFact & { reason: string })[];
  /** What was stale until `--accept` updated it. */
  accepted: StaleFact[];
  /** Paragraphs that name an issue or a version, and rest on nothing. `known` has the facts that hold of those issues. */
  unbound: (GuideLine & { mentions: string[]; known: string[] })[];
  translations: Divergence[];
  /** A block that is `kept` could not be rendered, and is under `stale` or `unchecked` too. */
  blocks: (GuideLine & { status: 'current' | 'outdated' | 'written' | 'kept' })[];
  /** The files that this run changed. */
  written: string[];
  notices: string[];
}
