import { escapeRegExp } from '../../base/text-search.js';
import { folded, isCompound, wordsOfName } from '../../code/names.js';
import type { Mention } from '../../prose/mentions.js';
import { proseOf } from '../../prose/sentences.js';
import { kindOfName } from '../../settings/setting.js';
import { type DoubtId, doubtsAmong, MANY } from '../doubts.js';
import { placesOf } from '../finding.js';
import type { Change } from '../source/history.js';
import { wordsIn } from '../source/words.js';
import { prefixOf } from './ownership.js';
import { type Likely, type Lookup, mostLike, NEAR, type Unknown, VERY_NEAR } from './unknown.js';

const FAINT = 0.45;
const CALLED_WRONG = /\b(typos?|misspel\w+)\b/i;
const DENIED = new RegExp(
  `\\b(no|not|never|unlike|instead of|rather than|unsupported|unimplemented|planned|future|invalid|unknown|wrong)\\b|n't\\b|${CALLED_WRONG.source}`,
  'i',
);
const ABSENT = /\b(un|not (\w+ )?)(supported|implemented|available)\b|\b(planned|limitations)\b/i;
/** A string is a name of the program's if it is in capitals, or stands in a tag or beside a word for settings or commands. */
const HOLDS_NAMES = /conf|cfg|setting|opt|env|arg|param|flag|command|cmd|\w:"/i;
const CALLED_CODE = '(?:functions?|methods?|class(?:es)?|types?|structs?|fields?|options?|imports?|calls?|use)';

/** What else is known of a name that the source lacks. */
export interface Circumstances {
  removal?: Change;
  /** The page took up the name only after that removal. */
  isLater: boolean;
  /** How many names of its table, list or example are unknown, itself among them. */
  failing: number;
}

export type Verdict = Pick<Unknown, 'likely' | 'correction'> & { doubts: DoubtId[] };

/**
 * That a name is not found proves nothing, since it may be generated or a dependency's. The proof is a commit that
 * removed it, a near spelling, or a place whose valid names are all known. The one with the fewest doubts counts.
 */
export function verdictOn(mention: Mention, unknown: Unknown, around: Circumstances, lookup: Lookup): Verdict {
  const { name, sentence, form } = mention;
  const { word, isOurs, isMisspelt, isClosed, sort } = unknown;
  const { removal, failing } = around;
  const successor = removal && successorOf(word, removal, lookup);
  const near = (unknown.likely?.likeness ?? 0) >= (isOurs ? NEAR : VERY_NEAR) ? unknown.likely : undefined;
  const likely = successor && !isMisspelt && folded(successor.name) !== folded(near?.name ?? '') ? successor : near;

  const proofs = [
    isMisspelt && [],
    removal && againstRemoval(removal, mention, unknown, around, likely),
    near &&
      isSlipFor(near, mention, unknown) &&
      doubtsAmong(failing >= MANY && near.likeness < VERY_NEAR && 'list-fails', asNoun(mention)),
    (isClosed || isVouchedFor(mention, unknown)) &&
      doubtsAmong(!isClosed && 'nothing-like-it', failing > 1 && 'list-fails'),
  ];
  const [fewest = ['no-proof'] as const] = proofs
    .filter((each) => Array.isArray(each))
    .sort((a, b) => a.length - b.length);
  const prose = form === 'prose' ? proseOf(sentence.text) : '';
  const intro = sentence.section.blocks
    .slice(0, sentence.place)
    .findLast((block) => block.kind === 'text' && block.text.endsWith(':'));
  const isListedAsAbsent = ABSENT.test(`${sentence.section.heading} ${intro?.kind === 'text' ? intro.text : ''}`);
  const isRespelt = folded(likely?.name.split('.').at(-1) ?? '') === folded(word);
  // What only a test or a template has is most often a dependency's, or is put together from parts.
  const isKey = !sort && kindOfName(name) === 'key';
  const isInTests = lookup.code.mentions(word) && !lookup.code.has(word) && !isRespelt && !(isKey && near?.citation);
  const doubts = doubtsAmong(
    unknown.doubt,
    isInTests && (isKey ? 'in-tests' : 'no-proof'),
    sentence.links.some((href) => /^https?:/.test(href) && href.includes(word)) && 'linked-away',
    (isListedAsAbsent || (isMisspelt ? CALLED_WRONG : DENIED).test(prose)) && 'denied',
    ...fewest,
  );
  return {
    likely,
    doubts,
    correction: unknown.correction ?? (removal && likely && renamedTo(likely.name, word, removal)),
  };
}

