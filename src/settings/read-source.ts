import { Unreadable } from '../base/errors.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig, SettingsSource } from '../watch/watch.js';
import { isLeftOut, isTestPath } from './left-out.js';
import { mergeSettings } from './merge.js';
import { Project, type Selection } from './project.js';
import { READERS, type Reader } from './readers.js';
import type { Setting } from './setting.js';

/** The settings that the source of a commit declares: in the files that the watch names, and then those detected. */
export async function sourceSettings(upstream: Upstream, config: SettingsConfig, commit: string): Promise<Setting[]> {
  const shipped = [...(await upstream.repository.tree(commit)).values()].filter(({ path }) => !isLeftOut(path));
  const lists: Setting[][] = [];
  for (const entry of [config.source ?? []].flat()) lists.push(await fromEntry(upstream, entry, commit, shipped));
  // Readers take turns, which keeps the peak of memory low.
  for (const reader of config.auto ? READERS : []) {
    lists.push(await run(reader, upstream, commit, { files: shipped, all: shipped }));
  }
  return mergeSettings(lists);
}

async function fromEntry(
  upstream: Upstream,
  entry: SettingsSource,
  commit: string,
  shipped: TreeEntry[],
): Promise<Setting[]> {
  const [field, glob, root] = 'schema' in entry ? ['schema', entry.schema] : ['files', entry.files, entry.root];
  const files = (await upstream.repository.files(commit, glob)).filter(({ path }) => !isTestPath(path));
  const fail = (cause: string): Unreadable => new Unreadable('source', `${cause}; correct settings.source.${field}`);
  if (files.length === 0) throw fail(`there is no file ${glob}`);
  if (field === 'schema' && files.length > 1) throw fail(`there is more than one file ${glob}`);
  const selection = { files, all: [...new Set([...files, ...shipped])], glob, root };
  const lists: Setting[][] = [];
  for (const reader of READERS) lists.push(await run(reader, upstream, commit, selection));
  const settings = mergeSettings(lists);
  if (settings.length === 0) throw fail(`no settings were found in ${glob}`);
  return settings;
}

async function run(reader: Reader, upstream: Upstream, commit: string, given: Selection): Promise<Setting[]> {
  const its = (files: TreeEntry[]): TreeEntry[] => files.filter(({ path }) => reader.paths.test(path));
  const selection = { ...given, files: its(given.files), all: its(given.all) };
  if (selection.files.length === 0) return [];
  const listed = [selection.files, selection.all].map((files) => files.map(({ id, path }) => id + path).join('\0'));
  return upstream.access.cache.memo('settings', [reader.name, given.glob, given.root, listed], async () => {
    const settings = await (await reader.load()).read(new Project(upstream, commit, selection));
    return settings.map((setting) => ({ ...setting, reader: reader.name }));
  });
}
