import { escapeRegExp } from '../../base/text-search.js';
import { isCompound } from '../../code/names.js';
import { NameSearch } from '../../code/search.js';
import { proseOf } from '../../prose/sentences.js';
import type { Statement } from '../../prose/statements.js';
import type { Audited } from '../audited.js';
import type { DoubtId } from '../doubts.js';
import type { Known, Meaning } from './setting-index.js';
import { hasValue } from './weigh.js';

/** What follows a default that holds only somewhere. */
const QUALIFIED =
  /^\)?,? ?\(?(for|on|in|under|with|if|unless|when|or|at|except|but|per)\b(?! (unset|omitted|not (set|specified|provided|given)|empty|absent))/i;
const IN_A_CASE = /^(if|when|on|for|in|with|unless)\b(?![^,]*\b(unset|omitted|not|empty|absent)\b)[^,]*,.*\bdefault/i;

/** Why the words around a default keep it from being a plain statement. */
export function textDoubt({ sentence, value, lead }: Statement, actual: string, audited: Audited): DoubtId | undefined {
  const rest = proseOf(sentence.text).slice(sentence.text.lastIndexOf(value) + value.length);
  const namesActual = (): boolean =>
    new RegExp(`default\\w*\\W+(\\w+\\W+){0,2}${escapeRegExp(actual)}\\b`, 'i').test(sentence.paragraph);
  const isQualified =
    IN_A_CASE.test(sentence.text) ||
    QUALIFIED.test(rest) ||
    (actual !== '' && actual.length < sentence.paragraph.length && !('column' in lead) && namesActual());
  return audited.otherTime(sentence) ?? (isQualified ? 'qualified' : undefined);
}

/** Why the docs may mean another setting than the one that was found. */
export async function ownerDoubt(
  { candidates, settledBy }: Meaning,
  page: string,
  audited: Audited,
): Promise<DoubtId | undefined> {
  const areAlike = new Set(candidates.map(({ actual }) => actual?.value)).size === 1;
  // A page about a whole family of tables, none of which has the stated default, is wrong whichever it means.
  const isFamily = page.split(/[/.]/).some((part) => candidates.every(({ key }) => key.startsWith(`${part}.`)));
  if (candidates.length > 1 && !isFamily && !(areAlike && settledBy)) return 'several-settings';
  const [chart, leaf] = [candidates[0]?.source?.chart, leafOf(candidates[0]?.key ?? '')];
  if (chart && !page.includes(chart) && audited.shared(chartsOf).size > 1) return 'several-charts';
  // A chart's values take in the keys of any other resource, so only a full name or a page about the chart shows them.
  if (settledBy && (!chart || settledBy === 'name' || /helm|chart|values/i.test(page))) return undefined;
  if (!isCompound(leaf)) return 'plain-name';
  if (settledBy) return undefined;
  const homes = new Set(candidates.flatMap(({ source }) => source?.citation.path ?? []));
  const declares = new RegExp(`"${escapeRegExp(leaf)}"\\s*[:)]|^\\s*pub ${escapeRegExp(leaf)}: `, 'm');
  const files = homes.size > 0 ? (await audited.code()).filesNaming(leaf) : [];
  return files.some(({ path, text }) => !homes.has(path) && declares.test(text)) ? 'namesake' : undefined;
}

function chartsOf({ settings }: Audited): Set<string> {
  return new Set(settings.source.flatMap(({ chart }) => chart ?? []));
}

function leafOf(key: string): string {
  return key.split('.').at(-1) ?? key;
}

/** A default that often stands for "not set". */
const EMPTY = /^(0|-1|\[\]|)$/;
const IS_STILL_EMPTY = /^\)? *(?:[=!<]=|>) *(?:0|""|nil)/;

/** Why the default that was read may not be the one that runs. */
export function defaultDoubt({ actual }: Known): DoubtId | undefined {
  if (EMPTY.test(actual?.value ?? '')) return 'empty-default';
  return actual?.implied ? 'implied-default' : undefined;
}

export const FILLED_IN = 'its declared default is empty, and other code may fill it in';

/** Whether code beyond the declaration gives an empty default the stated value, or asks if it is still empty. */
export async function isFilledIn({ key, actual }: Known, stated: string, audited: Audited): Promise<boolean> {
  // A switch is false until it is given, which is not what runs if there is also one to turn it off.
  if (actual?.value === 'false' && key.startsWith('--') && audited.catalog().has(`--no-${key.slice(2)}`)) return true;
  if (!actual?.implied && !EMPTY.test(actual?.value ?? '')) return false;
  // No text at all is hardly ever what runs.
  if (actual?.value === '') return true;
  // In Go the zero value means "not set", and is handed on to whatever has the real default.
  if (EMPTY.test(actual?.value ?? '') && actual?.implied && actual.citation.path.endsWith('.go')) return true;
  const code = await audited.code();
  const names = [leafOf(key), `default ${leafOf(key)}`];
  const search = new NameSearch(names);
  return [...new Set(names.flatMap((name) => code.filesNaming(name)))].some(({ text }) => {
    const lines = text.split('\n');
    return search
      .in(text)
      .some(({ row, end }) => hasValue(lines[row] ?? '', stated) || IS_STILL_EMPTY.test(lines[row]?.slice(end) ?? ''));
  });
}