/** Undefined where the removal proves nothing. */
function againstRemoval(
  { before, changesDependencies }: Change,
  mention: Mention,
  { word, isOurs, sort }: Unknown,
  { isLater, failing }: Circumstances,
  likely: Likely | undefined,
): DoubtId[] | undefined {
  const had = isOurs || (likely?.likeness ?? 0) >= NEAR ? 'declared' : formIn(before, word, mention.name, sort);
  const mayHaveMoved = !likely && changesDependencies;
  // Code that is split off into a library keeps its names, and its docs.
  if (had === 'used' || (mayHaveMoved && sort)) return undefined;
  return doubtsAmong(
    had === 'quoted' && 'only-a-string',
    isLater && !isOurs && 'written-later',
    mayHaveMoved && 'moved-out',
    sort === 'metric' && failing > 1 && 'list-fails',
    asNoun(mention),
  );
}

/** The new name, if the commit that removed a word changed nothing else in each line that had it. */
function renamedTo(name: string, word: string, { before, after }: Change): string | undefined {
  const bare = name.replace(/^--|^.*\./, '');
  const lines = before.split('\n').filter((line) => placesOf(word, line).length > 0);
  const isRenamed = lines.length > 0 && lines.every((line) => after.includes(line.replaceAll(word, bare).trim()));
  return isRenamed && /^[\w-]+$/.test(bare) && placesOf(bare, before).length === 0 ? bare : undefined;
}

/** Prose gives ideas and kinds of thing names such as `JobRunner`, whatever the code calls them. */
function asNoun({ name, form, sentence: { text } }: Mention): DoubtId | false {
  const written = escapeRegExp(name);
  const asCode = new RegExp(
    `\\b${CALLED_CODE}\\W+(\\w+\\W+)?${written}|${written}(\\(|\\W+(\\w+\\W+)?${CALLED_CODE}\\b)`,
    'i',
  );
  return form === 'prose' && /^[A-Z][a-z]/.test(name) && !asCode.test(text) && 'idea';
}

/** Whether a name that is near may be the one that the docs mean, and not only like it. */
function isSlipFor(near: Likely, { name, form, program }: Mention, { word, isOurs }: Unknown): boolean {
  const isFlag = kindOfName(name) === 'flag';
  // Among the names that no reader knows, some are near by chance.
  if (!near.citation && (!isOurs || (isFlag && near.likeness < VERY_NEAR))) return false;
  // Another program's `--wal-method` is much like this one's `--method`, but no slip adds a word.
  const isLoose = !isOurs || (form === 'prose' && isFlag && !program);
  return !isLoose || wordsOfName(near.name).length >= wordsOfName(word).length;
}

/** With nothing like it, an identifier, a name in running text or a script's variable is most often another program's. */
function isVouchedFor({ name, form, program }: Mention, { isOurs, likely, sort }: Unknown): boolean {
  const isLoose = form === 'prose' || (form === 'shown' && kindOfName(name) === 'variable');
  return isOurs && sort !== 'identifier' && (!isLoose || program !== undefined || (likely?.likeness ?? 0) >= FAINT);
}

/** How the code had a word. One that it only `quoted` may be a name that it gave to another program. */
function formIn(text: string, word: string, name: string, sort: Unknown['sort']): 'declared' | 'quoted' | 'used' {
  if (sort === 'route' || sort === 'label')
    return new RegExp(`["'\`/^]${word}["'\`/]`).test(text) ? 'declared' : 'used';
  if (sort === 'file') return text.includes(name) ? 'declared' : 'used';
  const defined = text.matchAll(
    /\b(?:fn|func|def|function|class|struct|type|enum) (?:\(.*?\) )?(\w+)|^\s*pub (?:const )?(\w+):/gm,
  );
  // Libraries respell a field to make its key or flag, but a function or a type has one spelling.
  if ([...defined].some(([, item, field = '']) => item === word || folded(field) === folded(word))) return 'declared';
  // A string with hyphens is as often the name of a package or a job.
  if (sort === 'call' || (word.includes('-') && !name.startsWith('--') && sort !== 'command')) return 'used';
  const quoted = new RegExp(`["'\`](?:--|[\\w.]+\\.)?${word}["'\`,=]`);
  const lines = text.split('\n');
  const around = lines.flatMap((line, row) =>
    quoted.test(line) && !/\b(import|require|from)\b/.test(line) ? `${lines[row - 1]} ${line.replace(word, '')}` : [],
  );
  if (around.length === 0) return 'used';
  return around.some((each) => HOLDS_NAMES.test(each)) || kindOfName(word) === 'variable' ? 'declared' : 'quoted';
}

/** What the edit that removed a word put in its place. */
function successorOf(word: string, { before, after }: Change, { code }: Lookup): Likely | undefined {
  const had = wordsIn(before);
  const added = [...wordsIn(after)].filter(
    (each) =>
      !had.has(each) &&
      code.has(each) &&
      isCompound(each) === isCompound(word) &&
      (kindOfName(word) !== 'variable' || prefixOf(each) === prefixOf(word)),
  );
  const successor = mostLike(
    word,
    added.map((name) => ({ name })),
    kindOfName(word) === 'variable' ? `${prefixOf(word)}_` : '',
  );
  return successor && successor.likeness >= FAINT ? successor : undefined;
}
