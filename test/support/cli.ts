import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Runs the built command. It does not block, so a test's own servers keep answering. */
export function stilltrue(cwd: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) =>
      // Whether a step takes long enough to be named depends on the machine's load.
      resolve({ status: child.exitCode, stdout, stderr: stderr.replace(/^… .*\n/gm, '') }),
    );
  });
}
