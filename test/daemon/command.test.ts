import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { expect, onTestFinished, test } from 'vitest';
import { takeLock } from '../../src/base/lock.js';
import { CLI } from '../support/cli.js';
import type { TestProject } from '../support/project.js';
import { serve } from '../support/server.js';
import { until } from '../support/until.js';
import { deliver, NEVER, running, SECRET, widget } from './running.js';

async function started(project: TestProject, ...flags: string[]) {
  const child = spawn(
    process.execPath,
    [CLI, 'serve', '--port', '0', '--cron', NEVER, '--cache', project.cache, ...flags],
    {
      cwd: project.folder,
      env: { ...process.env, STILLTRUE_WEBHOOK_SECRET: SECRET },
    },
  );
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) child[name].on('data', (text) => (output[name] += text));
  const closed = once(child, 'close');
  const url = await until(() => {
    const found = /^Listening on (http:\/\/127\.0\.0\.1:\d+)$/m.exec(output.stdout + output.stderr)?.[1];
    expect(found).toBeDefined();
    return found as string;
  });
  return { child, output, closed, url };
}

test('1,000 signed webhooks in a burst cause at most two runs, and miss nothing', async () => {
  const project = widget();
  const { child, output, closed, url } = await started(project, '--json');
  await until(() => expect(output.stdout).toContain('"baseline":true'));

  const replies = await pLimit(20).map(Array(999).fill(url), (each) => deliver(each));
  project.upstream.tag('v1.1.0');
  replies.push(await deliver(url));
  expect(replies.filter(({ status }) => status === 202)).toHaveLength(1000);
  await until(() => expect(output.stdout).toContain('v1.1.0 is a new release'));
  child.kill('SIGTERM');
  expect(await closed).toEqual([0, null]);
  const [, ...runs] = output.stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(runs.length).toBeLessThanOrEqual(2);
});

test('SIGTERM lets the running check finish, and exits with 0', async () => {
  const project = widget();
  const lock = await takeLock(join(project.folder, 'snapshots/widget'));
  const { child, output, closed, url } = await started(project);
  expect(await (await fetch(`${url}/healthz`)).json()).toMatchObject({ ok: true, watches: [{ status: 'starting' }] });
  child.kill('SIGTERM');
  await until(() => expect(output.stdout).toContain('Stopping.'));
  await lock.release();
  expect(await closed).toEqual([0, null]);
  expect(output.stdout).toMatch(/Stopping\.\n\S+ widget: First check/);
  expect(project.reports()).toHaveLength(1);
});

test.each([
  [{ cron: '61 * * * *' }, /--cron "61 \* \* \* \*" is not a cron expression .*minute/],
  [{ cron: 'hourly' }, /give five fields/],
  [{ cron: '0 0 30 2 *' }, /impossible day/],
  [{ publish: 'me/notes' }, /--publish needs GITHUB_TOKEN/],
])('%j is refused with nothing written', async (options, message) => {
  const project = widget();
  await expect(running(project, options)).rejects.toMatchObject({
    name: 'UsageError',
    message: expect.stringMatching(message),
  });
  expect(Object.keys(project.files())).toEqual(['watches/widget.yml']);
});

test.each([
  [['--port', '70000'], /A port is 0 to 65535/],
  [['--host', ''], /Give an address/],
  [['--watch', 'none.yml'], /none\.yml/],
])('%j is refused with nothing written', async (flags, message) => {
  const project = widget();
  expect(await project.runProcess(['serve', '--port', '0', ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(message),
  });
  expect(Object.keys(project.files())).toEqual(['watches/widget.yml']);
});

test('a port that is in use is refused with nothing written', async () => {
  const project = widget();
  const { port } = new URL((await serve(() => {})).url);
  const { status, stderr } = await project.runProcess(['serve', '--port', port]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(`port ${port}: the port is in use`)]);
  expect(Object.keys(project.files())).toEqual(['watches/widget.yml']);
});
