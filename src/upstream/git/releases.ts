import picomatch from 'picomatch';
import { inReleaseOrder } from './release-order.js';
import {
  kindOf,
  type Precedes,
  type Series,
  seriesOf,
  sideOfBare,
  succeeds,
  type Tag,
  versionCount,
} from './series.js';
import { compareNames, familyOf, finalVariant, numbersKey, parseTag, type TagName } from './tag-name.js';

export interface Release {
  name: string;
  commit: string;
}

/** Which tags are releases. */
export interface Scheme {
  /** Oldest first. */
  releases: Release[];
  /** Tags that may be releases too, under a scheme that cannot be tied to the pin's. */
  doubtful: string[];
  /** The newest tag of each package, where there are several and nothing says which is meant. */
  packages: string[];
}

/** What a watch says of its releases. */
export interface SchemeHints {
  tags?: string;
  release?: string;
  /** The repository's own name, which some projects put before their versions. */
  project?: string;
}

/** Prefixes that name no package. */
export const GENERIC = /^(?:releases?|rel|version|ver|tags?)?$/;
const NO_HISTORY: Precedes = () => false;

/**
 * The releases are the tags written like the pin, with those of a scheme that the project had before or took up
 * afterwards. Another package's tags in the same repository never count.
 */
export function schemeOf(commits: Map<string, string>, hints: SchemeHints, precedes = NO_HISTORY): Scheme {
  const pin = parseTag(hints.release ?? '');
  const all = seriesOf(candidates(commits, hints.tags), pin, precedes);
  const project = familyOf(hints.project ?? '');
  const isGeneric = ({ family }: Series): boolean =>
    hints.tags !== undefined || GENERIC.test(family) || family === project;
  const base = (pin && pinned(all, pin)) ?? (pin && !hints.tags ? undefined : likeliest(all, isGeneric, precedes));
  if (!base) {
    const packages = pin ? [] : [...new Map(all.map(({ family, last }) => [family, last.name])).values()];
    return { releases: [], doubtful: namesOf(pin ? all.filter(isGeneric) : all), packages };
  }

  const isInTurn = (other: Series): boolean => succeeds(base, other, precedes) || succeeds(other, base, precedes);
  const belongs = (other: Series): boolean => {
    const isKin = other.family === base.family || hints.tags !== undefined;
    if (other.variant !== base.variant) {
      // A suffix that was dropped or taken up, as against a second build of the same versions.
      if (!isKin || other.kind !== base.kind || sharesVersions(base, other)) return false;
      return !other.variant || (versionCount(other.tags) > 1 && isInTurn(other));
    }
    if (isKin && (other.kind === base.kind || (base.kind === 'count' && other.kind === 'version'))) return true;
    return (isKin || (isGeneric(other) && (isGeneric(base) || !isPackage(base)))) && isInTurn(other);
  };
  const members = all.filter((each) => each === base || belongs(each));
  const releases = inReleaseOrder(
    members.flatMap(({ tags }) => tags),
    pin,
    precedes,
  );

  const side = sideOfBare(base.tags, precedes);
  const latest = releases.at(-1)?.commit ?? '';
  const doubtful = all
    .filter((other) => !members.includes(other) && hints.tags === undefined)
    .flatMap((other) => {
      if (other.family === base.family && other.kind === base.kind) return other.tags.filter((tag) => side(tag) > 0);
      const later = other.tags.filter(({ commit }) => precedes(latest, commit));
      const tookOver = later.length > 1 && (later.length === other.tags.length || !pin);
      return tookOver && !(pin && isPackage(other)) ? later : [];
    });
  return {
    releases: releases.map(({ name, commit }) => ({ name, commit })),
    doubtful: doubtful.map(({ name }) => name),
    packages: [],
  };
}

function candidates(commits: Map<string, string>, glob: string | undefined): Tag[] {
  const matches = glob === undefined ? undefined : picomatch(glob, { bash: true });
  // `v*` means v and a version, which `vscode-2.0.0` is not.
  const stem = /^([^*?[{]+)\*$/.exec(glob ?? '')?.[1];
  return [...commits].flatMap(([name, commit]) => {
    const tag = parseTag(name);
    if (!tag || (matches && !matches(name)) || (stem && !stem.startsWith(tag.prefix.replace(/v$/, '')))) return [];
    return { ...tag, name, commit };
  });
}

/** The pin's own series or, if the pin is a prerelease, the one that it leads up to. */
function pinned(all: Series[], pin: TagName): Series | undefined {
  const family = all.filter((series) => series.family === pin.family);
  const alike = family.filter(({ kind }) => kind === kindOf(pin));
  const [found] = [pin.variant, finalVariant(pin), ''].flatMap((wanted) =>
    alike.filter(({ variant }) => variant === wanted),
  );
  return found ?? family.find(({ variant }) => !variant);
}

/** With no pin: plain versions, unless another series has long outlived them; or else the only package. */
function likeliest(all: Series[], isGeneric: (series: Series) => boolean, precedes: Precedes): Series | undefined {
  const pools = [all.filter(isGeneric), all.filter(({ kind }) => kind !== 'count'), all];
  const pool = pools.find((each) => each.length > 0) ?? [];
  if (pool !== pools[0] && pool.some(({ family }) => family !== pool[0]?.family)) return undefined;
  const oddity = ({ family, kind, variant }: Series): number =>
    (variant ? 4 : 0) + (kind === 'version' ? 0 : 2) + (family ? 1 : 0);
  const [plainest, ...others] = pool.toSorted((a, b) => oddity(a) - oddity(b) || b.tags.length - a.tags.length);
  // A project that was written anew has no history in common with its first releases, but counts on from them.
  const countsOn = (tag: Tag, last: Tag): boolean =>
    !tag.variant && kindOf(tag) === kindOf(last) && compareNames(tag, last) > 0 && !precedes(tag.commit, last.commit);
  const outlives = ({ last, tags }: Series, other: Series): boolean =>
    other.tags.filter((tag) => precedes(last.commit, tag.commit) || countsOn(tag, last)).length > tags.length;
  return plainest && others.reduce((best, other) => (outlives(best, other) ? other : best), plainest);
}

/** npm workspaces tag `name@1.2.3`, and Go modules `folder/v1.2.3`. */
function isPackage({ first }: Series): boolean {
  return /[@/]/.test(first.prefix);
}

function sharesVersions(a: Series, b: Series): boolean {
  const versions = new Set(a.tags.map(numbersKey));
  return b.tags.some((tag) => versions.has(numbersKey(tag)));
}

function namesOf(series: Series[]): string[] {
  return series.flatMap(({ tags }) => tags.map(({ name }) => name));
}
