import type { Problem } from '../base/errors.js';
import type { Pin } from '../deployment/instance.js';
import type { UpgradeResult } from '../upgrade/result.js';

export const STATUSES = ['affects-you', 'unknown', 'rollback', 'fine'] as const;

type PinPlace = Pick<Pin, 'file' | 'line' | 'kind' | 'name'>;

/** A change that affects the user, at their own line. In a rollback, it is one that is undone. */
export interface Finding {
  id?: string;
  file: string;
  line?: number;
  text: string;
  url?: string;
}

export interface PinReview extends PinPlace {
  from: string;
  to: string;
  repo: string | null;
  fromTag: string | null;
  toTag: string | null;
  status: (typeof STATUSES)[number];
  /** Why it is unknown, or what else there is to say, as of a floating tag. */
  reason?: string;
  findings: Finding[];
  /** For a rollback, it is the upgrade that is undone. */
  upgrade: UpgradeResult | null;
}

/** What `review --json` prints. */
export interface ReviewResult {
  /** Whether each pin is set against its newest release. */
  latest: boolean;
  pins: PinReview[];
  /** The files that could not be read for pins, and a failure to publish. */
  problems: Problem[];
  /** What became of the comment or the issue. With `summary`, the token may not write, and the job summary has it. */
  published?: { action: 'create' | 'edit' | 'found' | 'none' | 'summary'; url: string | null };
}

/** What `review --list --json` prints. */
export interface PinList {
  pins: Omit<Pin, 'repo'>[];
  problems: Problem[];
}
