import { orUnreadable, Unreadable } from '../base/errors.js';
import type { Version } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig } from '../watch/watch.js';
import { schemaSettings } from './readers/json-schema.js';
import { referenceSettings } from './readers/reference-tables.js';
import { serdeSettings } from './readers/serde.js';
import type { Citation, Default, Setting } from './setting.js';

/** Each side is undefined when the watch does not name it. One that is unreadable does not hide the other. */
export interface Settings {
  reference?: Setting[] | Unreadable;
  source?: Setting[] | Unreadable;
}

/** The settings of a version, as its docs and its source give them. */
export async function readSettings(upstream: Upstream, version: Version): Promise<Settings> {
  const config = upstream.subject.settings;
  const [reference, source] = await Promise.all([
    config?.page ? orUnreadable(fromReference(upstream, config.page, version)) : undefined,
    config?.source && orUnreadable(fromSource(upstream, config.source, version)),
  ]);
  return { reference, source };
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
  config: NonNullable<SettingsConfig['source']>,
  version: Version,
): Promise<Setting[]> {
  const { repository, source, access } = upstream;
  const settings = await orUnreadable(
    'schema' in config
      ? fromSchema(upstream, config.schema, version)
      : serdeSettings(config, version.commit, source, access.cache),
  );
  if (settings instanceof Unreadable) {
    throw new Unreadable('source', `the settings of ${version.name} cannot be read: ${settings.message}`, {
      version: version.name,
      skipped: settings.problem.skipped,
    });
  }
  // Readers remember by content, and a link is to a commit.
  const link = (citation: Citation): Citation => ({
    ...citation,
    url: repository.fileUrl(version.commit, citation.path, citation.line),
  });
  const linked = (given: Default): Default =>
    given.kind === 'value' && given.citation ? { ...given, citation: link(given.citation) } : given;
  return settings.map((setting) => ({
    ...setting,
    citation: link(setting.citation),
    default: linked(setting.default),
    ...(setting.withoutTable && { withoutTable: linked(setting.withoutTable) }),
  }));
}

async function fromSchema(
  { repository, source, access }: Upstream,
  path: string,
  version: Version,
): Promise<Setting[]> {
  const [entry, other] = await repository.files(version.commit, path);
  if (!entry || other) {
    throw new Unreadable(
      'source',
      `there is ${entry ? 'more than one' : 'no'} file ${path}; correct settings.source.schema`,
    );
  }
  return access.cache.memo('schema-settings', entry, async () =>
    schemaSettings((await source.files.open(entry)).text, entry.path),
  );
}
