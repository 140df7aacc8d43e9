import type { History } from './history.js';
import type { Located } from './locate.js';
import { label, mentions, REVERT_WORDS, says } from './messages.js';
import type { Scope } from './scope.js';
import type { Trace } from './trace.js';

/** The trace of a number that only the release notes know. Git outranks them, so any word from it against them is a doubt. */
export function listedTrace({ lead, listings, absent }: Located, history: History, scope: Scope): Trace | undefined {
  const first = listings[0]?.release;
  if (!first) return undefined;
  const name = `#${lead.pr ?? lead.issue}`;
  const proof = `the notes of ${first.name} list ${name}`;
  const revert = history.commits.find(
    (commit) => mentions(`${commit.subject}\n${commit.body}`).includes(name) && says(commit, REVERT_WORDS, [name]),
  );
  const against =
    (revert && `${label(revert)} speaks of reverting it`) ??
    (listings.some(({ text }) => REVERT_WORDS.test(text)) ? 'they speak of reverting it' : undefined) ??
    (absent ? 'no commit makes its change' : undefined);
  const listed = [...new Set(listings.map(({ release }) => release))];
  const earlier = new Set(scope.releases.slice(0, scope.releases.indexOf(first)).map(({ commit }) => commit));
  const has = (tip: string): boolean | null => {
    if (listed.some(({ commit }) => history.hasId(tip, commit))) return true;
    return earlier.has(tip) || listed.some(({ commit }) => history.hasId(commit, tip)) ? false : null;
  };
  return {
    pr: lead.head || !lead.issue ? lead.pr : undefined,
    first: first.name,
    firsts: listed.map((release) => release.name),
    proof,
    has: scope.tips.map((tip) => (against ? null : has(tip))),
    unproven: [],
    notes: ['no commit was found for it, so a revert or a backport would go unseen'],
    doubt: against && `${proof}, but ${against}; a tracker would name its commit`,
  };
}
