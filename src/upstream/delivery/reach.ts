import type { Commit } from './history.js';
import type { Presence } from './presence.js';
import type { Scope } from './scope.js';

type At = (tip: string | undefined) => Presence;

const MAX_TAGS = 3;

/** The first release with the fix on each line: it follows one without the fix, or has it by a commit of its own. */
export function firstsOf({ releases }: Scope, at: At): string[] {
  const seen = new Set<Commit>();
  return releases.flatMap(({ name, commit }, index) => {
    const { landing } = at(commit);
    if (!landing || (seen.has(landing) && at(releases[index - 1]?.commit).landing)) return [];
    seen.add(landing);
    return name;
  });
}

/** For a fix that no release is seen to have: the other tags that have it, or why it cannot be called unreleased. */
export function outsideReleases(
  { releases, branch, otherTags }: Scope,
  at: At,
  isUnsure: (tip: string) => boolean,
): { note?: string; doubt?: string } {
  const having = otherTags.filter(({ commit }) => at(commit).landing);
  const doubtful = having.filter((tag) => tag.doubtful);
  if (doubtful[0]) {
    return {
      doubt: `it is in ${named(doubtful)}, which may be a release; if so, ask with --release ${doubtful[0].name}`,
    };
  }
  const note = having.length > 0 ? `it is in ${named(having)}, which is not counted as a release` : undefined;
  const unsure = releases.find(({ commit }) => isUnsure(commit));
  if (unsure) return { note, doubt: `${unsure.name} may have it, which only a reading of that release can settle` };
  const isOnBranch = !branch || at(branch).landing;
  return { note, doubt: isOnBranch ? undefined : 'neither the branch nor a release has it; ask with --branch' };
}

function named(tags: { name: string }[]): string {
  const [first, ...later] = tags.map(({ name }) => name);
  const more = later.length >= MAX_TAGS ? `${later.slice(0, MAX_TAGS - 1).join(', ')} and others` : later.join(', ');
  return `the tag ${first}${more && ` (as in ${more})`}`;
}
