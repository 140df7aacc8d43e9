import { parse } from 'yaml';
import { Unreadable } from '../base/errors.js';
import type { Pin } from '../deployment/instance.js';
import { compareTags, parseTag } from '../upstream/git/tag-name.js';
import type { Version } from '../upstream/git/versions.js';
import type { Notes } from '../upstream/notes/notes.js';
import { type Artifact, asVersion, type Registries } from '../upstream/registry/registries.js';
import type { Upstream } from '../upstream/upstream.js';
import { parseRepo } from '../watch/names.js';

/** A pin as its registry knows it. A pull request may name any host, so only one that was there before is trusted. */
export function artifactOf(pin: Pin, before = pin): Artifact {
  const hostOf = ({ name, registry = name }: Pin): string | undefined =>
    registry.replace(/^\w+:\/\//, '').split('/')[0];
  const { name, registry, version, digest } = pin;
  return { name, registry, version, digest, isTrusted: hostOf(pin) === hostOf(before) };
}

/** The newest version in the registry that is written like this one: as many numbers, and the same words. */
export async function newestLike(registries: Registries, artifact: Artifact): Promise<string> {
  const form = (version: string): string => {
    const { family, numbers = [], variant, revision } = parseTag(version) ?? {};
    return JSON.stringify([family, numbers.length, variant, revision]);
  };
  const [own, listed] = [asVersion(artifact.version), await registries.versions(artifact)];
  return listed
    .filter((version) => form(asVersion(version)) === form(own))
    .reduce((a, b) => ((compareTags(asVersion(a), asVersion(b)) ?? 0) < 0 ? b : a), artifact.version);
}

/** The repositories on GitHub that the `Chart.yaml` at this tag of a chart's packages names. */
export async function chartSources({ repository }: Upstream, tag: string): Promise<string[]> {
  try {
    const { sources, home } = parse(await repository.git(['cat-file', 'blob', `refs/tags/${tag}:Chart.yaml`]));
    return reposAmong([sources, home].flat());
  } catch {
    return [];
  }
}

/** The repositories on GitHub among some addresses. */
export function reposAmong(addresses: unknown[]): string[] {
  const onGitHub = addresses.filter((each) => typeof each === 'string').filter((each) => /github\.com[/:]/.test(each));
  return [...new Set(onGitHub.flatMap((each) => parseRepo(each.trim()) ?? []))];
}

/** The release notes of a chart's project, for the tags of its packages. `tags` gives the project's tag for each. */
export function notesOfProject({ notes, repository }: Upstream, tags: Map<string, string | undefined>): Notes {
  const inProject = async ({ name }: Version): Promise<Version> => {
    const tag = tags.get(name) ?? '';
    const commit = (await repository.refs()).tags.get(tag);
    if (!commit) throw new Unreadable('git', `${repository.project} has no tag for ${name}`);
    return { name: tag, roles: [], commit };
  };
  return { between: async (from, to) => notes.between(from && (await inProject(from)), await inProject(to)) };
}
