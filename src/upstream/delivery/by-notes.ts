import { append } from '../../base/lists.js';
import { once } from '../../base/once.js';
import { parseItemReference, sameRepo } from '../../watch/names.js';
import type { Release } from '../git/releases.js';
import type { NoteLine } from '../notes/notes.js';
import type { Commit, History } from './history.js';
import { mentions, REVERT_WORDS, says, titleOf } from './messages.js';
import type { Scope } from './scope.js';

/** The entry of a release's notes that lists a number. */
export interface NotesListing {
  release: Release;
  text: string;
}

const REFERENCE =
  /(?:\[[^\][]{0,40}\]\()?(https?:\/\/[^\s/]+\/[\w.-]+\/[\w.-]+\/(?:pulls?|issues)\/\d+)|(?<![\w/.&-])((?:[\w.-]+\/[\w.-]+)?#\d+)\b|(?:\bGH-|\bPR |:(?:pr|pull|issue):`)(\d+)\b/g;
/** Words that cite a number as the cause or the background of an entry, and not as what the release brings. */
const IN_PASSING =
  /\b(?:(?:introduced|caused|broken|added|regress\w+) (?:in|by|from|since)|follow[- ]?up(?: to| of| for)?|known issue|workaround for|see(?: also)?)\W{0,4}$/i;
const BULLET = /^(?:[-*+•]|\d+\.) /;
/** A shorter title, such as "fix typo", could be any commit's. */
const MIN_TITLE = 15;

/** The entries of changelogs by the numbers that they list, lowest release first. */
export function listingsOf(lines: NoteLine[], { releases, repo }: Scope): Map<number, NotesListing[]> {
  const texts = new Map<string, string[]>();
  for (const [index, { release, kind, text, file, line }] of lines.entries()) {
    if (kind !== 'changelog') continue;
    const [above, entries] = [lines[index - 1], texts.get(release) ?? []];
    const continues = above?.file === file && above?.line === line - 1 && BULLET.test(entries.at(-1) ?? '');
    append(texts, release, continues && !BULLET.test(text) ? `${entries.pop()} ${text}` : text);
  }
  const listings = new Map<number, NotesListing[]>();
  for (const release of releases) {
    for (const text of texts.get(release.name) ?? []) {
      for (const number of new Set(numbersIn(text, repo))) append(listings, number, { release, text });
    }
  }
  return listings;
}

/** The numbers of this repository that an entry lists. */
export function numbersIn(text: string, repo: string | undefined): number[] {
  return [...text.matchAll(REFERENCE)].flatMap(({ 1: url, 2: short, 3: bare, index }) => {
    const item = parseItemReference(url ?? short ?? bare ?? '');
    const isOurs = item && (!item.repo || (repo ? sameRepo(item.repo, repo) : url));
    return isOurs && !IN_PASSING.test(text.slice(Math.max(0, index - 30), index)) ? item.number : [];
  });
}

/** Makes the finder of the commit that an entry stands for: one that is new in the release, and whose id or title it has. */
export function entryFinder(history: History, { releases }: Scope): (listing: NotesListing) => Commit | undefined {
  const newIn = once((name: string): Commit[] => {
    const place = releases.findIndex((each) => each.name === name);
    const tip = releases[place]?.commit;
    const before = releases.slice(0, place).findLast(({ commit }) => commit !== tip && history.hasId(tip, commit));
    return history.commits.filter((commit) => history.has(tip, commit) && !history.has(before?.commit, commit));
  });
  return ({ release, text }) => {
    const [ids, words] = [mentions(text), titleOf({ subject: text, body: '' })];
    const commits = newIn(release.name).filter((commit) => !says(commit, REVERT_WORDS));
    const titled = commits
      .map((commit) => ({ commit, title: titleOf(commit) }))
      .filter(({ title }) => title.length >= MIN_TITLE && words.includes(title))
      .sort((a, b) => b.title.length - a.title.length);
    return commits.find(({ id }) => ids.includes(id.slice(0, 7))) ?? titled[0]?.commit;
  };
}
