import { posix } from 'node:path';
import { Unreadable } from '../base/errors.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig, SettingsSource } from '../watch/watch.js';
import { isLeftOut, isTestPath } from './left-out.js';
import { mergeSettings, withDescribed } from './merge.js';
import { Project, type Selection } from './project.js';
import { EXAMPLE_CONFIG, OWN_WAY, READERS, type Reader } from './readers.js';
import type { Setting } from './setting.js';

const ANY_PATH = /^/;

/** The settings that the source of a commit declares: in the files that the watch names, and then those detected. */
export async function sourceSettings(upstream: Upstream, config: SettingsConfig, commit: string): Promise<Setting[]> {
  const shipped = [...(await upstream.repository.tree(commit)).values()].filter(({ path }) => !isLeftOut(path));
  const lists: Setting[][] = [];
  for (const entry of [config.source ?? []].flat()) lists.push(await fromEntry(upstream, entry, commit, shipped));
  if (!config.auto) return mergeSettings(lists);
  const selection = { files: shipped, all: shipped };
  const declared = mergeSettings([...lists, await runAll(READERS, upstream, commit, selection)]);
  return withDescribed(declared, () => run(EXAMPLE_CONFIG, upstream, commit, selection));
}

async function fromEntry(
  upstream: Upstream,
  entry: SettingsSource,
  commit: string,
  shipped: TreeEntry[],
): Promise<Setting[]> {
  const { files: glob, ...how } = 'schema' in entry ? { files: entry.schema, isSchema: true } : entry;
  const fail = (cause: string): Unreadable =>
    new Unreadable('source', `${cause}; correct settings.source.${'schema' in entry ? 'schema' : 'files'}`);
  const files = (await upstream.repository.files(commit, glob)).filter(({ path }) => !isTestPath(path));
  if (files.length === 0) throw fail(`there is no file ${glob}`);
  if ('schema' in entry && files.length > 1) throw fail(`there is more than one file ${glob}`);

  // Where the watch names files in a folder that is otherwise left out, what lies beside them belongs to them.
  const folders = [...new Set(files.filter(({ path }) => isLeftOut(path)).map(({ path }) => posix.dirname(path)))];
  const beside = await Promise.all(folders.map((folder) => upstream.repository.files(commit, folder)));
  const all = [...new Set([...files, ...beside.flat().filter(({ path }) => !isTestPath(path)), ...shipped])];
  const selection = { ...how, files, all, glob };
  for (const readers of readersOf(entry)) {
    const settings = await runAll(readers, upstream, commit, selection);
    if (settings.length > 0) return settings;
  }
  throw fail(`no settings were found in ${glob}`);
}

/** Each group is tried only if those before it found nothing. */
function readersOf(entry: SettingsSource): Reader[][] {
  const forAnyPath = (reader: Reader): Reader => ({ ...reader, paths: ANY_PATH });
  if ('schema' in entry) return [READERS.filter(({ name }) => name === 'json-schema').map(forAnyPath)];
  if (entry.match ?? entry.pattern) return [[OWN_WAY]];
  return entry.root ? [READERS] : [READERS, [forAnyPath(EXAMPLE_CONFIG)]];
}

/** Readers take turns, which keeps the peak of memory low. */
async function runAll(readers: Reader[], upstream: Upstream, commit: string, selection: Selection): Promise<Setting[]> {
  const lists: Setting[][] = [];
  for (const reader of readers) lists.push(await run(reader, upstream, commit, selection));
  return mergeSettings(lists);
}

async function run(reader: Reader, upstream: Upstream, commit: string, given: Selection): Promise<Setting[]> {
  const { files, all, ...asked } = given;
  const its = (entries: TreeEntry[]): TreeEntry[] => entries.filter(({ path }) => reader.paths.test(path));
  const selection = { ...asked, files: its(files), all: its(all) };
  if (selection.files.length === 0) return [];
  const listed = [selection.files, selection.all].map((each) => each.map(({ id, path }) => id + path).join('\0'));
  return upstream.access.cache.memo('settings', [reader.name, asked, listed], async () => {
    const settings = await (await reader.load()).read(new Project(upstream, commit, selection));
    return settings.map((setting) => ({ ...setting, reader: reader.name }));
  });
}
