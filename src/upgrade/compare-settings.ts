import { ANY } from '../upstream/settings/setting.js';
import type { Catalog } from './catalog.js';
import { compareDefaults, type Defaults, shownDefault } from './compare-defaults.js';
import type { ConfigFile } from './config-file.js';
import { OMISSIONS, type Omission, omissions, setsKey } from './config-keys.js';
import { existence, type Side, type Sides } from './existence.js';
import type { SettingChange, Uncompared } from './result.js';

const URGENCY: SettingChange['change'][] = ['default', 'removed', 'added', 'documented'];

export function compareSettings(
  sides: Sides,
  config?: ConfigFile,
): { settings: SettingChange[]; uncompared: Uncompared[] } {
  const found = keysOf(sides).flatMap((key) => compareKey(key, sides, config));
  const settings = found.filter((each) => 'change' in each);
  const uncompared = found.filter((each) => 'reason' in each);
  return {
    settings: settings.sort(
      (a, b) => +b.affectsYou - +a.affectsYou || URGENCY.indexOf(a.change) - URGENCY.indexOf(b.change),
    ),
    uncompared: uncompared.sort((a, b) => +b.mayAffectYou - +a.mayAffectYou),
  };
}

/** Each setting once, by its name at TO where it has one, and each alias that a remaining setting has lost. */
function keysOf({ from, to }: Sides): string[] {
  const listed = [from, to].flatMap(({ source, reference }) => [...source.settings, ...reference.settings]);
  const dropped = from.source.settings.flatMap(({ key, aliases = [] }) =>
    to.source.has(key) ? aliases.filter((alias) => !to.source.has(alias)) : [],
  );
  return [...new Set([...listed.map(({ key }) => to.source.find(key)?.key ?? key), ...dropped])].sort();
}

function compareKey(key: string, sides: Sides, config?: ConfigFile): (SettingChange | Uncompared)[] {
  const { from, to } = sides;
  const old = to.source.spellings(key).find((each) => from.source.has(each)) ?? key;
  const [before, after] = [defaultsAt(from, old), defaultsAt(to, key)];
  const catalogAt = (side: Side, name: string): Catalog => (side.source.has(name) ? side.source : side.reference);
  const row = (change: SettingChange['change'], own: Partial<SettingChange> = {}): SettingChange => ({
    key,
    change,
    before: change === 'added' ? null : shownDefault(before),
    after: change === 'removed' ? null : shownDefault(after),
    affectsYou: false,
    url: (change === 'removed' ? catalogAt(from, key) : catalogAt(to, key)).find(key)?.citation.url,
    ...own,
  });

  const { was, is, doubt } = existence(old, key, sides);
  if (!was || !is) {
    const catalog = catalogAt(from, key);
    const refused = catalog.spellings(key).filter((each) => !to.source.has(each));
    const isSet = was && config !== undefined && refused.some((each) => setsKey(config, each, catalog));
    if (was === is) return [];
    return [
      doubt ? { key, reason: doubt, mayAffectYou: isSet } : row(was ? 'removed' : 'added', { affectsYou: isSet }),
    ];
  }

  const renamed = old === key ? {} : { renamedFrom: old };
  const catalog = catalogAt(to, key);
  const omitted = (): Omission[] => (config ? omissions(config, key, catalog) : []);
  const cases = OMISSIONS.map((omission) => ({
    omission,
    ...compareDefaults(defaultsAt(from, old, omission), defaultsAt(to, key, omission)),
  }));
  // A table has no default of its own to gain or lose: its keys are compared one by one.
  const changed = cases
    .filter((each) => 'after' in each)
    .filter(({ before, after }) => before !== after && !(catalog.isTable(key) && (before === null || after === null)));
  const yours = changed.find(({ omission }) => omitted().includes(omission));
  const shown = yours ?? changed[0];
  if (shown) {
    const { omission, ...values } = shown;
    const only = changed.length < cases.length ? { only: omission } : {};
    return [row('default', { ...values, ...only, ...renamed, affectsYou: yours !== undefined })];
  }

  const unsure = catalog.isTable(key) ? [] : cases.filter((each) => 'reason' in each);
  const mayAffectYou =
    config !== undefined &&
    unsure.some(({ omission }) => omitted().includes(omission) || setsKey(config, `${key}.${ANY}`, catalog));
  const isNewRow = to.reference.find(key) && !from.reference.has(key);
  return [
    ...(old !== key ? [row('added', renamed)] : isNewRow ? [row('documented')] : []),
    ...unsure.slice(0, 1).map(({ reason }) => ({ key, reason, mayAffectYou })),
  ];
}

function defaultsAt({ version, source, reference }: Side, key: string, omission?: Omission): Defaults {
  const declared = source.find(key);
  const own = omission === 'without-table' ? declared?.withoutTable : undefined;
  return { version, source: own ?? declared?.default, reference: reference.find(key)?.default };
}
