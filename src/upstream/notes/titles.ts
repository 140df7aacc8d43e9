import { append } from '../../base/lists.js';
import { compareNames, isCalendar, numbersKey, parseTag, type TagName } from '../git/tag-name.js';

/** The version that a heading or a file's name is about. */
export interface Titled {
  /** Its tag, or else the version as it is written. A prerelease counts towards its release. */
  release: string;
  /** Nothing but the version and the usual words stand before it, unlike in "Support for Python 3.12". */
  isPlain: boolean;
  /** It is another package's version. */
  isForeign: boolean;
}

export type TitleReader = (title: string) => Titled | undefined;

const VERSION = /(?<![a-z\d.])(v?)\d+(?:([._-])\d+(?:\2\d+)*)?(?:[.+-]?[a-z]+[.-]?\d*|-\d+)?/gi;
const USUAL_WORDS =
  /^(?:versions?|releases?|released|notes?|change(?:s|log)?|notable|noteworthy|breaking|what|s|new|in|for|of|with|from|to|upgrad\w+|migrat\w+|guide|v|x)$/i;

/** Makes the reader of titles for these releases. `names` are the project's, and `others` those of other packages. */
export function titleReader(releases: string[], names: string[], others: string[]): TitleReader {
  const byNumbers = new Map<string, (TagName & { name: string })[]>();
  for (const name of releases) {
    const tag = parseTag(name);
    if (tag) append(byNumbers, numbersKey(tag), { ...tag, name });
  }
  const counts = releases.some((name) => parseTag(name)?.numbers.length === 1);

  function releaseOf(tag: TagName): string | undefined {
    const alike = byNumbers.get(numbersKey(tag)) ?? [];
    const same = alike.find((each) => compareNames(each, tag) === 0);
    return (same ?? (tag.revision && alike.every(({ revision }) => !revision) ? undefined : alike[0]))?.name;
  }

  return (title) => {
    const found = [...title.matchAll(VERSION)].flatMap(({ 0: text, 1: v, 2: separator, index }) => {
      const tag = parseTag(text);
      const before = title.slice(0, index);
      const isVersion = v || separator || counts || /\.x$/i.test(text) || /\b(?:version|to) $/i.test(before);
      // "From 1.2" tells where the reader comes from, and not what the notes are about.
      if (!tag || !isVersion || /\b(?:from|before|since)\W+(?:\w+\W+)?$/i.test(before.replace(/^.*\bto\b/i, '')))
        return [];
      const release = releaseOf(tag);
      if (!release && isCalendar(tag) && separator !== '.') return [];
      return { before, release, text: tag.variant ? tag.numbers.join('.') : text };
    });
    const chosen =
      found.find(({ before }) => /\bto\W+$/i.test(before) && found.length > 1) ??
      found.find(({ release }, index) => release && index < 2 && !found[0]?.text.match(/^v?\d{1,3}\./)) ??
      found[0];
    if (!chosen) return undefined;
    const words = chosen.before.replace(VERSION, ' ').match(/[a-z][a-z\d]*/gi) ?? [];
    const family = words.map((word) => (USUAL_WORDS.test(word) ? '' : word.toLowerCase())).join('');
    const isPlain = family === '' || names.includes(family);
    return { release: chosen.release ?? chosen.text, isPlain, isForeign: !isPlain && others.includes(family) };
  };
}
