import { firstOfEach, groupBy } from '../../base/lists.js';
import { clip } from '../../base/words.js';
import { folded, wordsOfName } from '../../code/names.js';
import { speaksOfRetired } from '../../prose/hedges.js';
import type { Mention } from '../../prose/mentions.js';
import { kindOfName } from '../../settings/setting.js';
import type { Audited } from '../audited.js';
import { doubtsAmong, isHidden } from '../doubts.js';
import { type Candidate, candidateAt, mendIn } from '../finding.js';
import type { Change } from '../source/history.js';
import { type Verdict, verdictOn } from './evidence.js';
import { flagChecker } from './flags.js';
import { keyChecker } from './keys.js';
import { speller } from './misspellings.js';
import { otherNames } from './other-names.js';
import { retiredAmong } from './retired.js';
import type { Answer, Lookup, Unknown } from './unknown.js';
import { variableChecker } from './variables.js';

const PLACEHOLDER = /^(my|your|our|foo|bar|baz|qux|example|sample|some|custom|other|another|xxx|xyz|acme)$/;
/** Where so many names of one kind fail, the docs are less likely at fault than our idea of how such names are made. */
const TOO_MANY = 15;
/** So many names that a page defines are traced through the history of that page. */
const MOST_TRACED = 25;

export interface CheckedName {
  mention: Mention;
  /** Undefined where the source has the name. */
  finding?: Candidate;
}

interface Judged extends Verdict {
  mention: Mention;
  unknown: Unknown;
  removal?: Change;
}

export async function lookupOf(audited: Audited): Promise<Lookup> {
  const code = await audited.code();
  return { audited, code, ownership: await audited.ownership(), misspelt: speller({ audited, code }) };
}

/** Looks up each name that the docs give as this program's. */
export async function checkNames(audited: Audited): Promise<CheckedName[]> {
  const lookup = await audited.shared(lookupOf);
  if (lookup.code.files.length === 0) return [];
  const known: Mention[] = [];
  const unknowns = new Map<Mention, Unknown>();
  const unproven: Judged[] = [];
  const answers = [...settingsAndIdentifiers(lookup), ...(await otherNames(lookup))];
  // What a page defines as another program's is that in its running text too.
  const onPage = ({ name, sentence }: Mention): string => `${sentence.page.path} ${name}`;
  const theirs = new Set(
    answers.flatMap(([mention, answer]) => (!answer && mention.form === 'defined' ? onPage(mention) : [])),
  );
  for (const [mention, answer] of answers) {
    const word = mention.path.at(-1) ?? '';
    const time = audited.otherTime(mention.sentence);
    // A comment beside a command may speak of the past, and the command still be misspelt.
    if (time && !(time !== 'record' && mention.form === 'shown' && typeof answer === 'object' && answer.isMisspelt))
      continue;
    if (answer === 'known') known.push(mention);
    else if ((!answer && lookup.code.has(word)) || speaksOfRetired(mention.sentence)) continue;
    else if (
      answer &&
      !isPlaceholder(answer) &&
      !(answer.sort === 'identifier' && !answer.isMisspelt && theirs.has(onPage(mention)))
    )
      unknowns.set(mention, answer);
    else unproven.push({ mention, unknown: { word, isOurs: false }, doubts: ['no-proof'] });
  }
  const judged = [...withDoubtWhereManyFail(await judge(unknowns, lookup)), ...unproven];
  const retired = await retiredAmong(known, lookup);
  return [
    ...known.map((mention) => ({ mention, finding: retired.get(mention) })),
    ...judged.map((each) => ({ mention: each.mention, finding: findingOf(each, lookup) })),
  ];
}

function settingsAndIdentifiers(lookup: Lookup): [Mention, Answer][] {
  const { audited } = lookup;
  const checkers = { flag: flagChecker(lookup), variable: variableChecker(lookup), key: keyChecker(lookup) };
  return audited.mentions().flatMap((mention): [Mention, Answer][] => {
    const { name, path, sentence } = mention;
    // Some programs take each key of their config as a flag too.
    const isKey =
      path.length > 1 && !audited.catalog().has(name) && audited.keys().top.children.has(folded(path[0] ?? ''));
    const kind = isKey ? 'key' : kindOfName(name);
    return kind === 'short flag' || audited.otherTime(sentence) === 'record'
      ? []
      : [[mention, checkers[kind](mention)]];
  });
}

