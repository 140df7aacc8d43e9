import type { Catalog } from '../../settings/catalog.js';
import { type Setting, scopeOf } from '../../settings/setting.js';

/** The settings of one name at both versions, where several programs or subcommands may each have one. */
export interface Twins {
  /** The same setting at each version. */
  pairs: [Setting, Setting][];
  /** Those that their program or subcommand has lost, while another keeps its own. */
  lost: Setting[];
}

/** A setting that moves to another program or subcommand is still the same one. */
export function twinsOf(old: string, key: string, from: Catalog, to: Catalog): Twins {
  const [before, after] = [own(from, old), own(to, key)];
  const [olds, news] = [unshared(before, after), unshared(after, before)];
  const among = (list: Setting[], setting: Setting): Setting | undefined =>
    list.find((each) => scopeOf(each) === scopeOf(setting));
  const arrived = news.filter((each) => !among(olds, each));
  const twins: Twins = { pairs: [], lost: [] };
  for (const setting of olds) {
    const isKin = (each: Setting): boolean => Boolean(each.chart) === Boolean(setting.chart);
    const around = news.find(
      (each) => isKin(each) && `${scopeOf(setting)} `.startsWith(`${scopeOf(each)} `.trimStart()),
    );
    const [moved, other] = arrived.filter(isKin);
    const twin = among(news, setting) ?? (other ? undefined : moved) ?? around;
    if (twin) twins.pairs.push([setting, twin]);
    else if (!moved && scopeOf(setting) && among(to.settings, setting)) twins.lost.push(setting);
  }
  return twins;
}

/** A setting that subcommands share is one for each of them, where the other version tells them apart. */
function unshared(settings: Setting[], others: Setting[]): Setting[] {
  if (others.length < 2) return settings;
  return settings.flatMap((setting) => setting.sharedBy?.map((scope) => ({ ...setting, ...scope })) ?? setting);
}

/** A name may also be the alias of other settings, which are compared under their own keys. */
function own(catalog: Catalog, name: string): Setting[] {
  const all = catalog.findAll(name);
  return all.filter(({ key }) => key === all[0]?.key);
}
