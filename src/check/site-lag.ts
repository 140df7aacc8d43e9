import { orUnreadable, Unreadable } from '../base/errors.js';
import { once } from '../base/once.js';
import { readRaw, toReading } from '../claims/read-evidence.js';
import { filledIn, type Reading, readAlike } from '../claims/reading.js';
import { verdictOf } from '../claims/verdict.js';
import type { Change, Status } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { placed } from '../watch/evidence.js';

const LAG_MS = 60 * 60_000;

/**
 * The claims whose new contradiction on the branch may only mean that the docs site has not been rebuilt yet: docs and
 * source disagree, and the source read otherwise an hour ago. Going by the file's last commit instead would let a busy
 * file put the report off for ever.
 */
export async function claimsAheadOfSite(
  upstream: Upstream,
  stored: Status,
  status: Status,
  changes: Change[],
): Promise<Set<string>> {
  const waiting = new Set<string>();
  const { name = '', commit } = versionIn(status, 'branch') ?? {};
  if (!commit || !upstream.docs.published) return waiting;
  const anHourAgo = once(() => beforeTheLag(upstream, commit));

  for (const { kind, subject, version, after } of changes) {
    if (kind !== 'verdict' || version !== name || after !== 'contradicted') continue;
    const claim = upstream.subject.claims.find(({ id }) => id === subject);
    const [before, now] = [readingsAt(stored, subject, name), readingsAt(status, subject, name)];
    const agreeWithout = (basis: Reading['basis']): boolean =>
      verdictOf(now.filter((reading) => reading.basis !== basis)) !== 'contradicted';
    if (!claim || !agreeWithout('docs') || !agreeWithout('source')) continue;

    for (const [index, evidence] of claim.evidence.entries()) {
      const [was, is] = [before[index], now[index]];
      if (is?.basis !== 'source' || (was && readAlike(was, is))) continue;
      const earlier = await orUnreadable(anHourAgo());
      if (earlier instanceof Unreadable) continue;
      const seen =
        earlier &&
        (await readRaw(placed(evidence, is.place), {
          upstream,
          version: { name, roles: ['branch'], commit: earlier },
        }));
      if (!seen || !readAlike(toReading(claim, evidence, upstream, seen), is)) waiting.add(subject);
    }
  }
  return waiting;
}

/** Where the branch stood an hour ago; empty if it had no commit then. */
export async function beforeTheLag({ access, repository }: Upstream, head: string): Promise<string> {
  const moment = Math.floor((access.now().getTime() - LAG_MS) / 1000);
  return (await repository.git(['rev-list', '-1', '--first-parent', `--min-age=${moment}`, head])).trim();
}

function readingsAt(status: Status, id: string, version: string): Reading[] {
  return status.claims.find((claim) => claim.id === id)?.at[version]?.evidence.map(filledIn) ?? [];
}
