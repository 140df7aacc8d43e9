import picomatch from 'picomatch';
import compare from 'semver/functions/compare.js';
import valid from 'semver/functions/valid.js';

export interface Release {
  name: string;
  commit: string;
}

const TAG = /^(?<prefix>|.*?[^\d.])(?<minor>\d+\.\d+)(?<patch>\.\d+)?(?<pre>-[\w.-]+)?(?:\+[\w.-]+)?$/;

function parseTag(name: string): { prefix: string; semver: string; stable: boolean; short: boolean } | undefined {
  const { prefix = '', minor, patch, pre } = TAG.exec(name)?.groups ?? {};
  const semver = minor && valid(`${minor}${patch ?? '.0'}${pre ?? ''}`, { loose: true });
  return semver ? { prefix, semver, stable: !pre, short: !patch } : undefined;
}

/** Orders two tags by semver, as `sort` wants it; undefined if either is not a version. */
export function compareTags(a: string, b: string): number | undefined {
  const [first, second] = [parseTag(a), parseTag(b)];
  return first && second ? compare(first.semver, second.semver) : undefined;
}

/**
 * The stable releases among `tags`, oldest first. With no `glob`, they are the tags written like the pin
 * (`pkg@1.2.0`), or else plain versions, so that another package's tags in the same repository never count.
 */
export function stableReleases(
  tags: Map<string, string>,
  { tags: glob, release }: { tags?: string; release?: string },
): Release[] {
  const family = (prefix: string): string => prefix.replace(/v$/, '');
  const pinned = family((release && parseTag(release)?.prefix) ?? '');
  const matches = glob === undefined ? undefined : picomatch(glob, { bash: true });
  // `v*` means v and a version, which `vscode-2.0.0` is not.
  const stem = /^([^*?[{]+)\*$/.exec(glob ?? '')?.[1];
  const belongs = (name: string, prefix: string): boolean =>
    matches ? matches(name) && (!stem || stem.startsWith(family(prefix))) : family(prefix) === pinned;

  const found = [...tags].flatMap(([name, commit]) => {
    const tag = parseTag(name);
    return tag?.stable && belongs(name, tag.prefix) ? [{ name, commit, ...tag }] : [];
  });
  // A tag such as `v1.2` that floats on `v1.2.3` is no release of its own.
  const fullyNamed = new Set(found.filter(({ short }) => !short).map(({ commit }) => commit));
  return found
    .filter(({ short, commit }) => !short || !fullyNamed.has(commit))
    .sort((a, b) => compare(a.semver, b.semver))
    .map(({ name, commit }) => ({ name, commit }));
}
