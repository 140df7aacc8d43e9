import { Unreadable } from '../base/errors.js';
import { Catalog } from '../settings/catalog.js';
import { readSettings, type Settings } from '../settings/read-settings.js';
import type { Span } from '../upstream/git/span.js';
import type { Upstream } from '../upstream/upstream.js';
import { compareSettings } from './compare-settings.js';
import type { ConfigFile } from './config-file.js';
import type { Side } from './existence.js';
import type { UpgradeResult } from './result.js';

/** Reads the settings of both versions, and compares them. */
export async function readBothSettings(
  upstream: Upstream,
  { from, to }: Span,
  config?: ConfigFile,
): Promise<Pick<UpgradeResult, 'settings' | 'uncompared' | 'problems'>> {
  upstream.access.progress(`reading the settings of ${from.name} and ${to.name}`);
  const read = [await readSettings(upstream, from), await readSettings(upstream, to)] as const;
  const failures = (reader: keyof Settings): Unreadable[] =>
    read.map((each) => each[reader]).filter((each) => each instanceof Unreadable);
  // One half of a reader, set against nothing, would make every setting look added or removed.
  const catalog = (settings: Settings, reader: keyof Settings): Catalog => {
    const list = settings[reader];
    return new Catalog(Array.isArray(list) && failures(reader).length === 0 ? list : [], reader);
  };
  const side = (version: string, settings: Settings): Side => ({
    version,
    source: catalog(settings, 'source'),
    reference: catalog(settings, 'reference'),
  });
  const sides = {
    from: side(from.name, read[0]),
    to: side(to.name, read[1]),
    sourceFailed: failures('source').length > 0,
  };
  return {
    ...compareSettings(sides, config),
    problems: [...failures('source'), ...failures('reference')].map(({ problem }) => problem),
  };
}
