import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import type { Socket } from 'node:net';
import pLimit from 'p-limit';
import { gitFailure, SILENCE_MS, spawnGit } from './run-git.js';

/** A process that has not been asked for so long is let go. */
const IDLE_MS = 2000;

/**
 * A `git cat-file` that stays for the next question. A run reads files in hundreds of small batches, and starting a
 * process takes longer than reading most of them.
 */
export class CatFile {
  readonly #inTurn = pLimit(1);
  /** No object has this name, so git's answer to it marks the end of a reply. */
  readonly #end = `end-${randomUUID()}`;
  #git?: ChildProcessWithoutNullStreams;
  #idle?: NodeJS.Timeout;

  constructor(
    private readonly folder: string,
    private readonly mode: '--batch' | '--batch-check',
  ) {}

  /** What git prints for these ids. A failure is `Unreadable`. */
  ask(ids: string[]): Promise<Buffer> {
    return this.#inTurn(async () => {
      if (ids.length === 0) return Buffer.alloc(0);
      clearTimeout(this.#idle);
      const git = this.#git ?? this.#start();
      try {
        return await replyOf(git, `${ids.join('\n')}\n${this.#end}\n`, Buffer.from(`${this.#end} missing\n`));
      } finally {
        this.#idle = setTimeout(() => this.#stop(git), IDLE_MS).unref();
      }
    });
  }

  /** Only the timer of an open question keeps the program alive. Git ends by itself when its input is closed. */
  #start(): ChildProcessWithoutNullStreams {
    const git = spawnGit(this.folder, ['cat-file', this.mode]);
    git.unref();
    for (const pipe of [git.stdin, git.stdout, git.stderr]) (pipe as Socket).unref();
    for (const event of ['error', 'exit']) git.once(event, () => this.#stop(git));
    // A write to a git that has died fails, and its exit says why.
    git.stdin.on('error', () => {});
    this.#git = git;
    return git;
  }

  #stop(git: ChildProcessWithoutNullStreams): void {
    git.stdin.end();
    if (this.#git === git) this.#git = undefined;
  }
}

function replyOf(git: ChildProcessWithoutNullStreams, input: string, end: Buffer): Promise<Buffer> {
  const silence = setTimeout(() => git.kill(), SILENCE_MS);
  const chunks: Buffer[] = [];
  let [tail, complaints] = [Buffer.alloc(0), ''];
  let fail = (_cause: unknown): void => {};
  const failOnClose = (): void => fail(complaints || 'it stopped');
  return new Promise<Buffer>((resolve, reject) => {
    fail = (cause) => reject(gitFailure('cat-file', cause));
    git.on('error', fail).on('close', failOnClose);
    git.stderr.on('data', (chunk: Buffer) => {
      complaints += chunk;
    });
    git.stdout.on('data', (chunk: Buffer) => {
      silence.refresh();
      chunks.push(chunk);
      tail = Buffer.concat([tail, chunk.subarray(-end.length)]).subarray(-end.length);
      if (tail.equals(end)) resolve(Buffer.concat(chunks).subarray(0, -end.length));
    });
    git.stdin.write(input);
  }).finally(() => {
    clearTimeout(silence);
    git.off('error', fail).off('close', failOnClose);
    for (const stream of [git.stdout, git.stderr]) stream.removeAllListeners('data');
  });
}
