import { clip } from '../../base/words.js';
import { speaksOfRetired } from '../../prose/hedges.js';
import type { Mention } from '../../prose/mentions.js';
import { citeSentence, placeOf, proseOf, type Side } from '../../prose/sentences.js';
import { kindOfName } from '../../settings/setting.js';
import type { Audited } from '../audited.js';
import type { Candidate } from '../finding.js';
import type { Edit } from '../source/history.js';
import { folded, partsOfName, wordsIn } from '../source/words.js';
import { flagChecker } from './flags.js';
import { keyChecker } from './keys.js';
import { Programs, prefixOf } from './programs.js';
import { type Lookup, mostLike, type Unknown } from './unknown.js';
import { variableChecker } from './variables.js';

/** How alike two names must be for one to be a slip for the other: in this program's context, and in any. */
const NEAR = 0.62;
const VERY_NEAR = 0.8;
const FAINT = 0.45;
const PLACEHOLDER = /^(my|your|our|foo|bar|baz|qux|example|sample|some|custom|other|another|xxx|xyz|acme)$/;
const DENIED =
  /\b(no|not|never|unlike|instead of|rather than|unsupported|planned|future|typo|misspel\w+|invalid|unknown|wrong)\b|n't\b/i;
const PASSED_ON = /\b(pass|forward|hand)(e?s|ed)\b[^.]*\b(to|via|as|through)\b/i;

export interface CheckedName {
  mention: Mention;
  /** Undefined where the source has the name. */
  finding?: Candidate;
}

export async function lookupOf(audited: Audited): Promise<Lookup> {
  return { audited, code: await audited.code(), programs: await audited.shared(Programs.of) };
}

/** Looks up each name that the docs give as this program's. */
export async function checkNames(audited: Audited): Promise<CheckedName[]> {
  const lookup = await audited.shared(lookupOf);
  if (lookup.code.isEmpty) return [];
  const checkers = {
    flag: flagChecker(lookup),
    variable: variableChecker(lookup),
    key: keyChecker(lookup),
    'short flag': () => undefined,
  };
  const checked: CheckedName[] = [];
  const unknowns: [Mention, Unknown][] = [];
  for (const mention of audited.mentions()) {
    if (audited.otherTime(mention.sentence)) continue;
    // Some programs take each key of their config as a flag too.
    const isKey =
      mention.path.length > 1 &&
      !audited.catalog().has(mention.name) &&
      audited.keys().top.children.has(folded(mention.path[0] ?? ''));
    const standing = checkers[isKey ? 'key' : kindOfName(mention.name)](mention);
    if (standing === 'known') checked.push({ mention });
    else if (standing && isMeantAsItIs(mention, standing, lookup)) unknowns.push([mention, standing]);
  }
  const gone = unknowns.map(([, { word }]) => word).filter((word) => !lookup.code.has(word));
  const removals = await audited.history.removals(gone);
  for (const [mention, unknown] of unknowns) {
    const finding = findingOf(mention, unknown, removals.get(folded(unknown.word)), lookup);
    if (finding) checked.push({ mention, finding });
  }
  return checked;
}

function isMeantAsItIs({ sentence }: Mention, { word, likely }: Unknown, { code }: Lookup): boolean {
  // What only a test or a template has is most often a dependency's, or is put together from parts.
  if (code.mentions(word) && !code.has(word) && folded(likely?.name.split('.').at(-1) ?? '') !== folded(word))
    return false;
  const isPlaceholder = partsOfName(word).some(
    (part) => PLACEHOLDER.test(part) && !likely?.name.toLowerCase().includes(part),
  );
  return !isPlaceholder && !speaksOfRetired(sentence);
}

