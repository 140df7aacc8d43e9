import type { Release } from '../git/releases.js';
import type { FixHistory } from './fix-history.js';
import type { Commit, History } from './history.js';
import type { Scope } from './scope.js';

const MAX_TAGS = 3;

/** The first release with the fix on each line: it follows one without the fix, or has it by a commit of its own. */
export function firstsOf({ at }: FixHistory, { releases }: Scope): string[] {
  const seen = new Set<Commit>();
  return releases.flatMap(({ name, commit }, index) => {
    const { landing } = at(commit);
    if (!landing || (seen.has(landing) && at(releases[index - 1]?.commit).landing)) return [];
    seen.add(landing);
    return name;
  });
}

/** Names the other tags that have the fix. Once it is released, only those matter that may be an earlier release. */
export function leftOutNote({ at }: FixHistory, scope: Scope, history: History, first?: Release): string | undefined {
  const names = scope.otherTags
    .filter(({ commit, doubtful }) => !first || (doubtful && !history.hasId(commit, first.commit)))
    .filter(({ commit }) => at(commit).landing)
    .map(({ name }) => name);
  if (names.length <= 1) return names[0] && `it is in the tag ${names[0]}, which is not counted as a release`;
  const listed = `${names.slice(0, MAX_TAGS).join(', ')}${names.length > MAX_TAGS ? ' and others' : ''}`;
  return `it is in the tags ${listed}, which are not counted as releases`;
}

/** Why a fix that no release is seen to have cannot be called branch-only, and what would settle it. */
export function unreleasedDoubt(fixHistory: FixHistory, { releases, branch, otherTags }: Scope): string | undefined {
  const doubtful = otherTags.find((tag) => tag.doubtful && fixHistory.at(tag.commit).landing);
  if (doubtful) return `if you run such a tag, ask with --release ${doubtful.name}`;
  const unsure = releases.find(({ commit }) => fixHistory.has(commit) === null);
  if (unsure) return `${unsure.name} may have it, which only a reading of that commit can settle`;
  return !branch || fixHistory.at(branch).landing
    ? undefined
    : 'neither the branch nor a release has it; ask with --branch';
}
