import type { Problem } from '../base/errors.js';
import type { Reading } from '../claims/reading.js';
import type { Turn } from './steps.js';

/** A commit at which a claim's source evidence changed. */
export interface Step extends Turn {
  pr: number | null;
  /** The first release that has the commit. */
  first: string | null;
  date: string;
  subject: string;
  url?: string;
}

/** What `when --json` prints. */
export interface WhenResult {
  watch: string;
  claim: string;
  from: string;
  to: string;
  /** How many commits touch the evidence's files. */
  commitsRead: number;
  /** Oldest first. */
  steps: Step[];
  /** The source evidence at TO. */
  now: Reading[];
  notices: string[];
  problems: Problem[];
}
