import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { mkdir, readdir, readFile, rm, stat } from 'node:fs/promises';
import { hostname } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf } from './errors.js';

/** A holder renews its lock each second. One that was killed or paused loses it after this much silence. */
const SILENCE_MS = 10_000;
/**
 * A holder that still runs may be busy parsing, and gets longer. Not for ever, since a process id can be used again.
 */
const BUSY_SILENCE_MS = 5 * 60_000;
const WAIT_MS = 10 * 60_000;
const POLL_MS = 200;

export interface Lock {
  release(): Promise<void>;
  /** Looks on the disk, so the answer is right even in the first moment after a pause. */
  isHeld(): boolean;
}

/** Takes the folder `PATH.lock`, waiting for another run to finish. The one file in it is named for its holder. */
export async function takeLock(path: string): Promise<Lock> {
  const folder = `${path}.lock`;
  const mark = join(folder, `${process.pid} ${encodeURIComponent(hostname())} ${randomUUID()}`);
  const isHeld = (): boolean => fs.existsSync(mark);
  // The library would take over any silent lock, even a busy holder's. So it only renews the lock, and removes it at
  // exit.
  const options = { realpath: false, stale: Infinity, update: 1000, fs: marking(mark), onCompromised: () => {} };
  await mkdir(dirname(path), { recursive: true });
  for (let polls = 0; ; polls++) {
    try {
      const unlock = await lock(path, options);
      return { isHeld, release: async () => (isHeld() ? unlock().catch(() => {}) : undefined) };
    } catch (error) {
      if (codeOf(error) !== 'ELOCKED' || polls >= WAIT_MS / POLL_MS) throw error;
    }
    if (await isAbandoned(folder)) await rm(folder, { recursive: true, force: true });
    else await sleep(POLL_MS);
  }
}

/** The library's file system. The folder is made with `mark` in it, and is removed only while that is there. */
function marking(mark: string): object {
  const unmark = (folder: string): void => {
    fs.unlinkSync(mark);
    fs.rmdirSync(folder);
  };
  return {
    ...fs,
    mkdir: (folder: string, done: fs.NoParamCallback) =>
      fs.mkdir(folder, (error) => (error ? done(error) : fs.writeFile(mark, '', done))),
    rmdir: (folder: string, done: fs.NoParamCallback) =>
      fs.unlink(mark, (error) => (error ? done(error) : fs.rmdir(folder, done))),
    rmdirSync: unmark,
  };
}

async function isAbandoned(folder: string): Promise<boolean> {
  const [mark = ''] = await readdir(folder).catch(() => []);
  const isBusy = await isRunning(mark);
  const renewed = await stat(folder).catch(() => undefined);
  // A time in the future was written under a wrong clock.
  return renewed !== undefined && Math.abs(Date.now() - renewed.mtimeMs) > (isBusy ? BUSY_SILENCE_MS : SILENCE_MS);
}

/** Whether the holder is another live process on this machine. On Linux, a paused one does not count. */
async function isRunning(mark: string): Promise<boolean> {
  const [pid, host] = mark.split(' ');
  if (host !== encodeURIComponent(hostname()) || Number(pid) === process.pid) return false;
  try {
    process.kill(Number(pid), 0);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') return false;
  }
  return !/\) [TtZ] /.test(await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ''));
}