async function judge(unknowns: Map<Mention, Unknown>, lookup: Lookup): Promise<Judged[]> {
  const { audited, code } = lookup;
  const spellingsOf = ({ word, spellings = [word] }: Unknown): string[] => spellings;
  const gone = [...unknowns.values()].flatMap(spellingsOf).filter((word) => !code.has(word));
  const removals = await audited.history.removals(gone);
  const defined = [...unknowns].filter(
    ([{ form }, { word }]) => form === 'defined' && !code.mentions(word) && !removals.has(folded(word)),
  );
  for (const [{ sentence }, { word }] of firstOfEach(defined, ([, each]) => each.word).slice(0, MOST_TRACED)) {
    const page = await audited.sourceOf(sentence.page);
    const removal = page && (await audited.history.removalSince(page.path, word));
    if (removal) removals.set(folded(word), removal);
  }
  const failingIn = new Map<Mention[], Set<string>>();
  for (const { name, form, siblings } of unknowns.keys())
    if (form !== 'prose') failingIn.set(siblings, (failingIn.get(siblings) ?? new Set<string>()).add(name));
  const judged: Judged[] = [];
  for (const [mention, asked] of unknowns) {
    const unknown = { ...asked, word: spellingsOf(asked).find((word) => removals.has(folded(word))) ?? asked.word };
    const removal = removals.get(folded(unknown.word));
    const page = removal && (await audited.sourceOf(mention.sentence.page));
    const then = removal && page?.text.includes(unknown.word) && (await audited.history.textAfter(removal, page.path));
    const isLater = then ? !then.includes(unknown.word) : false;
    const failing = failingIn.get(mention.siblings)?.size ?? 1;
    judged.push({ mention, unknown, removal, ...verdictOn(mention, unknown, { removal, isLater, failing }, lookup) });
  }
  return judged;
}

/** A key that was held against the keys of its own table, and a misspelling, need no idea of how names are made. */
function withDoubtWhereManyFail(all: Judged[]): Judged[] {
  const kindOf = ({ mention, unknown }: Judged): string => unknown.sort ?? kindOfName(mention.name);
  const shown = groupBy(
    all.filter((each) => !isHidden(each)),
    kindOf,
  );
  const failing = [...shown].filter(([, each]) => new Set(each.map(({ mention }) => mention.name)).size >= TOO_MANY);
  const kinds = new Set(failing.map(([kind]) => kind).filter((kind) => kind !== 'key'));
  return all.map((each) =>
    kinds.has(kindOf(each)) && !each.unknown.isMisspelt ? { ...each, doubts: [...each.doubts, 'kind-fails'] } : each,
  );
}

function isPlaceholder({ word, likely }: Unknown): boolean {
  return wordsOfName(word).some((part) => PLACEHOLDER.test(part) && !likely?.name.toLowerCase().includes(part));
}

function findingOf({ mention, unknown, removal, likely, doubts, correction }: Judged, lookup: Lookup): Candidate {
  const { audited, code } = lookup;
  const { name, sentence, form } = mention;
  const { word } = unknown;
  const hint = likely ? ` It has ${likely.name}.` : '';
  const from = name.includes(`--${word}`) ? `--${word}` : word;
  const cited = likely && !isHidden({ doubts }) && (likely.citation ?? code.lineWith(likely.name.replace(/^--/, '')));
  return candidateAt(sentence, {
    subject: name,
    summary: `The docs ${form === 'shown' ? 'show' : 'name'} ${clip(name, 120)}, which the source does not have.${hint}`,
    against: cited
      ? audited.cite(cited)
      : audited.citeAbsence(`no code has ${code.has(word) ? name : word}`, removal?.commit),
    commit: removal?.commit,
    doubts: code.failures.length > 0 && !isHidden({ doubts }) ? ['unread-source'] : doubtsAmong(...doubts),
    mend: correction ? mendIn(sentence, from, from.slice(0, -word.length) + correction) : undefined,
    says: `The program has ${name}.`,
    has: word,
  });
}
