import { isAbsolute } from 'node:path';
import pLimit from 'p-limit';
import { fingerprint, sha256, sortedJson } from '../../base/digest.js';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Experiment } from '../../watch/experiment.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import { fileDigest, importedBy, namedFiles, onPath } from './named-files.js';
import type { Program } from './program.js';
import type { Run } from './runner.js';

/** With more at once, experiments would slow one another until they reach their time limits. */
const AT_ONCE = 2;

/** A run with its date. Its key starts with the experiment's fingerprint, and changes when the program does too. */
type KeyedRun = Run & { date: string; key: string };

/** An experiment at one version, which has not been started. */
interface Prepared {
  /** Whether the run with this key was of the same experiment and program. */
  repeats(key: string): boolean;
  /** Runs it, once however often it is called. */
  run(): Promise<KeyedRun>;
}

/** The experiments of a watch, for the length of one check. */
export class Experiments {
  readonly #limit = pLimit(AT_ONCE);

  constructor(
    private readonly subject: Subject,
    private readonly access: Access,
  ) {}

  definition(name: string): Experiment {
    return this.subject.experiments[name] as Experiment;
  }

  /**
   * Changes when the user edits the experiment, or a script of their own that it runs. A new program leaves it as it
   * is.
   */
  readonly fingerprint = once((name: string): string => {
    const experiment = this.definition(name);
    const digests = this.#digests(experiment, '{version}').filter(
      (_, word) => !isAbsolute(experiment.command[word] ?? ''),
    );
    // Where no program is fetched, the first file that the command names is its script. A later one may be a log.
    return fingerprint([experiment, experiment.program ? digests : digests.filter(Boolean).slice(0, 1)]);
  });

  readonly prepare = once(async (name: string, version: string, commit: string): Promise<Prepared> => {
    const { subject, access } = this;
    const experiment = this.definition(name);
    if (process.platform === 'win32') throw new Unreadable('run', 'experiments need Linux or macOS');
    // A command may hand the name to a shell, and upstream chooses it.
    if (!/^[\w@][\w@./+-]*$/.test(version)) throw new Unreadable('run', "the version's name is not safe in a command");
    const program = await this.#program(experiment, version);
    // A command that is told the version may fetch or build it, so a new commit counts as a new program.
    const built = !experiment.program && /\{(version|semver)\}/.test(JSON.stringify(experiment)) ? commit : '';
    const before = this.#digests(experiment, version);
    const named = namedFiles(experiment, subject.folder, version).flatMap((file) => file ?? []);
    const imported = importedBy(named).map((file) => fileDigest(file, access.cache));
    // A file that the run writes to, such as a log, is no part of the program. The key ends with the positions of such
    // files in the command.
    const keyOf = (written: number[]): string => {
      const files = before.filter((_, word) => !written.includes(word)).concat(imported);
      return [this.fingerprint(name), fingerprint([version, built, program.identity, files]), ...written].join('-');
    };
    const run = async (): Promise<KeyedRun> => {
      access.progress(`running the experiment ${name} at ${version}`);
      const { runExperiment } = await import('./runner.js');
      const seen = await runExperiment({ experiment, version, program, folder: subject.folder, path: access.env.PATH });
      const written = this.#digests(experiment, version).flatMap((now, word) => (now === before[word] ? [] : word));
      return { ...seen, date: access.now().toISOString().slice(0, 10), key: keyOf(written) };
    };
    return { repeats: (key) => key === keyOf(key.split('-').slice(2).map(Number)), run: once(() => this.#limit(run)) };
  });

  async #program(experiment: Experiment, version: string): Promise<Program> {
    const { npm, asset, checksums } = experiment.program ?? {};
    if (npm) return (await import('./npm-package.js')).npmPackage(npm, version, this.access);
    if (asset && checksums)
      return (await import('./release-asset.js')).releaseAsset(
        { repo: this.subject.repo, version, asset, checksums },
        this.access,
      );
    const found = onPath(experiment.command[0] ?? '', this.access.env.PATH);
    const identity = found ? fileDigest(found, this.access.cache) : '';
    const digest = `sha256:${sha256(sortedJson([identity, this.#digests(experiment, version), experiment.files]))}`;
    return { identity, install: async () => ({ digest, path: [] }) };
  }

  /** For each word of the command, the digest of the file that it names, if any. */
  #digests(experiment: Experiment, version: string): string[] {
    const files = namedFiles(experiment, this.subject.folder, version);
    return files.map((file) => (file ? fileDigest(file, this.access.cache) : ''));
  }
}
