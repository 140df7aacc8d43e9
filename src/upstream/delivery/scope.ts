import type { Release } from '../git/releases.js';

/** The versions that are asked about. */
export interface Scope {
  repo?: string;
  releases: Release[];
  branch?: string;
  /** The commits of the releases, the branch and any other version. */
  tips: string[];
  /** The tags that are not counted as releases. One is `doubtful` if it may be a release all the same. */
  otherTags: (Release & { doubtful?: boolean })[];
}

/** The branch comes first, which makes it the history's trunk. */
export function allTips({ branch, tips, otherTags }: Scope): string[] {
  return [branch ?? [], tips, otherTags.map(({ commit }) => commit)].flat();
}
