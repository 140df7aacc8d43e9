/** A tag's name, taken apart. `cli-v1.2.3-rc.1+k3s2` has the family `cli`, three numbers and a suffix. */
export interface TagName {
  /** All that stands before the numbers, as it is written. */
  prefix: string;
  /** The prefix without case, separators or a last `v`. Tags of one package share it. */
  family: string;
  numbers: number[];
  /** The words and numbers after `numbers`, less those that only say "final". */
  suffix: (string | number)[];
  /** The numbers after a `+`. */
  build: number[];
  /** The words of the suffix that make it another kind of tag than the bare version, such as `rc` or `alpine`. */
  variant: string;
  /** A suffix that may mean a later release of the same version: `3.3a`, `1.2.0-1` or `1.2.0.post1`. */
  revision?: 'letter' | 'number' | 'word';
}

const PRERELEASE =
  /^(?:alpha|beta|rc|cr|pre|prerelease|preview|prestable|dev|devel|snapshot|nightly|canary|next|milestone|ea|test|testing|experimental|unstable|insiders?|[abcm])$/;
const FINAL = /^(?:final|release|ga|stable|lts)$/;
const REVISION = /^(?:post|p|patch|pl|sp|sr|hotfix|fix|rev|r|u|update|security)$/;
const NUMBERS = /\d+(?:([._-])\d+(?:\1\d+)*)?/y;
const HASH = /(?<=[-._])g?(?=\d*[a-f])(?=[a-f]*\d)[\da-f]{7,40}(?![a-z\d])/g;
const MAX_LENGTH = 200;

/** Undefined for a name that has no number. */
export function parseTag(name: string): TagName | undefined {
  const run = name.length <= MAX_LENGTH ? numbersIn(name) : undefined;
  if (!run) return undefined;
  const prefix = name.slice(0, run.index);
  const [rest = '', ...build] = name
    .slice(run.index + run[0].length)
    .toLowerCase()
    .split('+');
  const suffix = (rest.replace(HASH, 'commit').match(/[a-z]+|\d+/g) ?? [])
    .filter((token) => !FINAL.test(token))
    .map((token) => (/\d/.test(token) ? Number(token) : token));
  const isLetter = /^z?[a-z]$/.test(rest);
  const words = isLetter ? [] : suffix.filter((token) => typeof token === 'string');
  const variant = words.filter((word) => !REVISION.test(word)).join(' ');
  const revision = isLetter ? 'letter' : words.length > 0 ? 'word' : 'number';
  return {
    prefix,
    family: familyOf(prefix),
    numbers: run[0].split(/\D/).map(Number),
    suffix,
    build: (build.join().match(/\d+/g) ?? []).map(Number),
    variant,
    revision: variant || suffix.length === 0 ? undefined : revision,
  };
}

/** A package's name can hold digits too, as in `log4j-2.1` and `bzip2-1.0.8`, but `go1.21` and `REL9_6` are versions. */
function numbersIn(name: string): RegExpExecArray | undefined {
  const start = /^.*[/@](?=\D*\d)/.exec(name)?.[0].length ?? 0;
  const runs = [...name.matchAll(/(?<!\d)\d/g)]
    .filter(({ index }) => index >= start)
    .map(({ index }) => {
      NUMBERS.lastIndex = index;
      return NUMBERS.exec(name) as RegExpExecArray;
    });
  const startsWord = ({ index }: RegExpExecArray): boolean => /(?:^|[^a-z\d])v?$/i.test(name.slice(0, index));
  const isVersion = ({ index, 0: text, 1: separator }: RegExpExecArray): boolean =>
    separator === '.' || (separator === '_' && name[index + text.length] !== '.');
  return runs.find((run) => startsWord(run) || isVersion(run)) ?? runs[0];
}

export function familyOf(prefix: string): string {
  return prefix
    .toLowerCase()
    .replace(/v[._]?$/, '')
    .replace(/[^a-z\d]/g, '');
}

export function sameFamily(a = '', b = ''): boolean {
  return parseTag(a)?.family === parseTag(b)?.family;
}

export function isPrerelease({ variant }: TagName): boolean {
  return variant.split(' ').some((word) => PRERELEASE.test(word));
}

/** The variant of the release that a prerelease leads up to. */
export function finalVariant({ variant }: TagName): string {
  return variant
    .split(' ')
    .filter((word) => !PRERELEASE.test(word))
    .join(' ');
}

/** Whether it starts with a year, as `2026.1`, `2026-01-05` and `20260105` do. */
export function isCalendar({ numbers: [first] }: TagName): boolean {
  return /^(?:199|20\d)\d(?:[01]\d(?:[0-3]\d\d*)?)?$/.test(String(first));
}

/** The same for `1.2`, `v1.2.0` and `1_2_0-rc1`. */
export function numbersKey({ numbers }: TagName): string {
  return numbers.slice(0, numbers.findLastIndex(Boolean) + 1).join('.');
}

/** Orders by numbers, then by suffix. A variant comes before the bare version, and a revision after it. */
export function compareNames(a: TagName, b: TagName): number {
  const side = ({ variant, revision }: TagName): number => (variant ? -1 : revision ? 1 : 0);
  return (
    compareLists(a.numbers, b.numbers, 0) ||
    side(a) - side(b) ||
    compareLists(a.suffix, b.suffix, -1) ||
    compareLists(a.build, b.build, -1)
  );
}

function compareLists(a: (string | number)[], b: (string | number)[], absent: number): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const [x, y] = [a[index] ?? absent, b[index] ?? absent];
    if (typeof x !== typeof y) return typeof x === 'number' ? -1 : 1;
    if (x !== y) return x < y ? -1 : 1;
  }
  return 0;
}

/**
 * Orders two tags by their names alone, as `sort` wants it. It is undefined if one is no version, or if only one is a
 * date. Where the repository is at hand, its `compareVersions` also knows the history.
 */
export function compareTags(a: string, b: string): number | undefined {
  const [first, second] = [parseTag(a), parseTag(b)];
  return first && second && isCalendar(first) === isCalendar(second) ? compareNames(first, second) : undefined;
}
