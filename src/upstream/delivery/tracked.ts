import type { Problem } from '../../base/errors.js';

export const DELIVERY_STATUSES = ['released', 'branch-only', 'reverted', 'unmerged', 'no-fix', 'unknown'] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export interface Delivery {
  status: DeliveryStatus;
  /** The first release that has the fix. It is kept when the fix was undone later. */
  first: string | null;
  /** The first release that has it on each line that was maintained, lowest first. */
  firsts?: string[];
  /** Whether each version that was asked about has the fix; null where that is unknown. */
  at: Record<string, boolean | null>;
  /** The commit that proves it: the one in `first`, or else on the branch. */
  commit?: string;
  revertedBy?: string;
  /** How the answer is known. An unknown one has none. */
  proof?: string;
  /** Why it is unknown or unsure, or what else is worth knowing. It holds nothing that varies from run to run. */
  reason?: string;
}

/** An issue or PR, with what the tracker and git say of it. */
export interface Tracked {
  number: number;
  kind: 'issue' | 'pr' | 'unknown';
  title?: string;
  state: 'open' | 'closed' | 'merged' | 'unknown';
  /** Why an issue was closed: `completed`, `not_planned` or `duplicate`. */
  stateReason?: string;
  /** Sorted. */
  labels: string[];
  /** The tracker answered, but left the labels out. */
  labelsUnknown?: boolean;
  createdAt?: string;
  closedAt?: string;
  mergedAt?: string;
  /** The PR that fixes an issue. */
  fixedBy?: number;
  url?: string;
  /** Whether the tracker answered for this item. If not, `labels` is empty and `state` is what git can tell. */
  fromTracker: boolean;
  delivery: Delivery;
  /** What could not be read. An `unknown` delivery always has one. */
  problems: Problem[];
}
