import { clip, count, firstFew } from '../base/words.js';
import { valuesSpoken } from '../claims/reading.js';
import { deliveryWords } from '../report/status-words.js';
import { adviceWords, changeWords, impactWords, placeWords, stepWords } from './change-words.js';
import { affectingYou, outermost } from './gate.js';
import type { Breaking, ClaimChange, FixChange, SettingChange, Uncompared, UpgradeResult } from './result.js';

// The review as plain text, in the order of urgency, for the terminal and Markdown to lay out.

/** A `name` is a key, value or path, which Markdown shows as code. */
export type Cell = string | { name: string; url?: string };

export interface Row {
  cells: Cell[];
  /** Lines that stand below it. */
  details?: string[];
}

export interface Table {
  title: string;
  header: string[];
  rows: Row[];
  /** How many rows a reader in a hurry is shown. With 0 the table is left out, and the headline counts its rows. */
  brief: number;
}

export interface RenderOptions {
  /** Cut no list short, and show every edit to the docs. */
  full?: boolean;
}

const SHOWN = { yours: 25, changes: 20, pages: 15, several: 6, few: 3, others: 100 };

export function reviewTables(result: UpgradeResult): Table[] {
  const { from, to, config, settings, uncompared, breaking, claims, verdicts, fixes, pages, problems } = result;
  const table = (title: string, header: string[], rows: (Row | Cell[])[], brief = SHOWN.others): Table => {
    return { title, header, rows: rows.map((row) => (Array.isArray(row) ? { cells: row } : row)), brief };
  };
  const open = settings.filter((each) => !each.dismissed && !each.followsRelease);
  const yourTable = (title: string, rows: SettingChange[], brief: number): Table =>
    table(title, ['Setting', 'What happens', 'Release notes'], rows.map(yourRow), brief);
  // With a config, what does not concern it is only counted.
  const changeTable = (title: string, rows: SettingChange[], brief = SHOWN.changes): Table =>
    table(title, ['Setting', 'Change', 'Release notes'], outermost(rows).map(changeRow), config ? 0 : brief);
  const others = (...changes: SettingChange['change'][]): SettingChange[] =>
    open.filter(({ change, places }) => changes.includes(change) && places.length === 0);
  const doubtTable = (title: string, areYours: boolean, brief: number): Table => {
    const rows = uncompared.filter(({ mayAffectYou, dismissed }) => mayAffectYou === areYours && !dismissed);
    return table(title, ['Setting', 'Why'], rows.map(doubtRow), brief);
  };
  const fixTable = (title: string, change: FixChange['change']): Table =>
    table(title, ['Item', 'Delivery', 'Title'], fixes.filter((fix) => fix.change === change).map(fixRow));
  const pageTable = (change: string): Table => {
    const rows = pages.filter((page) => page.change === change).map(({ page, url }) => [{ name: page, url }]);
    return table(`Docs pages ${change}`, ['Page'], rows, isOfDocsAlone(result) ? SHOWN.pages : 0);
  };

  const deprecated = outermost(open.filter(({ change, places }) => change === 'deprecated' && places.length > 0));
  const naming = Math.min(SHOWN.changes, Math.max(SHOWN.few, breaking.filter(({ names }) => names[0]).length));
  const warnings = breaking.map(warningRow);
  const unread = problems.flatMap(({ source, message }) => (message === result.tooLittle ? [] : [[source, message]]));
  const untrue = Object.entries(verdicts)
    .filter(([id, verdict]) => ['contradicted', 'fails'].includes(verdict) && !claims.some((claim) => claim.id === id))
    .map(([name, verdict]) => [{ name }, verdict]);
  const differing = claims.map((claim) => claimRow(claim, result));
  const following = settings.filter(({ followsRelease }) => followsRelease);
  const dismissed = [...settings, ...uncompared].flatMap(({ key, dismissed: why }) =>
    why ? [[{ name: key }, why]] : [],
  );
  return [
    yourTable('Affects your config', affectingYou(settings), SHOWN.yours),
    doubtTable('May affect your config', true, SHOWN.several),
    yourTable('Deprecated in your config', deprecated, SHOWN.several),
    table(`Upstream's breaking changes and upgrade steps, up to ${to}`, ['Release', 'Says'], warnings, naming),
    table('Could not be read', ['Source', 'Why'], unread, SHOWN.several),
    fixTable('Fixes that you lose', 'lost'),
    changeTable('Settings with another default', others('default')),
    changeTable('Settings removed', others('removed')),
    changeTable('Settings that are accepted and now ignored', others('ignored')),
    changeTable('Settings that are now required, or take other values', others('required', 'shape')),
    changeTable('Settings deprecated', others('deprecated'), SHOWN.few),
    table('Claims that differ', ['Claim', `${from} → ${to}`, 'Says'], differing),
    table(`Claims that are still untrue or in dispute at ${to}`, ['Claim', 'Verdict'], untrue),
    fixTable('Fixes that you gain', 'gained'),
    fixTable('Fixes that you still lack', 'lacking'),
    changeTable('Settings added', others('added'), 0),
    changeTable('Defaults that follow the release', following, 0),
    doubtTable('Settings that could not be compared', false, config ? 0 : SHOWN.few),
    changeTable('Old settings, newly documented', others('documented'), 0),
    table('Dismissed', ['Setting', 'Reason'], dismissed, 0),
    ...['removed', 'added', 'edited'].map(pageTable),
  ].filter(({ rows }) => rows.length > 0);
}

