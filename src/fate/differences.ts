import type { Catalog } from '../settings/catalog.js';
import { sameDefault } from '../settings/collected.js';
import { kindOfName, type Setting } from '../settings/setting.js';
import { compareDefaults, type DefaultsAtVersion, shownBest } from './compare-defaults.js';
import type { Difference } from './fate.js';
import { pairDeclarations } from './pair-declarations.js';
import { reshapedEntries, shapeChange } from './shapes.js';
import type { Sides, VersionSettings } from './sides.js';
import { sample } from './witnesses/described.js';

/** What differs between the settings of two versions, by their catalogs alone. */
export function declaredDifferences(sides: Sides): Difference[] {
  const rows = keysOf(sides).flatMap((key) => (isUntouched(key, sides) ? [] : compareKey(key, sides)));
  return [...rows, ...reshapedEntries(rows, sides)];
}

/** Each setting once, by its name at TO where it has one, and each alias that a setting has lost. */
function keysOf({ from, to }: Sides): string[] {
  const listed = [from, to].flatMap(({ source, reference }) => [...source.settings, ...reference.settings]);
  const dropped = from.source.settings.flatMap(({ key, aliases = [] }) =>
    to.source.has(key) ? aliases.filter((alias) => !to.source.has(alias)) : [],
  );
  return [...new Set([...listed.map(({ key }) => to.source.find(key)?.key ?? key), ...dropped])].sort();
}

/** Nearly every setting is declared once and alike at both versions, which is quick to see. */
function isUntouched(key: string, { from, to }: Sides): boolean {
  const [[before, ...others], [after, ...more]] = [from.source.findAll(key), to.source.findAll(key)];
  if (before?.key !== key || after?.key !== key || others.length + more.length > 0) return false;
  const isPlain = (each: Setting): boolean =>
    (each.default.kind !== 'unknown' || each.default.written !== undefined) &&
    // The texts 1.3 and 1.30 have one plain form.
    !(each.default.kind === 'value' && /^\d+\.\d+$/.test(each.default.value)) &&
    !(each.withoutTable ?? each.retired ?? each.deprecated ?? each.choices);
  const isAlike =
    before.type === after.type &&
    before.required === after.required &&
    (before.type !== undefined || from.source.isTable(key) === to.source.isTable(key)) &&
    sameDefault(before.default, after.default);
  return isAlike && [before, after].every(isPlain) && !(to.reference.settings[0] && to.reference.find(key));
}

function compareKey(key: string, sides: Sides): Difference[] {
  const { from, to } = sides;
  // A short flag can pass from one setting to another, so only long names show that two settings are the same.
  const longNames = to.source.spellings(key).filter((each) => kindOfName(each) !== 'short flag');
  const oldKey = longNames.find((each) => from.source.has(each)) ?? key;
  const { was, is, doubt } = existence(oldKey, key, sides);
  if (!was && !is) return [];
  const side = is ? to : from;
  const catalog = side.source.has(key) ? side.source : side.reference;
  const names = catalog.spellings(key).filter((each) => is || !to.source.has(each));
  const row = (change: Difference['change'], old?: Setting, now?: Setting): Difference => {
    const setting = now ?? old ?? catalog.find(key);
    return {
      key,
      names,
      change,
      before: was ? shownBest(defaultsAt(from, oldKey, old)) : null,
      after: is ? shownBest(defaultsAt(to, key, now)) : null,
      ...(oldKey !== key && kindOfName(oldKey) === kindOfName(key) && { renamedFrom: oldKey }),
      setting,
      old,
      url: setting?.citation.url,
    };
  };

  if (was !== is) {
    const change = was ? 'removed' : 'added';
    const setting = catalog.find(key);
    if (doubt) return [{ ...row(change), doubt }];
    if (is && setting && isOfSpringServer(setting)) return overridden(row('default'));
    // It changes nothing if a setting goes that was already refused, or if one comes only to be refused.
    if (setting?.retired === 'refused' || (setting?.retired && is)) return [];
    return [row(is && setting && isRequired(setting) ? 'required' : change)];
  }

  const { pairs, lost } = pairDeclarations(oldKey, key, from.source, to.source);
  const compared = (pairs.length + lost.length > 0 ? pairs : [[]]).flatMap(([old, now]): Difference[] => {
    if (now?.retired) {
      const isRefused = now.retired === 'refused';
      const retired = { ...row(isRefused ? 'removed' : 'ignored', old, now), after: null, replacedBy: now.replacedBy };
      return old?.retired === now.retired ? [] : [{ ...retired, ...(isRefused && { isRefused }) }];
    }
    const shape = shapeChange(old, now, sides);
    const deprecated = now?.deprecated?.filter((name) => !old?.deprecated?.includes(name)) ?? [];
    const isNowRequired = now && isRequired(now) && !old?.required;
    return [
      shape ? { ...row('shape', old, now), ...shape } : [],
      isNowRequired ? row('required', old, now) : defaultChange(row('default', old, now), oldKey, sides, catalog),
      deprecated.length > 0 ? { ...row('deprecated', old, now), names: deprecated, replacedBy: now?.replacedBy } : [],
    ].flat();
  });
  const changes = [...compared, ...lost.map((old) => ({ ...row('removed', old), after: null }))];
  if (changes.some((each) => !each.doubt)) return changes;
  if (oldKey !== key) return [row('added'), ...changes];
  return to.reference.find(key) && !from.reference.has(key) ? [row('documented'), ...changes] : changes;
}

