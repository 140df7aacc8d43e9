import { spawnSync } from 'node:child_process';
import { orUnreadable } from '../../src/base/errors.js';
import { once } from '../../src/base/once.js';
import { runReader } from '../../src/claims/evidence/run.js';
import { openUpstream } from '../../src/upstream/upstream.js';
import { loadWatch } from '../../src/watch/load.js';
import { type Files, tempFolder, writeFiles } from './folder.js';

export const RELEASE = { name: 'v1.0.0', roles: ['release'], commit: 'a' };
export const BRANCH = { name: 'main', roles: ['branch'], commit: 'b' };
export const COUNT = { read: 'requests' };

/** Where no program is downloaded, the cache saves only the digest of Node itself, which takes half a second. */
const sharedCache = once(() => tempFolder());

/** A folder with a watch whose one experiment is `trial`, given as an object or as YAML. */
export class Lab {
  readonly folder: string;
  readonly cache: string;

  constructor(experiment: object | string, beside: Files = {}) {
    this.folder = tempFolder(beside);
    this.cache = experiment.program ? tempFolder() : sharedCache();
    this.edit(experiment);
  }

  edit(experiment: object | string) {
    const text = typeof experiment === 'string' ? experiment : JSON.stringify(experiment);
    const watch = `repo: acme/widget\nrelease: v1.0.0\nbranch: main\nexperiments:\n  trial: ${text}\n`;
    writeFiles(this.folder, { 'widget.yml': watch });
  }

  watch() {
    return loadWatch(`${this.folder}/widget.yml`);
  }

  /** Reads the evidence as one `check --run` would. What is unknown comes back as its problem. */
  async readAll(evidence: object[], { version = RELEASE, stored, env, ...options }: Record<string, unknown> = {}) {
    const access = { cache: this.cache, run: true, env: { ...process.env, ...(env as object) }, ...options };
    const context = { upstream: openUpstream(await this.watch(), access), version, stored };
    const seen = evidence.map((each) => orUnreadable(runReader.read({ run: 'trial', ...each }, context as never)));
    return (await Promise.all(seen)).map((each) => (each instanceof Error ? each.problem : each));
  }

  async read(evidence: object, options?: Record<string, unknown>) {
    return (await this.readAll([evidence], options))[0] as Record<string, unknown>;
  }
}

/** An experiment that runs `code` in Node, with `server` and `post(body)` at hand. */
export function script(code: string, keys: object = {}) {
  const prelude = `const server = process.argv[2];
    const post = (body = {}) => fetch(server + '/v1/chat', { method: 'POST', body: JSON.stringify(body) });`;
  return { files: { 'client.mjs': prelude + code }, command: ['node', 'client.mjs', '{server}'], ...keys };
}

export function isRunning(pid: number | string) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', String(pid).trim()], { encoding: 'utf8' });
  return /^ *[^Z\s]/.test(stdout);
}
