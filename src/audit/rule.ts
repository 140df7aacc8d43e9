import type { Audited } from './audited.js';
import type { Candidate } from './finding.js';

export interface Outcome {
  found: Candidate[];
  /** How many things the rule held against the source, and how many of them it found right. */
  compared: number;
  agreeing: number;
}

export interface Rule {
  kind: string;
  description: string;
  /** What it compares, in the plural. */
  compares: string;
  /** It asks the tracker, so that the same docs and commit can give another answer later. */
  live?: boolean;
  /** May throw `Unreadable`. */
  find(audited: Audited): Promise<Outcome>;
}

/** The outcome of a rule for which all that is no candidate is right. What it withholds was not compared after all. */
export function outcomeOf(found: Candidate[], tried: number): Outcome {
  const withheld = found.filter(({ isWithheld }) => isWithheld).length;
  return { found, compared: tried - withheld, agreeing: tried - found.length };
}
