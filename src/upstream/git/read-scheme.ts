import type { Subject } from '../../watch/watch.js';
import type { Cache } from '../cache.js';
import { ancestryOf, LIST_PARENTS } from './ancestry.js';
import { type Scheme, schemeOf } from './releases.js';
import type { Repository } from './repository.js';

/** The history is read only where the tags' names leave something open, and then once for each set of tags. */
export async function readScheme(repository: Repository, subject: Subject, cache: Cache): Promise<Scheme> {
  const { tags } = await repository.refs();
  const hints = { tags: subject.tags, release: subject.release, project: repository.project };
  const key = [hints, [...tags]];
  const stored = cache.get<Scheme>('scheme', key);
  if (stored) return stored;

  let needsHistory = false;
  const byNames = schemeOf(tags, hints, () => {
    needsHistory = true;
    return false;
  });
  if (!needsHistory) {
    cache.set('scheme', key, byNames);
    return byNames;
  }
  const commits = [...tags.values()];
  const [listing, isShallow] = await Promise.all([
    repository.git(LIST_PARENTS, { input: `${commits.join('\n')}\n` }),
    repository.isShallow(),
  ]);
  const scheme = schemeOf(tags, hints, ancestryOf(listing, commits));
  if (!isShallow) cache.set('scheme', key, scheme);
  return scheme;
}
