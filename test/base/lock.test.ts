import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { takeLock } from '../../src/base/lock.js';
import { tempFolder } from '../support/folder.js';

const LOCK = new URL('../../dist/base/lock.js', import.meta.url);
const renewedAt = (path: string, time: number) => utimesSync(`${path}.lock`, time / 1000, time / 1000);

test.runIf(process.platform === 'linux')(
  'a holder whose thread is blocked keeps the lock, and a paused one loses it',
  async () => {
    const path = join(tempFolder(), 'state');
    // Reading its input blocks the holder's thread, as a long parse does.
    const script = `import fs from 'node:fs';
    const lock = await (await import('${LOCK}')).takeLock(process.argv[1]);
    fs.writeSync(1, 'held');
    fs.readFileSync(0);
    fs.writeSync(1, String(lock.isHeld()));`;
    const holder = spawn(process.execPath, ['--input-type=module', '--eval', script, path]);
    onTestFinished(() => void holder.kill('SIGKILL'));
    await once(holder.stdout, 'data');
    renewedAt(path, Date.now() - 15_000);
    const taking = takeLock(path);
    expect(await Promise.race([taking, sleep(250, 'waiting')])).toBe('waiting');

    holder.kill('SIGSTOP');
    const lock = await taking;
    holder.kill('SIGCONT');
    holder.stdin.end();
    const [[answer]] = await Promise.all([once(holder.stdout, 'data'), once(holder, 'exit')]);
    expect([String(answer), lock.isHeld()]).toEqual(['false', true]);
    await lock.release();
  },
);

test('a lock that was left under a clock a year ahead is taken over', async () => {
  const path = join(tempFolder(), 'state');
  mkdirSync(`${path}.lock`);
  renewedAt(path, Date.now() + 365 * 86_400_000);
  const lock = await takeLock(path);
  expect(lock.isHeld()).toBe(true);
  await lock.release();
});
