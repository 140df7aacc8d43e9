import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { openUpstream } from '../../src/upstream/upstream.js';
import { loadWatch } from '../../src/watch/load.js';
import { type Files, tempFolder, writeFiles } from './folder.js';

/** A real git repository on branch `main`, whose commits are a minute apart and long past unless dated. */
export class TestUpstream {
  readonly folder = tempFolder();
  /** Reads it through a cached clone, where `folder` reads it in place. */
  readonly url = pathToFileURL(this.folder).href;
  #clock = Date.parse('2025-01-01T00:00:00Z');

  /** Starts from these files, or as a copy of another, which is far cheaper than building the same again. */
  constructor(start?: Files | TestUpstream) {
    if (start instanceof TestUpstream) {
      cpSync(start.folder, this.folder, { recursive: true });
      this.#clock = start.#clock;
      return;
    }
    this.git('init', '-q', '-b', 'main', '--template=');
    appendFileSync(join(this.folder, '.git/config'), '[uploadpack]\nallowFilter = true\n[maintenance]\nauto = false\n');
    if (start) this.commit(start, 'Start');
  }

  git(...args: string[]) {
    const date = new Date(this.#clock).toISOString();
    const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], {
      cwd: this.folder,
      env,
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  }

  /** Commits the files, and gives the commit's id. */
  commit(files: Files, message = 'Change', date?: Date) {
    this.#clock = date?.getTime() ?? this.#clock + 60_000;
    writeFiles(this.folder, files);
    this.git('add', '-A');
    this.git('commit', '-q', '--allow-empty', '-m', message);
    return this.#head();
  }

  /** Read from the files where it can be, since starting processes is most of what the tests cost. */
  #head() {
    const read = (name: string) => readFileSync(join(this.folder, '.git', name), 'utf8').trim();
    const branch = read('HEAD').replace('ref: ', '');
    return existsSync(join(this.folder, '.git', branch)) ? read(branch) : this.git('rev-parse', 'HEAD');
  }

  tag(name: string) {
    this.git('tag', '-f', name);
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
