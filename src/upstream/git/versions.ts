import { orUnreadable, Unreadable, UsageError } from '../../base/errors.js';
import { nearest } from '../../base/words.js';
import type { Refs, Repository } from './repository.js';

export type Role = 'release' | 'latest' | 'branch';

/** A tag or branch that exists. A tag that is neither the pin nor the latest has no role. */
export interface Version {
  name: string;
  roles: Role[];
  commit: string;
}

/** The branch that is watched. */
export async function branchVersion(repository: Repository): Promise<Version> {
  const name = await repository.branchName();
  const { branches, stale } = await repository.refs();
  const commit = branches.get(name);
  if (!commit) throw stale ?? new Unreadable('git', `the branch ${name} is not in the clone`, { version: name });
  return { name, roles: ['branch'], commit };
}

/** The version that a user named on the command line: a tag, a branch, `latest`, or their checkout's `HEAD`. */
export async function namedVersion(repository: Repository, typed: string): Promise<Version> {
  const { tags, branches, stale } = await repository.refs();
  if (typed === 'HEAD' && repository.isLocal) {
    // CI checks a pull request out on no branch.
    return { name: typed, roles: [], commit: (await repository.git(['rev-parse', '--verify', 'HEAD'])).trim() };
  }
  const latest = (await repository.releases()).at(-1)?.name;
  const exists = (name: string | undefined): boolean => name !== undefined && (tags.has(name) || branches.has(name));
  if (typed === 'latest' && stale) throw stale;
  const name = [typed === 'latest' ? latest : undefined, typed, `v${typed}`].find(exists) ?? typed;
  const tagged = tags.get(name);
  if (tagged) return { name, roles: name === latest ? ['latest'] : [], commit: tagged };
  const commit = branches.get(name);
  if (commit) return { name, roles: name === (await orUnreadable(repository.branchName())) ? ['branch'] : [], commit };
  if (stale) throw stale;
  if (typed === 'latest') {
    const cause = (await latestInDoubt(repository)) ?? 'the repository has no release tag';
    throw new UsageError(`${cause}; name a tag or a branch`);
  }
  const meant = nearest(typed, [...[...tags.keys()].reverse(), ...branches.keys()]);
  const hints = [meant && meant !== latest && `the nearest is ${meant}`, latest && `the latest release is ${latest}`];
  throw new UsageError([`there is no tag or branch "${typed}" in the clone`, ...hints].filter(Boolean).join('; '));
}

/** Why the last of the releases cannot be called the latest one, if it cannot. */
export async function latestInDoubt(repository: Repository): Promise<string | undefined> {
  const { releases, doubtful } = await repository.scheme();
  const [latest, newest] = [releases.at(-1), doubtful.at(-1)];
  const commit = newest && (await repository.refs()).tags.get(newest);
  if (!commit || (latest && !(await repository.isAncestor(latest.commit, commit)))) return undefined;
  return `the tag ${newest} may be a ${latest ? `release after ${latest.name}` : 'release'}, written another way`;
}

/** A hint for a tag that was typed with one leading `v` too few or too many. */
export function respelling(name: string, { tags }: Refs): string {
  const respelt = [`v${name}`, name.replace(/^v/, '')].find((tag) => tag !== name && tags.has(tag));
  return respelt ? `; did you mean ${respelt}?` : '';
}
