import type { Succession } from './compare-claims.js';
import type { Change, Status, StoredAudit, StoredFinding } from './snapshot.js';

/**
 * Finds the proven findings that appeared or went away. An audit that could read less than the stored one cannot
 * tell that a finding is gone, and one that could read more cannot tell that a finding is new. Nor is a finding gone
 * when only its proof is.
 */
export function compareFindings(
  stored: Status,
  status: Status,
  succession: Succession | undefined,
): { audits: Status['audits']; changes: Change[] } {
  const changes: Change[] = [];
  if (!status.audits) return { audits: undefined, changes };
  const audits = status.versions.flatMap(({ name: version }): [string, StoredAudit][] => {
    const predecessor = succession?.after === version && stored.audits?.[succession.before];
    const before =
      stored.audits?.[version] ?? (predecessor ? { pendingFrom: succession.before, ...predecessor } : undefined);
    const read = status.audits?.[version];
    if (!read) return before ? [[version, before]] : [];
    const { standing = [], ...proven } = read;
    if (before?.key !== proven.key) return [[version, proven]];
    const kept = before.findings.filter(({ id }) => standing.includes(id));
    const after = { ...proven, findings: [...proven.findings, ...kept] };

    // A finding that moved to another page has a new id and the same summary. It is not reported again.
    const onlyIn = (these: StoredAudit, others: StoredAudit): StoredFinding[] =>
      these.findings.filter(
        ({ id, summary }) => !others.findings.some((other) => other.id === id || other.summary === summary),
      );
    const readLess = after.gaps.some((gap) => !before.gaps.includes(gap));
    const readMore = before.gaps.some((gap) => !after.gaps.includes(gap));
    const [gone, appeared] = [onlyIn(before, after), onlyIn(after, before)];
    const tell = (findings: StoredFinding[], was: string | null, is: string | null): void => {
      for (const { id, summary } of findings) {
        changes.push({
          kind: 'finding',
          subject: id,
          version,
          before: was,
          after: is,
          detail: summary,
          from: before.pendingFrom,
        });
      }
    };
    if (!readMore) tell(appeared, null, 'proven');
    if (!readLess) tell(gone, 'proven', null);
    return [[version, readLess ? { ...before, findings: [...before.findings, ...appeared] } : after]];
  });
  return { audits: Object.fromEntries(audits), changes };
}
