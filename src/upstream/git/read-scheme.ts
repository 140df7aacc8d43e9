import type { Subject } from '../../watch/watch.js';
import type { Cache } from '../cache.js';
import { type Scheme, schemeOf } from './releases.js';
import type { Repository } from './repository.js';
import type { Precedes } from './series.js';

/** The history is read only where the tags' names leave something open, and then once for each set of tags. */
export async function readScheme(repository: Repository, subject: Subject, cache: Cache): Promise<Scheme> {
  const { tags } = await repository.refs();
  const hints = { tags: subject.tags, release: subject.release, project: repository.project };
  return cache.memo('scheme', [hints, [...tags]], async () => {
    let needsHistory = false;
    const byNames = schemeOf(tags, hints, () => {
      needsHistory = true;
      return false;
    });
    return needsHistory ? schemeOf(tags, hints, await ancestryOf(repository, [...new Set(tags.values())])) : byNames;
  });
}

async function ancestryOf(repository: Repository, commits: string[]): Promise<Precedes> {
  const args = ['rev-list', '--parents', '--topo-order', '--reverse', '--stdin'];
  const bits = new Map(commits.map((id, index) => [id, 1n << BigInt(index)]));
  const reached = new Map<string, bigint>();
  for (const line of (await repository.git(args, { input: `${commits.join('\n')}\n` })).split('\n')) {
    const [id = '', ...parents] = line.split(' ');
    const [first, ...more] = [bits.get(id), ...parents.map((each) => reached.get(each))].filter(
      (set) => set !== undefined,
    );
    // A commit with one parent shares that parent's set, which keeps a long history small.
    const union = more.reduce((all, set) => all | set, first ?? 0n);
    if (union) reached.set(id, union);
  }
  return (older, newer) => older !== newer && ((reached.get(newer) ?? 0n) & (bits.get(older) ?? 0n)) !== 0n;
}
