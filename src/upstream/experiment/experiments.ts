import { isAbsolute } from 'node:path';
import pLimit from 'p-limit';
import { fingerprint, sha256, sortedJson } from '../../base/digest.js';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Experiment } from '../../watch/experiment.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import { fileDigest, namedFiles, onPath } from './named-files.js';
import type { Program } from './program.js';
import type { Run } from './runner.js';

/** More would slow one another into their time limits. */
const AT_ONCE = 2;

/** A run, with a key that starts with the experiment's edition and changes with its program too. */
type KeyedRun = Run & { date: string; key: string };

/** An experiment at one version, which has not been started. */
export interface Plan {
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

  /** Changes when the user edits the experiment. A script of theirs, as against the program, is part of it. */
  readonly edition = once((name: string): string => {
    const experiment = this.definition(name);
    const digests = this.#digests(experiment, '{version}').filter(
      (_, word) => !isAbsolute(experiment.command[word] ?? ''),
    );
    // The first file of a plain command is its script. A later one may be a log.
    return fingerprint([experiment, experiment.program ? digests : digests.filter(Boolean).slice(0, 1)]);
  });

  readonly plan = once(async (name: string, version: string, commit: string): Promise<Plan> => {
    const { subject, access } = this;
    const experiment = this.definition(name);
    if (process.platform === 'win32') throw new Unreadable('run', 'experiments need Linux or macOS');
    // A command may hand the name to a shell, and upstream chooses it.
    if (!/^[\w@][\w@./+-]*$/.test(version)) throw new Unreadable('run', "the version's name is not safe in a command");
    const program = await this.#program(experiment, version);
    // A plain command that is told the version may fetch or build it, so a new commit is a new program.
    const built = !experiment.program && /\{(version|semver)\}/.test(JSON.stringify(experiment)) ? commit : '';
    const before = this.#digests(experiment, version);
    // A named file that the run writes to, such as a log, is no part of the program. The key lists those words.
    const keyOf = (written: number[]): string => {
      const files = before.filter((_, word) => !written.includes(word));
      return [this.edition(name), fingerprint([version, built, program.identity, files]), ...written].join('-');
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
