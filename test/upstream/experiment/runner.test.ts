import { spawn } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { COUNT, isRunning, Lab, script } from '../../support/experiment.js';
import { tempFolder } from '../../support/folder.js';
import { until } from '../../support/until.js';

const ALL = { match: '^([^]+)' };

describe.each([false, true])('with terminal: %s', (terminal) => {
  /** Starts a child that ignores polite signals, and notes its id. */
  const withChild = (note: string, rest: string) => [
    'sh',
    '-c',
    `trap '' HUP TERM; sleep 300 & echo $! >${note}; ${rest}`,
  ];

  test("the program gets an empty folder, its own home, and none of the parent's tokens", async () => {
    vi.stubEnv('GITHUB_TOKEN', 'ghp_secret');
    const command = ['sh', '-c', 'echo "files=[$(ls -A)$(ls -A ~)] home=$HOME"; env'];
    const { value } = await new Lab({ command, terminal, env: { MINE: '{version}' } }).read(ALL);
    vi.unstubAllEnvs();
    expect(value).toContain('files=[] home={run}/home');
    expect(value).toContain('MINE=v1.0.0');
    expect(value).not.toContain('ghp_secret');
  });

  test('a child left behind is ended, and the folder is removed', async () => {
    const note = `${tempFolder()}/pid`;
    const seen = await new Lab({ command: withChild(note, `pwd >${note}.cwd`), terminal }).read(COUNT);
    expect(seen).toMatchObject({ value: '0' });
    await until(() => expect(isRunning(readFileSync(note, 'utf8'))).toBe(false));
    expect(existsSync(readFileSync(`${note}.cwd`, 'utf8').trim())).toBe(false);
  });

  test('a program that hangs is ended; what it printed stands, but no count and no absence does', async () => {
    const note = `${tempFolder()}/pid`;
    const lab = new Lab({ command: withChild(note, 'echo ready; wait'), terminal, timeout: 1.5 });
    const unknown = { message: expect.stringContaining('still running after 1.5 s') };
    const seen = await lab.readAll([COUNT, { contains: 'done' }, { contains: 'ready' }]);
    expect(seen).toMatchObject([unknown, unknown, { found: true }]);
    await until(() => expect(isRunning(readFileSync(note, 'utf8'))).toBe(false));
  });

  test.each(['SIGINT', 'SIGTERM', 'SIGKILL'])('the group ends when stilltrue gets %s', async (signal) => {
    const note = `${tempFolder()}/pid`;
    const launch = JSON.stringify({ command: withChild(note, 'wait'), terminal, cwd: '.', seconds: 300 });
    const code = `import { runInGroup } from './dist/upstream/experiment/process-group.js';
      await runInGroup({ ...${launch}, env: process.env, type() {} });`;
    const parent = spawn(process.execPath, ['--input-type=module', '-e', code]);
    await until(() => expect(readFileSync(note, 'utf8')).toMatch(/\d\n/));
    expect(isRunning(readFileSync(note, 'utf8'))).toBe(true);
    parent.kill(signal);
    await until(() => expect(isRunning(readFileSync(note, 'utf8'))).toBe(false));
  });

  test.each([
    ['floods its output', ['yes'], 'over 1 MiB of output'],
    ['is not there', ['no-such-program'], 'could not be started'],
    ['fails before any request', ['node', 'gone.mjs'], "Cannot find module '{run}/work/gone.mjs'"],
    ['crashes', ['sh', '-c', 'kill -s KILL $$'], 'killed by'],
  ])('a program that %s gives no count', async (_, command, cause) => {
    const seen = await new Lab({ command, terminal }).read(COUNT);
    expect(seen).toEqual({ source: 'run', version: 'v1.0.0', message: expect.stringContaining(cause) });
  });

  test('a program that streams only on a terminal gets its lines, then the end of its input', async () => {
    const code = `import { createInterface } from 'node:readline';
      for await (const line of createInterface({ input: process.stdin }))
        await post({ line, stream: process.stdout.isTTY });`;
    const lab = new Lab(script(code, { terminal, input: ['one', 'two'], pause: 0.2 }));
    const seen = await lab.readAll([COUNT, { read: 'requests.1.stream' }, { read: 'requests.2.line' }]);
    expect(seen).toMatchObject([{ value: '2' }, { value: String(terminal) }, { value: 'two' }]);
  });

  test('arguments reach the program as text', async () => {
    const word = `it's "$HOME" $(id) \`id\`; *`;
    expect(await new Lab({ command: ['printf', '%s', word], terminal }).read(ALL)).toMatchObject({ value: word });
  });
});

test('a program that sends requests without end gives no count', async () => {
  const code = `import { request } from 'node:http';
    const send = () => request(server, { method: 'POST' }, (reply) => reply.resume().on('end', send)).end('{}');
    send();`;
  const seen = await new Lab(script(code, { timeout: 120 })).read(COUNT);
  expect(seen.message).toContain('over 1000 requests');
});

test('output has no escapes, port or temporary path', async () => {
  const code = String.raw`console.log('\x1b]0;a title\x07\x1b[1;31mred\x1b[0m', server, new URL(server).host);
    console.error(process.cwd());`;
  expect(await new Lab(script(code)).read(ALL)).toMatchObject({ value: 'red {server} 127.0.0.1:{port} {run}/work' });
});

test('a script beside the watch keeps its imports, and one in files comes first', async () => {
  const beside = { 'client.mjs': "import './word.mjs';", 'word.mjs': "console.log('beside')" };
  expect(await new Lab({ command: ['node', 'client.mjs'] }, beside).read(ALL)).toMatchObject({ value: 'beside' });
  expect(await new Lab(script("console.log('files')"), beside).read(ALL)).toMatchObject({ value: 'files' });
});

test('a tag whose name a shell would act on is refused', async () => {
  const version = { name: '$(id)1.0.0', roles: ['latest'], commit: 'a' };
  const seen = await new Lab({ command: ['sh', '-c', 'echo {version}'] }).read(ALL, { version });
  expect(seen.message).toContain('not safe in a command');
});
