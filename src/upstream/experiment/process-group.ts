import { spawn } from 'node:child_process';
import type { Duplex, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf } from '../../base/errors.js';
import { inMiB, MIB } from '../../base/limits.js';

const MAX_OUTPUT_BYTES = MIB;
/** A child that left the group can hold the output open for ever. */
const DRAIN_MS = 1000;

/**
 * Leaves a guard in the process group, which kills the group once descriptor 3 closes. The system closes it however
 * stilltrue ends, so no signal handler is needed, and it reaches the separate group that a terminal makes. It is
 * deaf to signals before it starts, since a terminal hangs up as soon as a quick program ends.
 */
const GUARDED = `(trap '' HUP INT TERM; (read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & ); exec "$@" 2>&1 3<&-`;

interface Launch {
  command: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  seconds: number;
  terminal?: boolean;
  /** Ends the program early. Its reason says why, in words. */
  signal?: AbortSignal;
  /** Writes the program's input, which is otherwise empty. */
  type?(keyboard: Writable, lastOutput: () => number): void;
}

export interface Exit {
  /** Standard output and standard error, in the order written. */
  output: string;
  status?: number;
  /** Why the program did not come to its own end. */
  stopped?: string;
}

/** Runs a command in a process group of its own, none of which is left afterwards. */
export async function runInGroup(launch: Launch): Promise<Exit> {
  const [file, ...args] = launch.terminal ? inTerminal(launch.command) : guarded(launch.command);
  const child = spawn(file, args, { cwd: launch.cwd, env: launch.env, detached: true, stdio: Array(4).fill('pipe') });
  const guard = child.stdio[3] as Duplex;
  const closed = new Promise((resolve) => child.on('close', resolve));
  // A program need not read its input, and the guard dies with its group.
  for (const stream of [child.stdin, guard.resume()]) stream.on('error', () => {});

  const chunks: Buffer[] = [];
  let [bytes, lastOutput] = [0, performance.now()];
  let timer: NodeJS.Timeout | undefined;
  const flood = `it wrote over ${inMiB(MAX_OUTPUT_BYTES)} of output`;
  const end = await new Promise<Omit<Exit, 'output'>>((resolve) => {
    const stop = (stopped: string): void => resolve({ stopped });
    timer = setTimeout(stop, launch.seconds * 1000, `it was still running after ${launch.seconds} s`);
    launch.signal?.addEventListener('abort', () => stop(String(launch.signal?.reason)));
    child.on('error', (error) => stop(`${file} could not be started (${codeOf(error)})`));
    child.on('exit', (status, signal) => {
      // A shell or a terminal reports a signal as 128 plus its number.
      const isSignal = status === null || (status > 128 && status < 160);
      if (isSignal) stop(`it was killed by ${signal ?? `signal ${Number(status) - 128}`}`);
      else resolve({ status });
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk: Buffer) => {
        lastOutput = performance.now();
        if (bytes <= MAX_OUTPUT_BYTES) chunks.push(chunk);
        bytes += chunk.length;
        if (bytes > MAX_OUTPUT_BYTES) stop(flood);
      });
    }
    if (launch.type) launch.type(child.stdin, () => lastOutput);
    else child.stdin.end();
  });

  clearTimeout(timer);
  guard.end();
  killGroup(child.pid);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of child.stdio) stream?.destroy();
  return { output: Buffer.concat(chunks).toString(), ...(bytes > MAX_OUTPUT_BYTES ? { stopped: flood } : end) };
}

function guarded(command: string[], first = ''): [string, ...string[]] {
  return ['/bin/sh', '-c', first + GUARDED, 'sh', ...command];
}

/** `script` gives a pseudo-terminal with no native addon. Echo is off, so that input is not taken for output. */
function inTerminal(command: string[]): [string, ...string[]] {
  const inner = guarded(command, 'stty -echo cols 200 rows 50; ');
  const line = `exec ${inner.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')}`;
  if (process.platform === 'linux') return ['script', '-qec', line, '/dev/null'];
  // BSD's `script` cannot read from a socket, which is what Node's pipes are, so `cat` stands between them.
  return ['bash', '-c', 'exec script -q /dev/null "$@" < <(cat)', 'bash', ...inner];
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group is gone already.
  }
}