function isOfSpringServer({ key, citation, default: given }: Setting): boolean {
  const isLoaded = /src\/main\/resources\/(config\/)?application\.\w+$/.test(citation.path);
  return isLoaded && key.startsWith('server.') && given.kind === 'value';
}

/** The framework had the key all along, so a program that begins to set it changes its default. */
function overridden(row: Difference): Difference[] {
  if (row.key !== 'server.port')
    return [{ ...row, doubt: `it is now ${row.after}, in place of the framework's default` }];
  return row.after === '8080' ? [] : [{ ...row, before: '8080' }];
}

function isRequired({ required, default: given }: Setting): boolean {
  return required === true && (given.kind !== 'value' || given.implied === true || given.value === '');
}

/**
 * Whether a setting, called `oldKey` at FROM and `key` at TO, is there at each version, and why a difference between
 * the two cannot be trusted. The source decides wherever it can see, and the docs elsewhere.
 */
function existence(oldKey: string, key: string, sides: Sides): { was: boolean; is: boolean; doubt?: string } {
  const { from, to, sourceFailed } = sides;
  const [was, is] = [from.source.has(oldKey), to.source.has(key)];
  if (!was && !is) {
    const listed = { was: from.reference.has(key), is: to.reference.has(key) };
    const { source } = listed.is ? to : from;
    const isDenied = source.settings.length > 0 && !source.hides(key);
    const objection = sourceFailed ? 'could not be read' : isDenied && 'has no such key at either version';
    const doubt = objection && `the docs ${listed.is ? 'gain' : 'lose'} its row, but the source ${objection}`;
    return { ...listed, ...(doubt && { doubt }) };
  }
  const lacking = was ? to : from;
  if (was === is || !lacking.source.hides(key)) return { was, is };
  if (lacking.reference.has(key)) return { was: true, is: true };
  return { was, is, doubt: `the source at ${lacking.version} does not show whether it exists` };
}

/** Compares the default for each way of leaving the key out. Those with the same outcome take one row. */
function defaultChange(row: Difference, oldKey: string, { from, to }: Sides, catalog: Catalog): Difference[] {
  const { key, old, setting } = row;
  if (old?.isDescribed || setting?.isDescribed) return describedChange(row, from, to);
  if (old && hasImpossibleDefault(old) && setting?.choices?.join() === old.choices?.join()) return [];
  // A fallback in a template comes and goes with the lines that read the key.
  const kinds = [old?.default.kind, setting?.default.kind].join();
  const isSameLine = old?.citation.quote === setting?.citation.quote;
  if (setting?.chart && (kinds === 'unknown,none' || (kinds === 'none,unknown' && isSameLine))) return [];
  const rows = (['in-table', 'without-table'] as const).flatMap((only): Difference[] => {
    const now = to.source.has(key) ? setting : undefined;
    const compared = compareDefaults(defaultsAt(from, oldKey, old, only), defaultsAt(to, key, now, only));
    if (!compared) return [];
    if ('reason' in compared && setting?.subchart)
      return [{ ...row, doubt: `the subchart is now ${setting.subchart}, and could not be compared` }];
    if ('reason' in compared) return catalog.isTable(key) ? [] : [{ ...row, only, doubt: compared.reason }];
    // A table has no default of its own to gain or lose: its keys are compared one by one.
    const isTable = catalog.isTable(key) || from.source.isTable(oldKey);
    // A map whose keys are data, such as annotations, is known by its own name too.
    const map = setting?.segments?.slice(0, -1).join('.');
    return isTable && (compared.before === null || compared.after === null)
      ? []
      : [{ ...row, only, ...compared, ...(map && { names: [...row.names, map] }) }];
  });
  const [first, second] = rows;
  const isAlike =
    first && second && (first.doubt ? second.doubt : first.before === second.before && first.after === second.after);
  return isAlike ? [{ ...first, only: undefined }] : rows;
}

/** A default that is none of the setting's own choices is a mistake in the declaration. */
function hasImpossibleDefault({ default: given, type, choices }: Setting): boolean {
  if (given.kind !== 'value' || !given.value || given.implied) return false;
  return type !== 'list' && choices?.includes(given.value) === false;
}

/** A sample never shows a default. A page that was only detected may have been corrected, so the code is asked later. */
function describedChange(row: Difference, from: VersionSettings, to: VersionSettings): Difference[] {
  const { key, old, setting } = row;
  const isStated = (each?: Setting): boolean =>
    each?.isDescribed === true && each.default.kind === 'value' && !sample.reads(each.citation.path);
  const compared =
    isStated(old) && isStated(setting) && compareDefaults(defaultsAt(from, key, old), defaultsAt(to, key, setting));
  return compared && 'after' in compared
    ? [{ ...row, ...compared, doubt: `the docs change its default from ${compared.before} to ${compared.after}` }]
    : [];
}

export function defaultsAt(
  { version, source, reference }: VersionSettings,
  key: string,
  declared = source.find(key),
  only?: Difference['only'],
): DefaultsAtVersion {
  const own = only === 'without-table' ? declared?.withoutTable : undefined;
  const [type, quote] = [declared?.type, declared?.citation.quote];
  return {
    version,
    key,
    type,
    quote,
    source: own ?? declared?.default,
    reference: reference.settings[0] && reference.find(key)?.default,
  };
}