function findingOf(
  mention: Mention,
  unknown: Unknown,
  removal: Edit | undefined,
  lookup: Lookup,
): Candidate | undefined {
  const { name, sentence, form } = mention;
  const { word, isOurs } = unknown;
  const { audited, code } = lookup;
  const successor = removal && successorOf(word, removal, lookup);
  const near = isNear(unknown) ? unknown.likely : undefined;
  const likely = successor && folded(successor.name) !== folded(near?.name ?? '') ? successor : near;
  const wasDeclared =
    removal !== undefined && (isOurs || (successor?.likeness ?? 0) >= NEAR || declares(removal.before, word, name));
  // With nothing like it, a name in running text or a script's variable is most often another program's.
  const isLoose = form === 'prose' || (form === 'shown' && kindOfName(name) === 'variable');
  const isVouchedFor =
    isOurs && (!isLoose || mention.program !== undefined || (unknown.likely?.likeness ?? 0) >= FAINT);
  if (!isVouchedFor && !near && !wasDeclared) return undefined;

  const doubt =
    (code.failures.length > 0 && 'some of the source could not be read') ||
    unknown.doubt ||
    (removal?.changesManifest && !likely && 'it may have moved to a dependency') ||
    (form === 'prose' &&
      !likely &&
      PASSED_ON.test(proseOf(sentence.text)) &&
      'it may be passed on to another program') ||
    (form === 'prose' && DENIED.test(proseOf(sentence.text)) && 'the text may say that there is no such name') ||
    (!wasDeclared && !near && 'nothing like it exists or was removed, so a dependency may have it') ||
    (!wasDeclared && !isOurs && !near?.citation && "the text does not show that it is this program's") ||
    undefined;
  const history = removal ? `; ${removal.commit.slice(0, 8)} removed it` : '';
  const hint = likely ? ` It has ${likely.name}.` : '';
  return {
    subject: name,
    summary: `The docs ${form === 'shown' ? 'show' : 'name'} ${clip(name, 120)}, which the source does not have.${hint}`,
    docs: citeSentence(sentence),
    against:
      (likely && citeLikely(likely, lookup)) ?? audited.citeAbsence(`no code has ${word}${history}`, removal?.commit),
    commit: removal?.commit,
    doubt,
    identity: [name],
    claim: { says: `The program has ${name}.`, docs: [{ ...placeOf(sentence), contains: word }], against: [] },
  };
}

function isNear({ word, isOurs, likely }: Unknown): boolean {
  if (!likely || isOurs) return (likely?.likeness ?? 0) >= NEAR;
  // Another program's `--wal-method` is much like this one's `--method`, but no slip adds a word.
  return likely.likeness >= VERY_NEAR && partsOfName(likely.name).length >= partsOfName(word).length;
}

/** Whether the code defined the word or had it as a string of its own, as against using something of that name. */
function declares(text: string, word: string, name: string): boolean {
  const defined = text.matchAll(
    /\b(?:fn|func|def|function|class|struct|type|enum) (?:\(.*?\) )?(\w+)|^\s*pub (?:const )?(\w+):/gm,
  );
  const quoted = new RegExp(`^(?!.*\\b(?:import|require|from)\\b).*["'\`](?:--|[\\w.]+\\.)?${word}["'\`,=]`, 'm');
  // A string with hyphens is as often the name of a package or a job.
  const isQuoted = quoted.test(text) && (name.startsWith('--') || !word.includes('-'));
  // Libraries respell a field to make its key or flag, but a function or a type has one spelling.
  return isQuoted || [...defined].some(([, item, field = '']) => item === word || folded(field) === folded(word));
}

/** What the edit that removed a word put in its place. */
function successorOf(word: string, { before, after }: Edit, { code }: Lookup): Unknown['likely'] {
  const had = wordsIn(before);
  const added = [...wordsIn(after)].filter((each) => !had.has(each) && code.has(each));
  const successor = mostLike(
    word,
    added.map((name) => ({ name })),
    kindOfName(word) === 'variable' ? `${prefixOf(word)}_` : '',
  );
  return successor && successor.likeness >= FAINT ? successor : undefined;
}

function citeLikely({ name, citation }: NonNullable<Unknown['likely']>, { audited, code }: Lookup): Side | undefined {
  if (citation) return audited.cite(citation.path, citation.line, citation.quote);
  const [line] = code.linesWith(name.replace(/^--/, ''));
  return line && audited.cite(line.path, line.line, clip(line.text));
}
