import { sameValue } from '../base/compare-values.js';
import { groupBy } from '../base/lists.js';
import { folded } from '../code/names.js';
import { type Default, kindOfName, shownDefault } from '../settings/setting.js';
import type { ChangedLines } from './changed-lines.js';
import type { Difference } from './fate.js';
import type { Heard } from './hear.js';
import type { Sides } from './sides.js';
import { isOrdinaryWord, lastWord, nameOf } from './spellings.js';
import { by, lacking, type Testimonies } from './testimony.js';
import { constantIn, givenIn, literalOf } from './value-lines.js';
import { weighFate } from './weigh.js';

// The witnesses can show that a default stands, where the readers saw a change or could not tell.

export function needsWitnesses(row: Difference): boolean {
  return (row.change === 'default' && row.after === null) || isHalfKnown(row) || isInDocsAlone(row);
}

/** So many values of one table may each have been dropped for a reason of its own. */
const MOST_DROPPED = 3;

/** Gives a function that keeps a row about a default, drops it, or changes its doubt. */
export function defaultWeigher(
  declared: Difference[],
  lines: ChangedLines,
  sides: Sides,
  heard: Heard,
): (row: Difference) => Difference | [] {
  const stands = defaultStands(declared, lines);
  const dropped = groupBy(declared.filter(isDroppedByChart), tableOf);
  return (row: Difference): Difference | [] => {
    const { key, doubt, old, setting } = row;
    // A chart that empties a table stops repeating the program's defaults. The notes name those that differ.
    const isEmptied = isDroppedByChart(row) && (dropped.get(tableOf(row))?.length ?? 0) > MOST_DROPPED;
    if (isEmptied && heard(key).notes.length === 0)
      return {
        ...row,
        doubt: "the chart no longer sets it, and does not show whether the program's own default is the same",
      };
    if (row.after === null && weighFate(nameOf(key), heard(key)).fate === 'deprecated') return handedOn(row, sides);
    if (isHalfKnown(row)) return wasOverlooked(row, heard(key)) ? [] : row;
    if (!doubt) return row;
    // Where the code never names a setting, the docs are all that there is to go by.
    if (isInDocsAlone(row) && by(heard(key).after, 'code').length === 0) return { ...row, doubt: undefined };
    const [was = '', is = ''] = [old, setting].map((each) => each?.citation.quote.trim());
    return stands(row) ? [] : { ...row, ...(was && is && was !== is && { lines: [was, is] }) };
  };
}

function tableOf({ key, setting }: Difference): string {
  return (setting?.segments ?? key.split('.')).slice(0, -1).join('.');
}

function isDroppedByChart(row: Difference): boolean {
  return row.change === 'default' && row.after === null && Boolean(row.setting?.chart && tableOf(row));
}

/** A deprecated name gives up its default to the setting that takes its place. */
function handedOn(row: Difference, { to }: Sides): Difference | [] {
  const near = to.source.settings.filter(({ key }) => key.startsWith(tableOf(row)));
  if (row.before === null || near.some((each) => shownDefault(each.default, each) === row.before)) return [];
  return { ...row, doubt: 'it is deprecated, and no other setting was found to have its default' };
}

export function isInDocsAlone({ change, setting }: Difference): boolean {
  return change === 'default' && setting?.isDescribed === true;
}

/** Where a reader doubts more defaults than this, the code that changed is some that they all share. */
const MOST_OWN_DOUBTS = 3;

/**
 * Gives a test of whether a default that cannot be worked out stands. It does if its reader saw no change, or only one
 * that many share, and no line that gives it a value has changed. What the docs say counts only if a line names it.
 */
