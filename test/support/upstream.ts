import { appendFileSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { once } from '../../src/base/once.js';
import { openUpstream } from '../../src/upstream/upstream.js';
import { loadWatch } from '../../src/watch/load.js';
import { type Files, tempFolder, writeFiles } from './folder.js';
import { git } from './git.js';

const emptyRepository = once(() => {
  const folder = tempFolder();
  git(folder, ['init', '-q', '-b', 'main', '--template=']);
  appendFileSync(join(folder, '.git/config'), '[uploadpack]\nallowFilter = true\n[maintenance]\nauto = false\n');
  return folder;
});

/** A real git repository on branch `main`, whose commits are a minute apart and long past unless dated. */
export class TestUpstream {
  readonly folder = tempFolder();
  /** Reads it through a cached clone, where `folder` reads it in place. */
  readonly url = pathToFileURL(this.folder).href;
  #clock = Date.parse('2025-01-01T00:00:00Z');

  /** Starts from these files, or as a copy of another, which is far cheaper than building the same again. */
  constructor(start?: Files | TestUpstream) {
    const copied = start instanceof TestUpstream;
    cpSync(copied ? start.folder : emptyRepository(), this.folder, { recursive: true });
    if (copied) this.#clock = start.#clock;
    else if (start) this.commit(start, 'Start');
  }

  git(...args: string[]) {
    const date = new Date(this.#clock).toISOString();
    return git(this.folder, args, { env: { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date } });
  }

  /** Commits the files, and gives the commit's id. */
  commit(files: Files, message = 'Change', date?: Date) {
    this.#clock = date?.getTime() ?? this.#clock + 60_000;
    writeFiles(this.folder, files);
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this.head();
  }

  /** The id of the current commit. It is read from the files where it can be, since starting processes is most of what the tests cost. */
  head() {
    const read = (name: string) => readFileSync(join(this.folder, '.git', name), 'utf8').trim();
    const branch = read('HEAD').replace('ref: ', '');
    return existsSync(join(this.folder, '.git', branch)) ? read(branch) : this.git('rev-parse', 'HEAD');
  }

  /** The current commit, as the version that a reader is given. */
  main() {
    return { name: 'main', roles: [], commit: this.head() };
  }

  /** Sets or moves a lightweight tag, which is a file that holds the commit's id. */
  tag(name: string) {
    writeFiles(this.folder, { [`.git/refs/tags/${name}`]: `${this.head()}\n` });
    return this;
  }

  /** A watch of this repository, pinned to v1.0.0 with no tracker. JSON is YAML, so `keys` is an object. */
  watchText(keys: object = {}) {
    const watch = { repo: 'acme/widget', git: this.folder, release: 'v1.0.0', branch: 'main', issues: 'none', ...keys };
    return JSON.stringify(watch, null, 2);
  }

  /** Opens it as one run would, with a new cache unless one is given. */
  async open(keys: object = {}, options: object = {}) {
    const watch = await loadWatch(`${tempFolder({ 'widget.yml': this.watchText(keys) })}/widget.yml`);
    return openUpstream(watch, { cache: tempFolder(), ...options });
  }
}
