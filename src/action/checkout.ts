import { spawnSync } from 'node:child_process';
import { UsageError } from '../base/errors.js';
import { withoutCredentials } from '../base/secrets.js';

const AS_THE_BOT = [
  ['-c', 'user.name=github-actions[bot]'],
  ['-c', 'user.email=41898282+github-actions[bot]@users.noreply.github.com'],
].flat();

/** The workflow's own working tree. Unlike an upstream it is written to, with the job's settings and credentials. */
export class Checkout {
  constructor(private readonly folder: string) {}

  attempt(...args: string[]): { ok: boolean; output: string; error: string } {
    const { status, stdout, stderr, error } = spawnSync('git', [...AS_THE_BOT, ...args], {
      cwd: this.folder,
      encoding: 'utf8',
    });
    if (error) throw error;
    return { ok: status === 0, output: stdout.trim(), error: withoutCredentials(stderr).trim() };
  }

  git(...args: string[]): void {
    const { ok, error } = this.attempt(...args);
    if (!ok) throw new UsageError(`the state could not be committed: git ${args[0]} failed: ${error}`);
  }

  branch(): string {
    const { ok, output } = this.attempt('symbolic-ref', '--quiet', 'HEAD');
    if (!ok) throw new UsageError('the checkout is on no branch, as in a pull request; set the input commit to false');
    return output;
  }

  /** Stages the paths, and tells whether that leaves anything to commit. */
  stage(paths: string[]): boolean {
    if (paths.length === 0) return false;
    // Many repositories ignore a folder named reports.
    this.git('add', '--all', '--force', '--', ...paths);
    return this.differs('--cached', paths);
  }

  differs(range: string, paths: string[]): boolean {
    return !this.attempt('diff', '--quiet', range, '--', ...paths).ok;
  }

  isAncestor(older: string, newer: string): boolean {
    return this.attempt('merge-base', '--is-ancestor', older, newer).ok;
  }
}
