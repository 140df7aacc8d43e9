import { sameValue, shownValues } from '../base/compare-values.js';
import {
  filledIn,
  hasValue,
  isFound,
  type JudgedClaim,
  type Judgement,
  type Reading,
  type Verdict,
  valueWords,
} from '../claims/reading.js';
import { asIfRepeated, judge, verdictOf } from '../claims/verdict.js';
import type { Change } from './snapshot.js';

/** A new latest release, and the one that it is compared with. */
export interface Succession {
  before: string;
  after: string;
}

/**
 * Compares a claim with its stored self. Gives the changes, and the claim with what the next comparison needs:
 * the last known readings, and those that a new release has still to be compared with.
 */
export function compareClaim(
  stored: JudgedClaim | undefined,
  claim: JudgedClaim,
  succession: Succession | undefined,
  movedTags: string[],
): { claim: JudgedClaim; changes: Change[] } {
  if (stored?.key !== claim.key) return { claim, changes: [] };
  const changes: Change[] = [];
  const at = Object.entries(claim.at).map(([version, read]): [string, Judgement] => {
    const earlier = stored.at[version];
    const judgement = earlier ? withLastKnown(read, earlier, movedTags.includes(version)) : read;
    const pending = earlier ? earlier.pending : inherited(stored, version, succession);
    const after = judgement.evidence.map(filledIn);
    const before = pending?.evidence ?? withoutSwitches(earlier?.evidence.map(filledIn) ?? [], after);
    // Half of a new release beside half of the old one would show contradictions that exist in neither.
    const isWhole = after.every(({ stance }, index) => stance !== 'unknown' || before[index]?.stance === 'unknown');
    if (pending && !isWhole) return [version, { ...judgement, pending }];
    const where = { subject: claim.id, version, ...(pending && { from: pending.version }) };
    changes.push(...differences(before, after).map(({ kind, ...rest }) => ({ kind, ...where, ...rest })));
    return [version, judgement];
  });
  return { claim: { ...claim, at: Object.fromEntries(at) }, changes };
}

/** That a version's docs are now read at another address is no change, so such a reading starts afresh. */
function withoutSwitches(before: Reading[], after: Reading[]): Reading[] {
  return before.map((old, index) => {
    const now = after[index];
    return now && old.stance !== 'unknown' && now.docsFrom !== old.docsFrom ? now : old;
  });
}

function withLastKnown(read: Judgement, earlier: Judgement, tagMoved: boolean): Judgement {
  const evidence = read.evidence.map((reading, index) => {
    const before = earlier.evidence[index];
    const lastKnown = before && filledIn(before);
    if (reading.stance !== 'unknown' || !lastKnown || lastKnown.stance === 'unknown') return reading;
    return { ...reading, lastKnown: tagMoved ? { ...lastKnown, outdated: true } : lastKnown };
  });
  return { ...read, ...judge(evidence, []) };
}

function inherited(stored: JudgedClaim, version: string, succession: Succession | undefined): Judgement['pending'] {
  const predecessor = succession?.after === version ? stored.at[succession.before] : undefined;
  if (!succession || !predecessor) return undefined;
  return predecessor.pending ?? { version: succession.before, evidence: predecessor.evidence.map(filledIn) };
}

type Difference = Pick<Change, 'kind' | 'before' | 'after' | 'detail'>;

/** Only evidence that was read both times, in the same way, can have changed. */
function differences(allBefore: Reading[], allAfter: Reading[]): Difference[] {
  const pairs = allAfter.flatMap((after, index) => {
    const before = allBefore[index];
    return before?.key === after.key && before.stance !== 'unknown' && after.stance !== 'unknown'
      ? [{ before, after }]
      : [];
  });
  const before = pairs.map((pair) => pair.before);
  const after = pairs.map((pair) => pair.after);
  const found: Difference[] = [];

  const ifRepeated = verdictOf(asIfRepeated(after, before));
  const [was, is] = [shownVerdict(allBefore, before), shownVerdict(allAfter, after)];
  const verdictChanged =
    was !== is && ![was, is].includes('unknown') && ![verdictOf(after), ifRepeated].includes(verdictOf(before));
  if (verdictChanged) {
    const caveats = [
      ifRepeated !== verdictOf(after) && 'not rechecked',
      [allBefore, allAfter].some((all) => verdictOf(all) === 'unknown') && 'by the evidence that could be read',
    ];
    found.push({ kind: 'verdict', before: was, after: is, detail: caveats.filter(Boolean).join('; ') || undefined });
  }
  const said = new Set<string>();
  for (const { before: old, after: now } of pairs) {
    // The same place reads otherwise, so a value that may or may not be equal is worth a look.
    if (hasValue(old) && hasValue(now) && !sameValue(old, now)) {
      const [before, after] = shownValues([old, now]);
      const step = JSON.stringify([old.value, now.value]);
      if (!said.has(step)) found.push({ kind: 'value', before, after });
      said.add(step);
    }
    // What spoke against a claim and is gone is a fix, which the verdict tells.
    const isFix = old.stance === 'refutes' && old.value === undefined && (verdictChanged || old.kind === 'bug');
    if (isFound(old) && now.stance === 'missing' && !now.unobserved && !isFix) {
      found.push({ kind: 'evidence-lost', before: valueWords(old) ?? old.stance, after: 'missing', detail: now.label });
    }
  }
  return found;
}

/** The verdict that the grid shows, or where that is unknown, the one of the evidence that was compared. */
function shownVerdict(all: Reading[], compared: Reading[]): Verdict {
  const verdict = verdictOf(all);
  return verdict === 'unknown' ? verdictOf(compared) : verdict;
}
