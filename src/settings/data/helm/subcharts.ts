import { ANY, keyNamed, ownersOf, type Setting } from '../../setting.js';
import type { Chart, Dependency } from './chart.js';

/** The settings of a subchart as its parent has them, after the table that holds them. */
export function mounted(settings: Setting[], dependency: Dependency, parent: Chart): Setting[] {
  const { key, name, version, conditions, chart } = dependency;
  const below = (inner: string): string => (/^global(\.|$)/.test(inner) ? inner : `${key}.${inner}`);
  const switches = conditions.length === 1 ? conditions.map((each) => ({ key: each, isOn: true })) : [];
  const subchart = `${name} ${version}`;
  const citation = { path: `${parent.folder}Chart.yaml`, quote: subchart };
  const reason = `the repository does not have the subchart ${name} at the version that is used`;
  const unread = !chart && ({ opaque: true, default: { kind: 'unknown', reason, written: subchart } } as const);
  return [
    { key, subchart, switches, type: 'table', default: { kind: 'none' }, citation, ...unread },
    { key: 'global', default: { kind: 'none' }, citation, ...(unread && { opaque: true }) },
    // A subchart whose condition has no value is on.
    ...switches.map(
      ({ key }): Setting => ({ key, default: { kind: 'value', value: 'true', implied: true }, citation }),
    ),
    ...settings
      .filter((setting) => setting.key !== ANY)
      .map((setting) => ({
        ...setting,
        key: below(setting.key),
        ...(setting.segments && keyNamed([...(below(setting.key) === setting.key ? [] : [key]), ...setting.segments])),
        ...(setting.alternatives && { alternatives: setting.alternatives.map(below) }),
        ...(setting.replacedBy && { replacedBy: below(setting.replacedBy) }),
        switches: (setting.switches ?? []).map((each) => ({ ...each, key: below(each.key) })),
      })),
  ];
}

/** The parent's values lie over those of its subcharts. What both read depends on the switches of neither. */
export function withSubcharts(own: Setting[], inner: Setting[], given: Set<string>): Setting[] {
  const all = new Map(own.map((setting) => [setting.key, setting]));
  const ofParent = new Set(own.filter(({ use }) => use !== 'none').map(({ key }) => key));
  const ofSubcharts = new Set(inner.map(({ key }) => key));
  for (const setting of inner) {
    const { key, subchart, use } = setting;
    const over = all.get(key);
    const isOwn = over && !subchart && (given.has(key) || (over.default.kind === 'value' && !over.default.implied));
    const isShared = over && !subchart && ofParent.has(key);
    all.set(key, {
      ...over,
      ...setting,
      ...(isOwn && { default: over.default, citation: over.citation }),
      ...(isShared ? { switches: undefined, use: over.use ?? (use === 'whole' ? use : undefined) } : { use }),
    });
  }
  return [...all.values()].map(({ switches = [], ...setting }) => {
    const tables = ownersOf(setting.key)
      .flatMap((key) => all.get(key) ?? [])
      .filter(({ subchart }) => subchart);
    const outer = ofParent.has(setting.key) ? [] : tables.flatMap((table) => table.switches ?? []);
    const needed = [...outer, ...switches].filter(({ key }) => key !== setting.key);
    const mayBeRead =
      (tables.length > 0 && !ofSubcharts.has(setting.key)) || (setting.key.startsWith('global.') && inner.length > 0);
    return {
      ...setting,
      ...(needed.length > 0 && { switches: needed }),
      ...(mayBeRead && setting.use === 'none' && { use: undefined }),
    };
  });
}
