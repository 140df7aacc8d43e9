import { describeChange } from '../../report/describe.js';
import { pageOf } from '../../report/events.js';
import { compare } from '../../snapshot/compare.js';
import { trackerFacts } from '../../snapshot/compare-tracked.js';
import type { Snapshot, Status, TrackedItem } from '../../snapshot/snapshot.js';
import { knownCommit, versionIn } from '../../snapshot/versions.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import type { Watch } from '../../watch/watch.js';
import { readStatus } from '../read-status.js';
import { correctClaims, type Views } from './claims.js';
import { areDocsInGit, currentPage } from './page-edits.js';
import { asItWas } from './past.js';

/**
 * Gives a snapshot that another build of stilltrue wrote as this build would have written it. A comparison with that
 * shows what upstream changed and nothing else. The notices tell what is now read differently.
 */
export async function reread(
  watch: Watch,
  upstream: Upstream,
  stored: Snapshot,
  now: Status,
): Promise<{ corrected: Snapshot; notices: string[] }> {
  const past = asItWas(watch, upstream, stored);
  const { status: again } = await readStatus(past.watch, past.upstream, stored);
  const views = { stored, again, now };
  const isReadable = again.versions.some(({ commit }) => commit);
  const watched = isReadable && stored.versions.some(knownCommit) ? again.versions : stored.versions;
  const versions = watched.map((each): Version => ({ ...each, commit: knownCommit(each) ?? '' }));
  const corrected: Snapshot = {
    ...stored,
    versions: watched.map((each) =>
      each.commit ? each : (stored.versions.find(({ name }) => name === each.name) ?? each),
    ),
    ...(await correctClaims(views, versions, upstream)),
    tracked: correctItems(views),
    audits: stored.audits && (await correctAudits(views, versions, upstream)),
  };
  return { corrected, notices: noticesOf(stored, corrected) };
}

/** A tracker cannot be asked what it said before, so an item whose state has changed keeps its stored delivery. */
function correctItems({ stored, again }: Views<Status>): TrackedItem[] {
  const reread = new Map(again.tracked.map((item) => [item.number, item]));
  return stored.tracked.map((item) => {
    const second = reread.get(item.number);
    if (second?.key !== item.key || second.delivery.status === 'unknown') return item;
    const [before, after] = [item, second].map((each) => trackerFacts(each)?.state);
    return before && after && before !== after ? item : { ...item, delivery: second.delivery };
  });
}

/**
 * Docs outside git can only be audited as they are now. A stored finding whose words have left them is kept, so that
 * the comparison tells of upstream's fix.
 */
async function correctAudits(
  { stored, again }: Views<Status>,
  versions: Version[],
  upstream: Upstream,
): Promise<Status['audits']> {
  const audits = { ...stored.audits };
  for (const version of versions) {
    const [old, second] = [audits[version.name], again.audits?.[version.name]];
    if (!second || (old && (old.key !== second.key || old.pendingFrom))) continue;
    const findings = [...second.findings];
    const isInGit = await areDocsInGit(upstream, version);
    for (const finding of isInGit ? [] : (old?.findings ?? [])) {
      const { where = '', quote = '' } = finding.sides[0] ?? {};
      if (findings.some(({ id }) => id === finding.id)) continue;
      if (!(await currentPage(upstream, version, where))?.says(quote)) findings.push(finding);
    }
    audits[version.name] = { ...second, findings, standing: undefined };
  }
  return audits;
}

function noticesOf(stored: Status, corrected: Status): string[] {
  const [before, after] = [stored, corrected].map((status) => versionIn(status, 'latest')?.name);
  const differences = new Map<string, string>();
  if (before !== after) differences.set('', `the latest release is ${after ?? 'none'}, and not ${before ?? 'none'}`);
  for (const change of compare(stored, corrected).changes) {
    const subject = change.kind === 'wording' ? pageOf(change.subject) : change.subject;
    if (change.kind === 'release' || change.from || differences.has(subject)) continue;
    differences.set(subject, change.kind === 'wording' ? `the text cited from ${subject}` : describeChange(change));
  }
  return [...differences.values()].map(
    (words) => `This stilltrue reads better, and upstream did not change: ${words}.`,
  );
}
