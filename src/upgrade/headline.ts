import { groupBy } from '../base/lists.js';
import { count, firstFew } from '../base/words.js';
import { foundWords } from '../settings/found.js';
import { coverageSentence } from './coverage.js';
import type { UpgradeResult } from './result.js';
import { affectingYou } from './setting-tables.js';

const SETTING_WORDS = { default: 'with another default', documented: 'newly documented' };
const CLAIM_WORDS = { verdict: 'with another verdict', value: 'with another value', 'not-rechecked': 'not rechecked' };

/** The first lines: how much was seen, whether to stop, and how much differs. */
export function headline(result: UpgradeResult): string[] {
  const { compared, coverage, config, settings, claims, fixes, pages, problems, tooLittle } = result;
  if (compared.length === 0 && !tooLittle && problems.length === 0) return ['Nothing was compared.'];
  const caveat = problems.length > 0 ? ' in what could be read' : '';
  const tally = (changes: { change: string }[], sawNone: boolean, words: Record<string, string> = {}): string => {
    const listed = [...groupBy(changes, ({ change }) => change)].map(
      ([change, { length }]) => `${length} ${words[change] ?? change}`,
    );
    if (listed.length > 0 || tooLittle) return listed.join(', ');
    return sawNone ? 'none could be compared' : `no difference${caveat}`;
  };
  const line = (title: string, words: string): string => words && `${title}: ${words}.`;
  const verdicts = Object.values(result.verdicts);
  const lines = {
    config: configSentences(result, caveat).join(' '),
    settings: line('Settings', tally(settings, coverage?.settings === 0, SETTING_WORDS)),
    claims: line(
      'Claims',
      tally(
        claims,
        verdicts.every((verdict) => verdict === 'unknown'),
        CLAIM_WORDS,
      ),
    ),
    fixes: line('Tracked fixes', tally(fixes, false, { lacking: 'still lacking' })),
    pages: line('Docs pages', tally(pages, result.pagesCompared === 0)),
  };
  return [
    tooLittle ?? (problems.length > 0 ? 'This review is incomplete: not everything could be read.' : ''),
    coverage && compared.includes('settings') ? coverageSentence(coverage, config !== undefined) : '',
    ...compared.map((part) => lines[part]),
  ].filter(Boolean);
}

function configSentences({ settings, uncompared, coverage, tooLittle }: UpgradeResult, caveat: string): string[] {
  const affecting = affectingYou(settings);
  const unannounced = affecting.filter(({ announced }) => announced === false).length;
  const unsure = uncompared.filter(({ mayAffectYou }) => mayAffectYou).length;
  const sentences: string[] = [];
  const affect = count(affecting.length, 'change affects', 'changes affect');
  const isForeign = coverage?.matched === 0 && coverage.configKeys > 0;
  if (affecting.length > 0)
    sentences.push(isForeign ? `If the config is this program's, ${affect} it.` : `${affect} your config.`);
  else if (!tooLittle && coverage?.settings !== 0) sentences.push(`No change${caveat} affects your config.`);
  if (unannounced > 0) {
    const which = `${unannounced === affecting.length ? 'any' : unannounced} of them`;
    sentences.push(`The release notes do not name ${affecting.length === 1 ? 'it' : which}.`);
  }
  if (unsure > 0) sentences.push(`${count(unsure, 'setting')} that it rests on could not be compared.`);
  return sentences;
}

/** The last lines: where the settings, the user's keys, the release notes and the docs were read. */
export function whatWasRead({ found = [], config, notes, notices = [] }: UpgradeResult): string[] {
  const sentence = (start: string, items: string[] = []): string[] =>
    items.length > 0 ? [`${start} ${firstFew(items)}.`] : [];
  const tables = config?.tables.map(({ file, table }) => `${table} in ${file}`);
  return [
    ...found.map((each) => `Found ${foundWords(each)}.`),
    ...sentence('Your keys were read from', tables),
    ...sentence('Release notes were read from', notes?.sources),
    ...(notes?.sources.length === 0
      ? ['No release notes were found.']
      : sentence('No release notes were found for', notes?.missing)),
    ...(notes?.problems ?? []).map(({ message }) => `Not read: ${message}.`),
    ...notices,
  ];
}
