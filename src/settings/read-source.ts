import { posix } from 'node:path';
import { fingerprint, sha256 } from '../base/digest.js';
import { orUnreadable, Unreadable } from '../base/errors.js';
import { once } from '../base/once.js';
import { isLeftOut, isTestPath } from '../code/paths.js';
import type { TreeEntry } from '../upstream/git/blobs.js';
import { withinStack } from '../upstream/source/task.js';
import type { Upstream } from '../upstream/upstream.js';
import type { SettingsConfig, SettingsSource } from '../watch/watch.js';
import { MainLanguage } from './main-language.js';
import { mergeSettings, withDescribed } from './merge.js';
import { type Idle, Project, type Selection } from './project.js';
import { EXAMPLE_CONFIG, MATCH, READERS, type Reader } from './readers.js';
import type { Setting } from './setting.js';
import { type Unread, unreadLinks } from './unread.js';

export interface SourceSettings {
  settings: Setting[];
  /** The readers that failed on what was detected. The others still give their settings. */
  failed: { reader: string; error: Unreadable }[];
  /** What the readers went on without. */
  unread: Unread[];
}

/** The settings that the source of a commit declares: in the files that the watch names, and then those detected. */
export async function sourceSettings(
  upstream: Upstream,
  config: SettingsConfig,
  commit: string,
  counts: (path: string) => boolean = () => true,
): Promise<SourceSettings> {
  const files = [...(await upstream.repository.tree(commit)).values()].filter(({ path }) => counts(path));
  const pass = new Pass(upstream, commit, files);
  const lists: Setting[][] = [];
  for (const entry of config.sources ?? []) lists.push(await pass.named(entry));
  if (config.auto) for (const reader of READERS) lists.push(await pass.detected(reader));
  const declared = mergeSettings(lists);
  const settings = config.auto ? withDescribed(declared, await pass.detected(EXAMPLE_CONFIG)) : declared;
  if (settings.length === 0 && pass.failed[0]) throw pass.failed[0].error;
  const links = (await unreadLinks(upstream, commit)).map((link) =>
    config.auto ? link : { ...link, isLikely: false },
  );
  return { settings, failed: pass.failed, unread: [...pass.unread.values(), ...links] };
}

/** What one reader gave, as it is cached. */
interface Result {
  settings: Setting[];
  lacking: TreeEntry[];
  unread: Unread[];
}

/** A reader's last run over files with these paths. `key` names all but the idle ones, and `ids` has the blob of each. */
interface LastRun extends Idle {
  key: string;
  ids: string[];
  digest: string;
}

async function areStillIdle({ ids, signs }: LastRun, project: Project): Promise<boolean> {
  const changed = project.all.filter(({ id }, index) => id !== ids[index]);
  const texts = await orUnreadable(Promise.all(changed.map((file) => project.text(file))));
  return !(texts instanceof Unreadable || signs.some((sign) => texts.some((text) => new RegExp(...sign).test(text))));
}

/** Runs readers over one commit. They take turns, which keeps the peak of memory low. */
class Pass {
  readonly failed: SourceSettings['failed'] = [];
  readonly unread = new Map<string, Unread>();
  private readonly shipped: TreeEntry[];
  readonly #main: MainLanguage;

  constructor(
    private readonly upstream: Upstream,
    private readonly commit: string,
    private readonly files: TreeEntry[],
  ) {
    this.shipped = files.filter(({ path }) => !isLeftOut(path));
    this.#main = new MainLanguage(files);
  }