/** Where nothing else was compared, the pages are the answer. */
export function isOfDocsAlone({ compared }: UpgradeResult): boolean {
  return compared.join() === 'pages';
}

function settingCells({ key, scope, url, announced, note }: SettingChange, words: string): Cell[] {
  const name = scope && !/^(chart |image$)/.test(scope) ? `${key} (${clip(scope, 30)})` : key;
  const silence = announced === false ? 'not in the release notes' : '';
  return [{ name, url }, words, note ? `${note.release}: "${clip(note.text, 120)}"` : silence];
}

function yourRow(setting: SettingChange): Row {
  const advice = `${placeWords(setting.places)}: ${adviceWords(setting)} [${setting.id}]`;
  return { cells: settingCells(setting, impactWords(setting)), details: [advice] };
}

function changeRow(setting: SettingChange & { keysUnder: number }): Cell[] {
  const { change, keysUnder, replacedBy } = setting;
  const more = [keysUnder > 0 && `with ${count(keysUnder, 'key')} under it`, replacedBy && `use ${replacedBy}`];
  const words = change === 'default' ? stepWords(setting) : [changeWords(setting), ...more].filter(Boolean).join(', ');
  return settingCells(setting, words);
}

function doubtRow({ id, key, url, reason, lines, places, mayAffectYou }: Uncompared): Row {
  const details = [
    ...(lines ? [`was: ${lines[0]}`, `now: ${lines[1]}`] : []),
    ...(mayAffectYou ? [`${placeWords(places)}: check it, and then dismiss it [${id}]`] : []),
  ];
  return { cells: [{ name: key, url }, clip(reason)], details };
}

function warningRow({ version, url, text, names }: Breaking): Row {
  const details = names[0] ? [`It names your ${firstFew(names)}.`] : [];
  return { cells: [{ name: version, url }, clip(text)], details };
}

function fixRow({ number, url, delivery, title = '' }: FixChange): Cell[] {
  return [{ name: `#${number}`, url }, deliveryWords(delivery), clip(title, 70)];
}

function claimRow({ id, says, change, before, after, at }: ClaimChange, { from, to }: UpgradeResult): Cell[] {
  const side = (state: string, version: string): string => {
    const values = change === 'verdict' && at[version] ? valuesSpoken(at[version]) : [];
    return clip(values.length > 0 ? `${state} (${values.join(', ')})` : state, 40);
  };
  return [{ name: id }, `${side(before, from)} → ${side(after, to)}`, says === id ? '' : says];
}
