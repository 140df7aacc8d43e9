import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { codeOf, Unreadable, UsageError } from '../../base/errors.js';
import { once } from '../../base/once.js';

/** An older git ignores `GIT_CONFIG_COUNT`, through which every setting reaches it. */
const OLDEST = { major: 2, minor: 31 };

const NEEDED = `stilltrue needs git ${OLDEST.major}.${OLDEST.minor} or later`;

/** Throws if the git on this `PATH` is missing or too old. Any other trouble shows in the call that needs it. */
export const assertGitVersion = once(async (_path: string | undefined): Promise<void> => {
  const { stdout } = await promisify(execFile)('git', ['--version']).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') throw new Unreadable('git', `git was not found; ${NEEDED}`);
    return { stdout: '' };
  });
  const [version, major, minor] = /(\d+)\.(\d+)(?:\.\d+)?/.exec(stdout) ?? [];
  if (version && (Number(major) - OLDEST.major || Number(minor) - OLDEST.minor) < 0) {
    throw new UsageError(`${NEEDED}, and this is git ${version}; install a newer one`);
  }
});
