import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CheckOptions, check } from '../../src/check/check.js';
import type { CheckResult } from '../../src/check/result.js';
import { loadWatch } from '../../src/watch/load.js';
import { stilltrue, stilltrueProcess } from './cli.js';
import { readFiles, tempFolder, writeFiles } from './folder.js';
import type { TestUpstream } from './upstream.js';

/** A user's folder, with one watch of `upstream` in `watches/widget.yml`, a cache and a clock of its own. */
export class TestProject {
  readonly folder = tempFolder();
  readonly cache = tempFolder();
  now = new Date('2026-01-01T00:00:00Z');
  #keys: object = {};

  constructor(
    readonly upstream: TestUpstream,
    keys: object = {},
  ) {
    this.editWatch(keys);
  }

  editWatch(keys: object) {
    this.#keys = { ...this.#keys, ...keys };
    writeFiles(this.folder, { 'watches/widget.yml': this.upstream.watchText(this.#keys) });
  }

  wait(hours: number) {
    this.now = new Date(this.now.getTime() + hours * 3_600_000);
  }

  watch() {
    return loadWatch(join(this.folder, 'watches/widget.yml'));
  }

  /** Checks through the library, at the project's time. */
  async check(options: CheckOptions = {}) {
    return check(await this.watch(), { state: this.folder, cache: this.cache, now: () => this.now, ...options });
  }

  /** Runs the command in the folder, at the real time. */
  run(args: string[], env?: Record<string, string>) {
    return stilltrue(this.folder, [...args, '--cache', this.cache], env);
  }

  runProcess(args: string[], env?: Record<string, string>) {
    return stilltrueProcess(this.folder, [...args, '--cache', this.cache], env);
  }

  files() {
    return readFiles(this.folder);
  }

  reports() {
    return Object.keys(this.files()).filter((name) => /^reports\/widget\/\d+.*\.md$/.test(name));
  }

  snapshot() {
    return JSON.parse(readFileSync(join(this.folder, 'snapshots/widget/snapshot.json'), 'utf8'));
  }
}

/** A claim's verdicts by version. */
export function verdicts(result: CheckResult, id = result.claims[0]?.id) {
  const at = result.claims.find((claim) => claim.id === id)?.at ?? {};
  return Object.fromEntries(Object.entries(at).map(([version, { verdict }]) => [version, verdict]));
}

/** Each change on one line, such as `value retries main: 2 > 3`. */
export function changes(result: CheckResult) {
  return result.changes.map(({ kind, subject, version, before, after }) =>
    [kind, subject, version]
      .filter(Boolean)
      .join(' ')
      .concat(kind === 'wording' ? '' : `: ${before} > ${after}`),
  );
}
