import { Unreadable } from '../base/errors.js';
import { Catalog } from '../settings/catalog.js';
import { aligned } from '../settings/data/align.js';
import { readAllSettings, type Settings, unseenAt } from '../settings/read-settings.js';
import { namesOf, type Setting } from '../settings/setting.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';

/** The settings of one version. A catalog is empty if the watch does not name it, or if it failed at either version. */
export interface VersionSettings {
  version: string;
  source: Catalog;
  reference: Catalog;
}

export interface Sides {
  from: VersionSettings;
  to: VersionSettings;
  sourceFailed: boolean;
  /** What may hide a difference between the two. */
  failures: Unreadable[];
}

type CatalogKind = Catalog['reader'];

/**
 * What could be read at only one version is used at neither, since all of it would look added or removed. Where one tag
 * holds several charts, and the user runs only those named in `charts`, the others are left out.
 */
export async function readSides(upstream: Upstream, { from, to }: Span, charts: string[] = []): Promise<Sides> {
  const read = [await readAllSettings(upstream, from), await readAllSettings(upstream, to)] as const;
  const failures = (kind: CatalogKind): Unreadable[] =>
    read.map((each) => each[kind]).filter((each) => each instanceof Unreadable);
  const list = (settings: Settings, kind: CatalogKind): Setting[] => {
    const given = settings[kind];
    return Array.isArray(given) && failures(kind).length === 0 ? given : [];
  };
  const all = [list(read[0], 'source'), list(read[1], 'source')] as const;
  const isKnown = charts.length > 0 && charts.every((name) => all[0].some(({ chart }) => chart === name));
  const isRun = ({ chart }: Setting): boolean => !isKnown || !chart || charts.includes(chart);
  const sources = aligned(all[0].filter(isRun), all[1].filter(isRun));
  const unseen = [unseenAt(read[0], read[1]), unseenAt(read[1], read[0])] as const;
  const side = (version: string, own: 0 | 1, other: 0 | 1): VersionSettings => {
    // An example or a page that lags behind must not keep alive what the source has dropped.
    const declared = new Set(all[other].flatMap((each) => (each.isDescribed ? [] : namesOf(each))));
    const source = sources[own].filter(({ isDescribed, key }) => !(isDescribed && declared.has(key)));
    return {
      version,
      source: new Catalog(source, 'source', unseen[own].settings),
      reference: new Catalog(list(read[own], 'reference'), 'reference'),
    };
  };
  return {
    from: side(from.name, 0, 1),
    to: side(to.name, 1, 0),
    sourceFailed: failures('source').length > 0,
    failures: [...failures('source'), ...unseen.flatMap((each) => each.failures), ...failures('reference')],
  };
}
