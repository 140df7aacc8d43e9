import { execFileSync } from 'node:child_process';

const IDENTITY = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];

/** Runs git with none of the developer's settings, and gives what it printed. */
export function git(cwd: string, args: string[], { env = {}, input }: { env?: object; input?: string | Buffer } = {}) {
  return execFileSync('git', [...IDENTITY, ...args], {
    cwd,
    env: { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1', ...env },
    input,
    encoding: 'utf8',
    stdio: 'pipe',
  }).trim();
}

/** A text as `git fast-import` takes it. */
export const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
