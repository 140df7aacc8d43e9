import { orUnreadable, Unreadable } from '../../base/errors.js';
import type { Version } from '../../upstream/git/versions.js';
import type { Upstream } from '../../upstream/upstream.js';
import { type Evidence, type Place, placed } from '../../watch/evidence.js';
import { foundAt } from '../read-evidence.js';
import { findInDocs } from './in-docs.js';
import { findInSource } from './in-source.js';
import type { Origin } from './origin.js';

/**
 * The one place that evidence went to, starting from the first of `origins` that can be read. In doubt there is none.
 */
export async function findMove(
  typed: Evidence,
  origins: Origin[],
  version: Version,
  upstream: Upstream,
): Promise<Place | undefined> {
  const start = origins[0]?.place;
  const evidence = placed(typed, start);
  const search = async (): Promise<Place | undefined> => {
    if ('page' in evidence) return findInDocs(evidence, origins, version, upstream);
    for (const origin of origins) {
      if ('file' in evidence && (await foundAt(evidence, origin.version, upstream))) {
        return findInSource(evidence, [origin.version.commit, version.commit], upstream);
      }
    }
    return undefined;
  };
  const place = await orUnreadable(search());
  return place && !(place instanceof Unreadable) ? { ...start, ...place } : undefined;
}