  async detected(reader: Reader): Promise<Setting[]> {
    const own = reader.isOfCode ? this.#main.filesFor(reader, this.shipped) : this.shipped;
    const files = reader.readsLeftOut ? this.files : own;
    const settings = await orUnreadable(this.#run(reader, { files, all: files }));
    if (!(settings instanceof Unreadable)) return settings;
    this.failed.push({ reader: reader.name, error: settings });
    return [];
  }

  async named(entry: SettingsSource): Promise<Setting[]> {
    const { files: glob, ...how } = 'schema' in entry ? { files: entry.schema, isSchema: true } : entry;
    const fail = (cause: string): Unreadable =>
      new Unreadable('source', `${cause}; correct settings.source.${'schema' in entry ? 'schema' : 'files'}`);
    const files = await this.#files(glob);
    if (files.length === 0) throw fail(`there is no file ${glob}`);
    if ('schema' in entry && files.length > 1) throw fail(`there is more than one file ${glob}`);

    // Where the watch names files in a folder that is otherwise left out, what lies beside them belongs to them.
    const folders = new Set(files.filter(({ path }) => isLeftOut(path)).map(({ path }) => posix.dirname(path)));
    const beside = await Promise.all([...folders].map((folder) => this.#files(folder)));
    const selection = { ...how, files, all: [...new Set([...files, ...beside.flat(), ...this.shipped])], glob };
    for (const readers of readersOf(entry)) {
      const lists: Setting[][] = [];
      for (const reader of readers) lists.push(await this.#run(reader, selection));
      if (lists.some(({ length }) => length > 0)) return mergeSettings(lists);
    }
    const cause = files.map(({ path }) => this.unread.get(path)?.cause).find(Boolean);
    throw cause ? new Unreadable('source', cause) : fail(`no settings were found in ${glob}`);
  }

  async #files(glob: string): Promise<TreeEntry[]> {
    return (await this.upstream.repository.files(this.commit, glob)).filter(({ path }) => !isTestPath(path));
  }

  async #run(reader: Reader, { files, all, ...asked }: Selection): Promise<Setting[]> {
    const { access, repository } = this.upstream;
    const its = (entries: TreeEntry[]): TreeEntry[] => entries.filter(({ path }) => reader.paths.test(path));
    const selection = { ...asked, files: its(files), all: its(all) };
    if (selection.files.length === 0) return [];
    const project = new Project(this.upstream, this.commit, selection);
    const keyOf = (idle: Idle['paths'] = []): string => {
      const isIdle = new Set(idle);
      const listed = [selection.files, selection.all].map((each) =>
        each.map(({ id, path }) => (isIdle.has(path) ? path : id + path)).join('\0'),
      );
      return fingerprint([reader.name, asked, listed]);
    };
    const [key, ofPaths] = [keyOf(), once(() => keyOf(selection.all.map(({ path }) => path)))];
    // Most edits to the code leave the settings as they were, so a result is stored once, under its own digest.
    let digest = access.cache.get<string>('settings', key);
    const last = digest ? undefined : access.cache.get<LastRun>('idle-files', ofPaths());
    if (last && last.key === keyOf(last.paths) && (await areStillIdle(last, project))) {
      digest = last.digest;
      access.cache.set('settings', key, digest);
    }
    let result = access.cache.get<Result>('settings', digest ?? '');
    // A result that went without some files holds only for as long as they cannot be had.
    const missed = result?.lacking.map(({ id }) => id) ?? [];
    await repository.blobs.prefetch(missed);
    if (!result || (await repository.blobs.lacking(missed)).length < missed.length) {
      const { read } = await reader.load();
      const settings = await withinStack(`the code that the ${reader.name} reader follows`, read(project));
      result = { settings, lacking: [...project.lacking], unread: [...project.unread.values()] };
      const bytes = Buffer.from(JSON.stringify(result));
      digest = sha256(bytes);
      access.cache.setBytes('settings', digest, bytes);
      access.cache.set('settings', key, digest);
      const { idle } = project;
      const ids = selection.all.map(({ id }) => id);
      if (idle) access.cache.set('idle-files', ofPaths(), { ...idle, key: keyOf(idle.paths), ids, digest });
    }
    for (const file of result.unread) if (!this.unread.get(file.path)?.isLikely) this.unread.set(file.path, file);
    return result.settings.map((setting) => ({ reader: reader.name, ...setting }));
  }
}

/** Each group is tried only if those before it found nothing. */
function readersOf(entry: SettingsSource): Reader[][] {
  const forAnyPath = (reader: Reader): Reader => ({ ...reader, paths: /^/ });
  if ('schema' in entry) return [READERS.filter(({ name }) => name === 'json-schema').map(forAnyPath)];
  if (entry.match ?? entry.pattern) return [[MATCH]];
  if (entry.root) return [READERS.filter(({ takesRoot }) => takesRoot), READERS];
  return [READERS, [forAnyPath(EXAMPLE_CONFIG)]];
}
