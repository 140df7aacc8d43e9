import { readSettings } from '../../src/settings/read-settings.js';
import type { Default } from '../../src/settings/setting.js';
import type { Files } from '../support/folder.js';
import { TestUpstream } from '../support/upstream.js';

export async function settingsOf(files: Files, settings: object) {
  const origin = new TestUpstream(files);
  const upstream = await origin.open({ settings, docs: 'git:{version}:docs' });
  return readSettings(upstream, origin.main());
}

export const shown = (given: Default) =>
  given.kind === 'value' ? [given.value, given.unit].filter(Boolean).join(' ') : `(${given.kind})`;

/** Each key with its default in a few words, or why the source cannot be read. */
export async function sourceDefaults(files: Files, source: object) {
  const { source: settings = [] } = await settingsOf(files, { source });
  if (settings instanceof Error) return settings.message;
  return Object.fromEntries(
    settings.map((each) => [
      each.key,
      [shown(each.default), each.withoutTable && `or ${shown(each.withoutTable)}`, each.opaque && 'opaque']
        .filter(Boolean)
        .join(' '),
    ]),
  );
}
