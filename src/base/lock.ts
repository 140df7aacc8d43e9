import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { lock } from 'proper-lockfile';

/** A killed run leaves its lock behind; it is taken over after this long. */
const STALE_MS = 10_000;
const WAIT_MS = 10 * 60_000;
const POLL_MS = 200;

/** Takes `PATH.lock`, waiting for another run to finish, and gives the function that releases it. */
export async function takeLock(path: string): Promise<{ release(): Promise<void>; assertHeld(): void }> {
  await mkdir(dirname(path), { recursive: true });
  let lost: Error | undefined;
  const attempt = (retries: number): Promise<() => Promise<void>> =>
    lock(path, {
      realpath: false,
      stale: STALE_MS,
      update: 1000,
      retries: { retries, factor: 1, minTimeout: POLL_MS },
      onCompromised: (error) => {
        lost = error;
      },
    });
  // The library retries every error, but a read-only folder should be refused at once.
  const unlock = await attempt(0).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ELOCKED') throw error;
    return attempt(WAIT_MS / POLL_MS);
  });
  return {
    release: async () => (lost ? undefined : unlock()),
    assertHeld: () => {
      if (lost) throw lost;
    },
  };
}
