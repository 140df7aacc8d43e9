import { clip, count } from '../base/words.js';
import { ownersOf } from '../settings/setting.js';
import type { SettingChange, UpgradeResult } from './result.js';
import type { Cell, Part } from './review.js';

const CHANGES_SHOWN = 60;
const NOTES_SHOWN = 8;

type Name = 'affecting' | 'defaults' | 'removed' | 'added' | 'uncompared' | 'documented';

export function settingParts({ from, to, settings, uncompared }: UpgradeResult): Record<Name, Part> {
  const others = (change: SettingChange['change']): SettingChange[] =>
    settings.filter((each) => each.change === change && !each.affectsYou);
  const listOf = (change: SettingChange['change'], title: string, brief: number): Part => ({
    title,
    header: ['Setting', ''],
    rows: folded(others(change)),
    brief,
  });
  return {
    affecting: {
      title: 'Affects your config',
      header: ['Setting', 'What happens'],
      rows: settings.filter(({ affectsYou }) => affectsYou).map((each) => [keyCell(each), advice(each)]),
    },
    defaults: {
      title: 'Settings with another default',
      header: ['Setting', `${from} → ${to}`],
      rows: others('default').map((each) => [keyCell(each), shift(each)]),
    },
    removed: listOf('removed', 'Settings removed', CHANGES_SHOWN),
    added: listOf('added', 'Settings added', CHANGES_SHOWN),
    uncompared: {
      title: 'Settings that could not be compared',
      header: ['Setting', 'Why'],
      rows: uncompared.map(({ key, reason }) => [{ name: key }, clip(reason, 140)]),
      brief: NOTES_SHOWN,
    },
    documented: listOf('documented', 'Old settings, newly documented', NOTES_SHOWN),
  };
}

function keyCell({ key, url }: SettingChange): Cell {
  return { name: key, url };
}

function shown(value: string | null): string {
  return value === null ? 'none' : clip(value, 60) || '""';
}

/** Long values, such as lists, are shown from just before where they part. */
function shift({ before, after, only }: SettingChange): string {
  const shared = [...(before ?? '')].findIndex((_, index) => before?.[index] !== after?.[index]);
  const start = (shared < 0 ? (before?.length ?? 0) : shared) - 20;
  const values = [before, after].map((value) => shown(value && start > 20 ? `…${value.slice(start)}` : value));
  return `${values.join(' → ')}${only ? ` where its table is ${only === 'in-table' ? 'present' : 'left out'}` : ''}`;
}

function advice(setting: SettingChange): string {
  if (setting.change === 'removed') return 'removed, and your config sets it';
  const where = setting.key.includes('*') ? 'an entry in your config' : 'your config';
  return `default ${shift(setting)}, and ${where} leaves it out`;
}

/** A table that came or went whole takes one row. */
function folded(settings: SettingChange[]): Cell[][] {
  const keys = new Set(settings.map(({ key }) => key));
  const under = new Map<string, number>();
  const outermost = settings.filter(({ key }) => {
    const table = ownersOf(key).find((owner) => keys.has(owner));
    if (table && !key.endsWith('.*')) under.set(table, (under.get(table) ?? 0) + 1);
    return !table;
  });
  return outermost.map((setting) => [keyCell(setting), note(setting, under.get(setting.key))]);
}

function note({ after, renamedFrom }: SettingChange, keysUnder = 0): string {
  if (renamedFrom) return `new name of ${renamedFrom}, which still works`;
  if (keysUnder > 0) return `with ${count(keysUnder, 'key')} under it`;
  return after === null ? '' : `default ${shown(after)}`;
}
