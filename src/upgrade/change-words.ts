import { parseAmount, ratio } from '../base/amount.js';
import { groupBy } from '../base/lists.js';
import { definitionOf, type Unit } from '../base/units.js';
import { clip, firstFew } from '../base/words.js';
import type { Place, SettingChange } from './result.js';

// A change to a setting, in words.

const VALUE_CHARS = 40;
const LARGER: [Unit, string][] = [
  ['h', 'h'],
  ['min', 'm'],
  ['s', 's'],
];

/** A value as a person writes it: `4h` for 14400000ms. A bare number stays, since the setting takes it so. */
function shownValue(value: string | null): string {
  if (value === null) return '(none)';
  const { amount = 0, unit } = (/^\d+[a-z]+$/.test(value) && parseAmount(value)) || {};
  const isTime = unit && amount > 0 && definitionOf(unit).dimension === 'time';
  const [larger, symbol] =
    (isTime && LARGER.find(([each]) => ratio(each, unit) > 1 && amount % ratio(each, unit) === 0)) || [];
  return unit && larger ? `${amount / ratio(larger, unit)}${symbol}` : clip(value, VALUE_CHARS) || '""';
}

function itemsOf(value: string | null): string[] | undefined {
  if (!value?.startsWith('[') || /[{[]/.test(value.slice(1).replace(/"(?:\\.|[^"\\])*"/g, ''))) return undefined;
  return (value.match(/"(?:\\.|[^"\\])*"|[^\s,[\]]+/g) ?? []).map((item) => item.replace(/^"(.+)"$/, '$1'));
}

/** Such as `2 → 3` or `list gains b`. Long values are shown from just before where they part. */
export function stepWords({ before, after, only }: SettingChange): string {
  const where = only ? ` where its table is ${only === 'in-table' ? 'present' : 'left out'}` : '';
  const [olds = [], news = []] = [itemsOf(before), itemsOf(after)];
  const edit = (verb: string, items: string[], others: string[]): string[] => {
    const own = items.filter((item) => !others.includes(item)).map((item) => clip(item, 30));
    return own.length > 0 ? [`${verb} ${firstFew(own)}`] : [];
  };
  const edits = olds.some((item) => news.includes(item))
    ? [...edit('gains', news, olds), ...edit('loses', olds, news)]
    : [];
  if (edits.length > 0) return `list ${edits.join(' and ')}${where}`;
  const shared = [...(before ?? '')].findIndex((_, index) => before?.[index] !== after?.[index]);
  const start = (shared < 0 ? (before?.length ?? 0) : shared) - 15;
  const isLong = Math.max(before?.length ?? 0, after?.length ?? 0) > VALUE_CHARS && start > 0;
  const shown = (value: string | null): string => shownValue(value && isLong ? `…${value.slice(start)}` : value);
  return `${shown(before)} → ${shown(after)}${where}`;
}

function shapeWords({ before, after }: SettingChange): string {
  const said = (type: string | null): string =>
    /^(boolean|integer|number|string|duration|list|table)$/.test(type ?? '')
      ? `${type === 'integer' ? 'an' : 'a'} ${type}`
      : '';
  return said(after) ? `takes ${said(after)} in place of ${said(before)}` : `takes only ${clip(after ?? '', 60)}`;
}

/** What happened, to anybody. */
export function changeWords(setting: SettingChange): string {
  const { change, isRefused, renamedFrom, after } = setting;
  if (change === 'default') return `default ${stepWords(setting)}`;
  if (change === 'shape') return shapeWords(setting);
  if (change === 'added' && renamedFrom) return `new name of ${renamedFrom}, which still works`;
  const words = {
    removed: isRefused ? 'removed and now refused' : 'removed',
    ignored: 'accepted and now ignored',
    required: 'now required',
    deprecated: 'deprecated',
    added: after === null ? 'new' : `new, with the default ${shownValue(after)}`,
    documented: 'newly documented',
  };
  return words[change];
}

/** What happened, to a user whom it concerns. */
export function impactWords(setting: SettingChange): string {
  const { change, key } = setting;
  if (change === 'added') return 'new, and your config already sets it';
  if (change === 'shape') return `${changeWords(setting)}, and your value does not fit`;
  if (change !== 'default' && change !== 'required') return `${changeWords(setting)}, and your config sets it`;
  return `${changeWords(setting)}, and ${key.includes('*') ? 'an entry in your config' : 'your config'} leaves it out`;
}

export function adviceWords({ key, change, before, after, replacedBy, note }: SettingChange): string {
  if (key === 'CMD' || key === 'ENTRYPOINT') return 'check what the container now runs';
  if (replacedBy) return `use ${clip(replacedBy, 60)} in its place`;
  if (change === 'default') {
    // A program that took an empty value for none may now refuse it.
    if (before && before.length <= VALUE_CHARS) return `set it to ${shownValue(before)} to keep what you have`;
    return after === null ? 'set it, as it no longer has a default' : 'set it, or accept the new default';
  }
  const words = {
    required: 'set it',
    shape: 'rewrite its value',
    added: 'check its value, which now takes effect',
    deprecated: 'it still works, but plan to do without it',
  };
  const isReplaced = /renam|replac|supersed|instead|in favou?r|\bmov(ed|e) /i.test(note?.text ?? '');
  return words[change as keyof typeof words] ?? (isReplaced ? 'see the notes for what replaces it' : 'take it out');
}

/** Such as `compose.yaml:12 (web)`. */
export function placeWords(places: Partial<Place>[]): string {
  const groups = [...groupBy(places, ({ file, instance }) => `${file} ${instance}`).values()].map((its) => {
    const { file, instance } = its[0] ?? {};
    const lines = [...new Set(its.flatMap(({ line }) => line?.toString() ?? []))];
    return `${file}${lines[0] ? `:${firstFew(lines)}` : ''}${instance ? ` (${instance})` : ''}`;
  });
  return firstFew(groups);
}
