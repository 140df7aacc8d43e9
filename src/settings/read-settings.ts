import { LRUCache } from 'lru-cache';
import { orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import { remembered } from '../base/once.js';
import { packageOf } from '../upstream/git/packages.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig } from '../watch/watch.js';
import { Catalog } from './catalog.js';
import { detectReference } from './data/detect-reference.js';
import { referenceSettings } from './data/reference-tables.js';
import { withDescribed } from './merge.js';
import { type SourceSettings, sourceSettings } from './read-source.js';
import type { Citation, Default, Setting } from './setting.js';
import { liesIn, type Unread } from './unread.js';

/** Each side is undefined when the watch does not name it. One that is unreadable does not hide the other. */
export interface Settings extends Omit<SourceSettings, 'settings'> {
  version: string;
  reference?: Setting[] | Unreadable;
  source?: Setting[] | Unreadable;
}

/** The settings of a version, as its docs and its source give them. */
export async function readSettings(
  upstream: Upstream,
  version: Version,
  config = upstream.subject.settings,
  counts?: (path: string) => boolean,
): Promise<Settings> {
  const [reference, source] = await Promise.all([
    config?.page ? orUnreadable(fromReference(upstream, config.page, version)) : undefined,
    config && (config.auto || config.sources?.length)
      ? orUnreadable(fromSource(upstream, config, version, counts))
      : undefined,
  ]);
  if (!source || source instanceof Unreadable)
    return { version: version.name, reference, source, failed: [], unread: [] };
  return { version: version.name, reference, source: source.settings, failed: source.failed, unread: source.unread };
}

/**
 * Like `readSettings`. Where settings are detected, it keeps to the chart or package that the tag names, and adds those
 * in the tables of the docs.
 */
export async function readAllSettings(upstream: Upstream, version: Version): Promise<Settings> {
  const named = await orUnreadable(packageOf(upstream.repository, version));
  if (named instanceof Unreadable) return { version: version.name, source: named, failed: [], unread: [] };
  const settings = await readSettings(upstream, version, undefined, named?.holds);
  const { source, reference } = settings;
  if (!upstream.subject.settings?.auto || reference || !Array.isArray(source)) return settings;
  if (named?.kind === 'chart') {
    return { ...settings, source: source.filter(({ chart }) => named.own.some(({ name }) => name === chart)) };
  }
  const inDocs = await detectReference(upstream, version);
  return {
    ...settings,
    source: withDescribed(source, inDocs.settings),
    failed: [...settings.failed, ...inDocs.failed],
    unread: [...settings.unread, ...inDocs.unread],
  };
}

/** Why the settings of one version may be incomplete. */
export function problemsOf({ version, source, reference, failed, unread }: Settings): Problem[] {
  const files = unread.flatMap((file) => (file.isLikely ? notRead(file, version) : []));
  const all = [source, reference, ...failed.map(({ error }) => error), ...files];
  return all.flatMap((each) => (each instanceof Unreadable ? each.problem : []));
}

/**
 * The settings of the `other` version that could not have been seen at this one, and what may hide a difference between
 * the two. A file that is the same at both hides none.
 */
export function unseenAt(own: Settings, other: Settings): { settings: Setting[]; failures: Unreadable[] } {
  const [ours = [], theirs = []] = [own, other].map(({ source }) => (Array.isArray(source) ? source : []));
  const differing = own.unread.filter(
    ({ path, id }) => !other.unread.some((each) => each.path === path && each.id === id),
  );
  const declared = new Set(ours.flatMap(({ key, isDescribed }) => (isDescribed ? [] : key)));
  const lost = theirs.filter(({ key }) => !declared.has(key));
  const hiding = differing.filter((file) => file.isLikely || lost.some((setting) => liesIn(setting, file)));
  return {
    settings: lost.filter(
      (setting) =>
        own.failed.some(({ reader }) => reader === setting.reader) || hiding.some((file) => liesIn(setting, file)),
    ),
    failures: [...own.failed.map(({ error }) => error), ...hiding.map((file) => notRead(file, own.version))],
  };
}

export function notRead({ cause }: Unread, version: string): Unreadable {
  return new Unreadable('source', `some settings of ${version} cannot be read: ${cause}`, { version });
}

export interface SourceCatalog {
  catalog: Catalog;
  /** A name that the catalog lacks may be in one of these. */
  unread: Unread[];
}

/** Enough for the versions of a check. `when` reads far more, each of them once. */
const CATALOGS_KEPT = 8;
const catalogs = new WeakMap<Upstream, LRUCache<string, Promise<SourceCatalog>>>();

/** The settings that the source of a version declares. Throws `Unreadable` unless every reader could look. */
export function sourceCatalog(upstream: Upstream, version: Version): Promise<SourceCatalog> {
  const kept = remembered(catalogs, upstream, () => new LRUCache({ max: CATALOGS_KEPT }));
  const config = upstream.subject.settings ?? { auto: true };
  return remembered<string, Promise<SourceCatalog>>(kept, `${version.name} ${version.commit}`, async () => {
    const { settings, failed, unread } = await fromSource(upstream, config, version);
    if (failed[0]) throw failed[0].error;
    return { catalog: new Catalog(settings, 'source'), unread };
  });
}

async function fromReference({ docs }: Upstream, path: string, version: Version): Promise<Setting[]> {
  const page = await docs.page(version, path);
  const settings = page ? referenceSettings(page) : [];
  if (settings.length > 0) return settings;
  const cause = page ? 'has no table of key and default' : 'is not there';
  throw new Unreadable('docs', `the settings page ${path} ${cause} at ${version.name}`, { version: version.name });
}

async function fromSource(
  upstream: Upstream,
  config: SettingsConfig,
  version: Version,
  counts?: (path: string) => boolean,
): Promise<SourceSettings> {
  const { repository } = upstream;
  const explained = (what: string, { message, problem }: Unreadable): Unreadable =>
    new Unreadable('source', `${what} of ${version.name} cannot be read: ${message}`, {
      version: version.name,
      skipped: problem.skipped,
    });
  const read = await orUnreadable(sourceSettings(upstream, config, version.commit, counts));
  if (read instanceof Unreadable) throw explained('the settings', read);
  // A link names a commit, so it is added here and not by the readers, whose results are cached by content.
  const link = (citation: Citation): Citation => ({
    ...citation,
    url: repository.fileUrl(version.commit, citation.path, citation.line),
  });
  const linked = (given: Default): Default =>
    given.kind === 'value' && given.citation ? { ...given, citation: link(given.citation) } : given;
  const settings = read.settings.map((setting) => ({
    ...setting,
    citation: link(setting.citation),
    default: linked(setting.default),
    ...(setting.withoutTable && { withoutTable: linked(setting.withoutTable) }),
  }));
  const failed = read.failed.map(({ reader, error }) => ({ reader, error: explained('some settings', error) }));
  return { settings, failed, unread: read.unread };
}
