import { sameDefault } from '../../collected.js';
import { type Default, ownersOf, type Setting } from '../../setting.js';
import { isKubernetesDefault } from './kubernetes.js';
import { isEmpty } from './values.js';

/** What follows the name of an image, and any other version. */
const VERSIONS = /@sha256:\w+|:[\w.+-]+(?=@|$)|v?\d+(\.\d+)+[\w.+-]*/g;

/** The settings of two versions, made to differ only where what Helm would render does. Others stay as they are. */
export function alignCharts(before: Setting[], after: Setting[]): [Setting[], Setting[]] {
  const [old, now] = [new Side(before), new Side(after)];
  return [old.against(now, false), now.against(old, true)];
}

const isUnread = (setting: Setting): boolean => setting.subchart !== undefined && setting.default.kind === 'unknown';

class Side {
  readonly #byKey: Map<string, Setting>;
  /** The tables whose entries have keys of their own. */
  readonly #maps: Set<string>;

  constructor(private readonly settings: Setting[]) {
    this.#byKey = new Map(settings.filter(({ chart }) => chart).map((each) => [`${each.chart} ${each.key}`, each]));
    this.#maps = new Set([...this.#byKey.keys()].flatMap((id) => /^.*(?=\.\*\.)/.exec(id)?.[0] ?? []));
  }

  #find({ chart, key }: Pick<Setting, 'chart' | 'key'>): Setting | undefined {
    return this.#byKey.get(`${chart} ${key}`);
  }

  #above({ chart, key }: Setting): Setting[] {
    return ownersOf(key).flatMap((owner) => this.#find({ chart, key: owner }) ?? []);
  }

  /** Whether a key that this version does not list still has a place in a table that is written out whole. */
  #takes(setting: Setting): boolean {
    const above = this.#above(setting);
    const table = above.at(-1);
    if (!table || table.isClosed || !above.some(({ use }) => use === 'whole')) return false;
    // Where each entry must be a table, a plain value is none.
    const isEntry = ownersOf(setting.key).at(-1) === table.key && this.#maps.has(`${table.chart} ${table.key}`);
    return !isEntry || setting.type === 'table';
  }

  /** Whether an empty default is filled in from another value, such as a global one, that has the given default. */
  #inherits(setting: Setting, given: Default): boolean {
    const keys = [...this.#above(setting), setting].flatMap(({ key, alternatives = [] }) =>
      alternatives.map((other) => other + setting.key.slice(key.length)),
    );
    const defaults = keys.flatMap((key) => this.#find({ chart: setting.chart, key })?.default ?? []);
    return isEmpty(setting.default) && !isEmpty(given) && defaults.some((each) => sameDefault(each, given));
  }

  against(other: Side, isNewer: boolean): Setting[] {
    // A subchart that only one version has at hand can be compared by its own version alone.
    const own = this.settings.filter((each) => other.#find(each) || !other.#above(each).some(isUnread));
    // Below a table that is written out whole, every key exists in both versions, with or without a default.
    const gained = [...other.#byKey.values()]
      .filter((each) => !this.#find(each) && !each.retired && this.#takes(each))
      .map((each) => this.#gained(each, isNewer));
    return [...own.map((setting) => this.#aligned(setting, other, isNewer)), ...gained];
  }

  /** The other version's setting, as this one has it. */
  #gained({ required, ...setting }: Setting, isNewer: boolean): Setting {
    if (isKubernetesDefault(setting.key, setting.default)) return setting;
    if (!/(^|\/)templates\//.test(setting.citation.path)) return { ...setting, default: { kind: 'none' } };
    // The other version's templates read it by name. A loop here reads only some fields of each entry.
    const loop = this.#above(setting).findLast(({ use }) => use === 'whole');
    const [, ...inEntry] = setting.key.slice(`${loop?.key}.`.length).split('.');
    const isDropped = isNewer && !setting.segments && inEntry.some((name) => loop?.unlisted?.includes(name) === false);
    return isDropped ? { ...setting, retired: 'ignored' } : setting;
  }

  #aligned(setting: Setting, other: Side, isNewer: boolean): Setting {
    const twin = other.#find(setting);
    if (!twin) return setting;
    if (setting.subchart && isUnread(twin) && twin.default.kind === 'unknown') {
      return { ...setting, opaque: true, default: { ...twin.default, written: setting.subchart } };
    }
    const [a, b] = [setting, twin].map(({ default: given }) =>
      given.kind === 'value' ? given.value.replace(VERSIONS, '') : '',
    );
    const isAnotherImage = Boolean(a && b && a !== b && (a.includes('/') || b.includes('/')));
    const isWrittenOut = this.#above(setting).some(({ use }) => use === 'whole');
    const isAlike = isEmpty(setting.default) && isEmpty(twin.default) && !(isWrittenOut && !setting.type && !twin.type);
    const isFilledIn =
      this.#inherits(setting, twin.default) ||
      (isEmpty(setting.default) && isKubernetesDefault(twin.key, twin.default));
    return {
      ...setting,
      ...((setting.followsRelease || twin.followsRelease) && { followsRelease: !isAnotherImage }),
      ...(((isAlike && isNewer) || isFilledIn) && { default: twin.default }),
      ...(isNewer && setting.use === 'none' && twin.use !== 'none' && !setting.retired && { retired: 'ignored' }),
    };
  }
}
