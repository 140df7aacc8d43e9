import { type Judgement, type Verdict, valuesRead } from '../claims/reading.js';
import type { TrackedItem } from '../snapshot/snapshot.js';
import type { Delivery } from '../upstream/delivery/tracked.js';
import { Unchecked } from './lookup.js';

// These give what the snapshot knows now, or throw `Unchecked`. A last known reading is never used instead.

export function knownVerdict(judgement: Judgement): Verdict {
  if (judgement.verdict === 'unknown') throw unread(judgement);
  assertSettled(judgement);
  return judgement.verdict;
}

/** The distinct values that were read. Two that disagree are an answer even if another reading is unknown. */
export function knownValues(judgement: Judgement): string[] {
  const values = valuesRead(judgement);
  if (values.length < 2 && judgement.evidence.some(({ stance }) => stance === 'unknown')) throw unread(judgement);
  assertSettled(judgement);
  return values;
}

export function notRechecked(): Unchecked {
  return new Unchecked('not rechecked: it rests on an observation that was not repeated at this version');
}

export function knownState({ state, number }: TrackedItem): TrackedItem['state'] {
  if (state === 'unknown') throw new Unchecked(`no tracker told the state of #${number}`);
  return state;
}

export function knownDelivery({ delivery, number }: TrackedItem): Delivery {
  if (delivery.status === 'unknown') throw new Unchecked(delivery.reason ?? `the delivery of #${number} is unknown`);
  return delivery;
}

function assertSettled({ waiting }: Judgement): void {
  if (waiting) throw new Unchecked('the docs site may only be lagging its branch');
}

function unread({ evidence }: Judgement): Unchecked {
  return new Unchecked(evidence.find(({ stance }) => stance === 'unknown')?.reason ?? 'it could not be read');
}
