import type { Catalog } from '../settings/catalog.js';
import { ANY } from '../settings/setting.js';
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
  const { was, is, doubt } = existence(old, key, sides);
  if (!was && !is) return [];
  const side = is ? to : from;
  const catalog = side.source.has(key) ? side.source : side.reference;
  const row = (change: SettingChange['change']): SettingChange => ({
    key,
    names: catalog.spellings(key),
    change,
    before: was ? shownDefault(defaultsAt(from, old)) : null,
    after: is ? shownDefault(defaultsAt(to, key)) : null,
    affectsYou: false,
    ...(old !== key && { renamedFrom: old }),
    url: catalog.find(key)?.citation.url,
  });

  if (was !== is) {
    const refused = was ? catalog.spellings(key).filter((each) => !to.source.has(each)) : [];
    const isSet = config !== undefined && refused.some((each) => setsKey(config, each, catalog));
    if (doubt) return [{ key, reason: doubt, mayAffectYou: isSet }];
    return [{ ...row(was ? 'removed' : 'added'), affectsYou: isSet }];
  }

  const { changed, unsure } = defaultsOf(old, key, sides, catalog, config);
  if (changed) return [{ ...row('default'), ...changed }, ...unsure];
  if (old !== key) return [row('added'), ...unsure];
  return to.reference.find(key) && !from.reference.has(key) ? [row('documented'), ...unsure] : unsure;
}

/** Compares the default for each way of leaving the key out, and gives the one that matters to the config first. */
function defaultsOf(
  old: string,
  key: string,
  { from, to }: Sides,
  catalog: Catalog,
  config?: ConfigFile,
): { changed?: Partial<SettingChange>; unsure: Uncompared[] } {
  const cases = OMISSIONS.map((omission) => ({
    omission,
    ...compareDefaults(defaultsAt(from, old, omission), defaultsAt(to, key, omission)),
  }));
  const isYours = ({ omission }: { omission: Omission }): boolean =>
    config !== undefined && omissions(config, key, catalog).includes(omission);
  // A table has no default of its own to gain or lose: its keys are compared one by one.
  const isTable = catalog.isTable(key);
  const moved = cases
    .filter((each) => 'after' in each)
    .filter(({ before, after }) => before !== after && !(isTable && (before === null || after === null)));
  const unknown = isTable ? [] : cases.filter((each) => 'reason' in each);
  const shown = moved.find(isYours) ?? moved[0];
  return {
    changed: shown && {
      before: shown.before,
      after: shown.after,
      affectsYou: isYours(shown),
      ...(moved.length < cases.length && { only: shown.omission }),
    },
    unsure: unknown.slice(0, 1).map(({ reason }) => ({
      key,
      reason,
      mayAffectYou: unknown.some(isYours) || (config !== undefined && setsKey(config, `${key}.${ANY}`, catalog)),
    })),
  };
}

function defaultsAt({ version, source, reference }: Side, key: string, omission?: Omission): Defaults {
  const declared = source.find(key);
  const own = omission === 'without-table' ? declared?.withoutTable : undefined;
  return { version, source: own ?? declared?.default, reference: reference.find(key)?.default };
}
