import { groupBy } from '../base/lists.js';
import { count, firstFew } from '../base/words.js';
import { foundWords } from '../settings/found.js';
import { placeWords } from './change-words.js';
import { affectingYou } from './gate.js';
import type { UpgradeResult } from './result.js';
import type { RenderOptions } from './tables.js';

const CHANGE_WORDS: Record<string, string> = {
  default: 'with another default',
  documented: 'newly documented',
  shape: 'with another type',
  required: 'now required',
  follows: 'following the release',
  unsure: 'not compared',
  verdict: 'with another verdict',
  value: 'with another value',
  'not-rechecked': 'not rechecked',
  lacking: 'still lacking',
};

/** The first lines: whether to stop, why the answer may be incomplete, how much was seen and how much differs. */
export function headline(result: UpgradeResult): string[] {
  const { config, compared, problems, tooLittle } = result;
  if (compared.length === 0 && !tooLittle && problems.length === 0) return ['Nothing was compared.'];
  return [
    config ? configSentences(result).join(' ') : '',
    tooLittle ?? (problems.length > 0 ? 'This review is incomplete: not everything could be read.' : ''),
    ...summary(result),
  ].filter(Boolean);
}

function configSentences({ settings, uncompared, breaking, status }: UpgradeResult): string[] {
  const affecting = affectingYou(settings);
  const unannounced = affecting.filter(({ announced }) => announced === false).length;
  const unsure = uncompared.filter(({ mayAffectYou }) => mayAffectYou).length;
  const dismissed = [...settings, ...uncompared].filter((each) => each.dismissed).length;
  const which = affecting.length === 1 ? 'it' : `${unannounced === affecting.length ? 'any' : unannounced} of them`;
  const isUnnamed = status === 'fine' && breaking.length > 0 && breaking.every(({ names }) => names.length === 0);
  return [
    affecting.length > 0 && `${count(affecting.length, 'change affects', 'changes affect')} your config.`,
    status === 'fine' && 'No change affects your config.',
    status === 'unknown' && 'It is not known whether this upgrade affects your config.',
    unannounced > 0 && `The release notes do not name ${which}.`,
    unsure > 0 && `${count(unsure, 'setting')} that it rests on could not be compared.`,
    isUnnamed && "Read upstream's warnings all the same: they name none of your keys.",
    dismissed > 0 && `${count(dismissed, 'finding is', 'findings are')} dismissed.`,
  ].filter((sentence) => sentence !== false);
}

function summary(result: UpgradeResult): string[] {
  const { compared, coverage, settings, uncompared, claims, fixes, pages, problems, tooLittle } = result;
  const line = (title: string, rows: { change: string }[], sawNone: boolean): string => {
    const groups = [...groupBy(rows, ({ change }) => change)];
    const listed = groups.map(([change, { length }]) => `${length} ${CHANGE_WORDS[change] ?? change}`);
    if (listed.length > 0) return `${title}: ${listed.join(', ')}.`;
    const caveat = problems.length > 0 ? ' in what could be read' : '';
    return tooLittle ? '' : `${title}: ${sawNone ? 'none could be compared' : `no difference${caveat}`}.`;
  };
  const ofSettings = [
    ...settings.map((each) => (each.followsRelease ? { change: 'follows' } : each)),
    ...uncompared.map(() => ({ change: 'unsure' })),
  ];
  const hasNoVerdict = Object.values(result.verdicts).every((each) => each === 'unknown');
  const lines = {
    config: '',
    settings: line('Settings', ofSettings, coverage.settings + coverage.matched === 0),
    claims: line('Claims', claims, hasNoVerdict),
    fixes: line('Tracked fixes', fixes, false),
    pages: line('Docs pages', pages, result.pagesCompared === 0),
  };
  const all = compared.map((part) => lines[part]);
  return [compared.includes('settings') ? coverageSentence(result) : '', ...all].filter(Boolean);
}

/** Such as "Compared 212 settings; 18 of your 20 keys are known." */
function coverageSentence({ coverage, config }: UpgradeResult): string {
  const { settings, withDefault, configKeys, matched } = coverage;
  const some = `${matched} of your ${configKeys} keys ${matched === 1 ? 'is' : 'are'} known`;
  const known =
    ['your config has no keys', `your one key is ${matched === 1 ? 'known' : 'not known'}`][configKeys] ?? some;
  const defaults = withDefault < settings ? ` A default is known for ${count(withDefault, 'setting')}.` : '';
  return `Compared ${settings > 0 ? count(settings, 'setting') : 'the source as text'}${config ? `; ${known}` : ''}.${defaults}`;
}

/** The last lines: what was not read, and where the settings, the user's keys, the notes and the docs were. */
export function whatWasRead(result: UpgradeResult, { full }: RenderOptions): string[] {
  const { found, config, coverage, notes, notices } = result;
  const sentence = (start: string, items: string[] = []): string[] =>
    items[0] ? [`${start} ${firstFew(items)}.`] : [];
  const { unknown = [], tables = [] } = config ?? {};
  const isWordy = full || !config;
  return [
    ...new Set(coverage.unread.map((part) => `Not read: ${part.what} (${placeWords([part])}), as ${part.reason}.`)),
    ...sentence(`Neither version has the ${unknown.length > 1 ? 'keys' : 'key'} at`, [placeWords(unknown)]),
    ...sentence(
      'Your keys were read from',
      tables.map(({ file, table }) => `${table} in ${file}`),
    ),
    ...(isWordy ? found.map((each) => `Found ${foundWords(each)}.`) : []),
    ...(isWordy ? sentence('Release notes were read from', notes?.sources) : []),
    ...(notes?.sources.length === 0
      ? ['No release notes were found.']
      : sentence('No release notes were found for', notes?.missing)),
    ...(notes?.problems ?? []).map(({ message }) => `Not read: ${message}.`),
    ...(isWordy ? notices : []),
  ];
}