export function defaultStands(declared: Difference[], lines: ChangedLines): (row: Difference) => boolean {
  const { before, after, touched } = lines;
  const doubts = declared.filter(({ doubt, old, setting }) => {
    const [was, is] = [old?.default, setting?.default];
    return doubt && was?.kind === 'unknown' && is?.kind === 'unknown' && was.written !== is.written;
  });
  const [olds = [], news = []] = [before, after].map(({ values }) =>
    values.filter(({ written }) => constantIn(written) ?? literalOf(written)),
  );
  const given = new Set([...lacking(olds, news), ...lacking(news, olds)].flatMap(({ names }) => names.map(folded)));
  const assigned = new Set([...before.values, ...after.values].flatMap(({ names }) => names.map(folded)));
  return ({ key, old, setting }) => {
    if (setting?.isDescribed) return !touched.includes(lastWord(key));
    if (!old || !setting || [old, setting].some(({ default: each }) => each.kind === 'value' && !each.implied))
      return false;
    const [written, rewritten] = [old, setting].map(({ default: each }) => each.kind === 'unknown' && each.written);
    if (written === rewritten) return written !== false;
    if (hasOtherLiteral(old.default, setting.default)) return false;
    const [was = '', is = ''] = [old, setting].map(({ citation }) => citation.quote.replace(/\s+/g, ' '));
    if (setting.chart || setting.isOfImage || literalsIn(was) !== literalsIn(is) || given.has(folded(lastWord(key))))
      return false;
    // All that is known of a variable with no fallback is the code that uses it.
    if (kindOfName(key) === 'variable' && !/,|\|\||\?|\bor\b|default/i.test(is)) return true;
    if (written !== false && rewritten !== false) return doubts.length > MOST_OWN_DOUBTS;
    // One version surely has none, and the other has the same declaration, to whose names no changed line gives a value.
    return was === is && !is.match(/\w+/g)?.some((word) => assigned.has(folded(word)));
  };
}

/** Whether a piece of the code behind a default changed in nothing but its literals. That is no mere rewording. */
function hasOtherLiteral(old: Default, now: Default): boolean {
  const [was = [], is = []] = [old, now].map((each) => (each.kind === 'unknown' ? each.pieces : []));
  const formsOnlyIn = (pieces: typeof was, others: typeof was): string[] =>
    pieces.flatMap(([form, whole]) => (others.some(([, other]) => other === whole) ? [] : form));
  const gone = new Set(formsOnlyIn(was, is));
  return formsOnlyIn(is, was).some((form) => gone.has(form));
}

/** The numbers, constants and words in strings that a line has, which a mere rewording of its code leaves as they are. */
function literalsIn(line: string): string {
  const literals = line.match(/"(?:\\.|[^"\\])*"|'[^']*'|\b(\d[\d._]*|true|false|[A-Z][A-Z\d_]{2,})\b/g) ?? [];
  return literals.flatMap((each) => each.replace(/\{\w*\}|%[a-z]/g, '').match(/\w+/g) ?? []).join();
}

/** Whether a reader of code saw a default at only one version. */
export function isHalfKnown({ change, doubt, before, after, setting }: Difference): boolean {
  const isOfCode = !setting?.chart && !setting?.isOfImage;
  return change === 'default' && !doubt && isOfCode && (before === null || after === null);
}

/** Whether the version that seems to have no default gives one in a line that its reader passed over. */
function wasOverlooked({ key, before, after }: Difference, heard: Testimonies): boolean {
  const [without, other] = before === null ? [heard.before, heard.after] : [heard.after, heard.before];
  const isOrdinary = isOrdinaryWord(lastWord(key));
  return by(without, 'code').some(({ quote, dropped }) => {
    const given = dropped && isOrdinary ? undefined : givenIn(quote);
    const value = given?.names.some((name) => [key, lastWord(key)].some((own) => folded(own) === folded(name)))
      ? literalOf(given.written)
      : undefined;
    if (!value) return false;
    if (sameValue({ value }, { value: before ?? after ?? '' })) return true;
    return !/^(true|false|0|1)$/.test(value) && other.some((each) => each.quote === quote);
  });
}
