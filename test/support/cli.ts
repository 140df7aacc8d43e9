import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { vi } from 'vitest';

export const CLI = fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url));

/** Whether a step takes long enough to be named depends on the machine's load. */
const withoutProgress = (stderr: string) => stderr.replace(/^… .*\n/gm, '');

/** Runs the command in this process, one at a time. A new process would cost several times what the command does. */
export async function stilltrue(cwd: string, args: string[], env: Record<string, string> = {}) {
  const { runProgram } = await import('../../src/cli/program.js');
  if (vi.isMockFunction(process.stdout.write)) throw new Error('commands that run at once need stilltrueProcess');
  if (env.NODE_OPTIONS) throw new Error('NODE_OPTIONS needs stilltrueProcess');
  const before = { cwd: process.cwd(), env: Object.keys(env).map((name) => [name, process.env[name]]) };
  process.chdir(cwd);
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  const writes = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, 'write').mockReturnValue(true));
  try {
    await runProgram(args);
    const [stdout, stderr] = writes.map(({ mock }) => mock.calls.map(([text]) => text).join(''));
    return { status: process.exitCode ?? 0, stdout, stderr: withoutProgress(stderr) };
  } finally {
    for (const write of writes) write.mockRestore();
    for (const [name, value] of before.env) vi.stubEnv(name, value);
    process.chdir(before.cwd);
    process.exitCode = undefined;
  }
}

/** Runs the built command, for a test of the bundle or of the process. A test's own servers keep answering. */
export function stilltrueProcess(cwd: string, args: string[], env: Record<string, string> = {}) {
  return new Promise<{ status: number | null; stdout: string; stderr: string }>((resolve) => {
    const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
    const child = execFile(process.execPath, [CLI, ...args], options, (_error, stdout, stderr) =>
      resolve({ status: child.exitCode, stdout, stderr: withoutProgress(stderr) }),
    );
  });
}
