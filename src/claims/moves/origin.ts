import type { Version } from '../../upstream/git/versions.js';
import type { Place } from '../../watch/evidence.js';

/** Where evidence was found before, from which a move is followed. */
export interface Origin {
  version: Version;
  quote: string;
  place?: Place;
  /** The docs text that it cites. A site no longer has it. */
  lines?: string[];
}
