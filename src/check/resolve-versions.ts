import { orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import type { Status, WatchedVersion } from '../snapshot/snapshot.js';
import { knownCommitOf, versionIn } from '../snapshot/versions.js';
import type { Refs, Repository } from '../upstream/git/repository.js';
import { latestInDoubt, type Role, respelling } from '../upstream/git/versions.js';
import type { Watch } from '../watch/watch.js';

export interface ResolvedVersions {
  versions: WatchedVersion[];
  /** Why git could not be read. Versions with no commit may then well exist. */
  outage?: Unreadable;
  /** Tags that were the latest release, and are not in the clone. */
  withdrawn: string[];
  problems: Problem[];
}

/** Finds the commits of the pin, the latest release and the branch. */
export async function resolveVersions(
  watch: Watch,
  repository: Repository,
  stored?: Status,
): Promise<ResolvedVersions> {
  const read = await orUnreadable(repository.refs());
  const refs: Refs = read instanceof Unreadable ? { tags: new Map(), branches: new Map(), stale: read } : read;
  const outage = refs.stale;
  const highest = read instanceof Unreadable ? undefined : await latestFor(watch, repository);
  // A clone that could not be updated may be older than the snapshot, so it counts only where the two agree.
  const latest = outage && stored ? versionIn(stored, 'latest')?.name : highest;
  const tagged = (name: string): string | undefined => {
    const commit = refs.tags.get(name);
    const before = knownCommitOf(stored, name);
    return outage && before && before !== commit ? undefined : commit;
  };

  const versions = new Map<string, WatchedVersion>();
  const add = (role: Role, name: string, commit?: string): void => {
    const known = versions.get(name);
    versions.set(name, { name, roles: [...(known?.roles ?? []), role], commit: commit ?? known?.commit ?? null });
  };
  add('release', watch.release, tagged(watch.release));
  if (latest) add('latest', latest, tagged(latest));
  add('branch', watch.branch, refs.branches.get(watch.branch));

  const all = [...versions.values()];
  if (outage) return { versions: all, withdrawn: stored?.withdrawn ?? [], outage, problems: [outage.problem] };
  const absent = all.filter(({ commit }) => !commit);
  const wereLatest = [...(stored?.withdrawn ?? []), (stored && versionIn(stored, 'latest')?.name) ?? []].flat();
  return {
    versions: all,
    withdrawn: wereLatest.filter((name) => !refs.tags.has(name)),
    problems: absent.map((version) => notInClone(version, refs, stored)),
  };
}

/** The pin is never called the latest while a later tag may be a release. */
async function latestFor({ release }: Watch, repository: Repository): Promise<string | undefined> {
  const highest = (await repository.releases()).at(-1)?.name;
  return highest === release && (await latestInDoubt(repository)) ? undefined : highest;
}

function notInClone({ name, roles }: WatchedVersion, refs: Refs, stored?: Status): Problem {
  const wasThere = knownCommitOf(stored, name);
  const hint = wasThere ? ': it was deleted, or was not fetched' : respelling(name, refs);
  const what = roles.includes('branch') ? 'branch' : 'tag';
  return { source: 'git', version: name, message: `the ${what} ${name} is not in the clone${hint}` };
}
