import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { CLI, stilltrue } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folder.js';
import { code, retriesStory } from '../support/retries.js';

test('exit statuses: 0 done, 3 unread, and 1 for --fail-on, which wins over 3', async () => {
  const { upstream, project } = retriesStory();
  expect(await project.runProcess(['check', '--fail-on', 'contradicted,change'])).toMatchObject({
    status: 0,
    stderr: '',
  });
  expect((await project.runProcess(['check', '--dry-run', '--release', 'v9.0.0'])).status).toBe(3);
  upstream.commit(code(3));
  const gated = await project.runProcess(['check', '--dry-run', '--release', 'v9.0.0', '--fail-on', 'contradicted']);
  expect(gated).toMatchObject({ status: 1, stdout: expect.stringContaining('retries is 3 on main, up from 2') });
  expect((await project.runProcess(['check', '--fail-on', 'change'])).status).toBe(1);
  expect((await project.runProcess(['check', '--fail-on', 'change'])).status).toBe(0);
});

test('--json prints one object per watch, and list names the watches', async () => {
  const { upstream, project } = retriesStory();
  writeFiles(project.folder, { 'watches/another.yml': upstream.watchText() });
  const { stdout } = await project.run(['check', '--json', '--state', 'kept']);
  expect(
    stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line).watch),
  ).toEqual(['another', 'widget']);
  expect(Object.keys(project.files())).toContain('kept/snapshots/another/snapshot.json');
  expect(JSON.parse((await project.run(['list', '--json'])).stdout)).toEqual({
    watches: ['watches/another.yml', 'watches/widget.yml'],
  });
  expect(await project.run(['list', '-w', 'nope.yml'])).toMatchObject({ status: 2, stdout: '' });
});

test('a mistake in one watch is named and exits 2, and the others still run', async () => {
  const { project } = retriesStory();
  writeFiles(project.folder, { 'watches/zebra.yml': 'repo: a/b\nrelease: v1\nbrunch: main\n' });
  const run = await project.run(['check']);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/zebra\.yml:3: .*"branch"/) });
  expect(run.stdout).toContain('First check');
  expect(Object.keys(project.files()).filter((name) => name.startsWith('snapshots'))).toEqual([
    'snapshots/widget/snapshot.json',
  ]);
});

test('of two watches that would share a snapshot, neither runs', async () => {
  const { upstream, project } = retriesStory();
  writeFiles(project.folder, { 'watches/widget.yaml': upstream.watchText() });
  expect(await project.run(['check'])).toMatchObject({ status: 2, stderr: expect.stringContaining('would share') });
  expect(project.reports()).toEqual([]);
});

test('a reader that closes both output streams does not stop the run', async () => {
  const { project } = retriesStory();
  writeFiles(project.folder, { 'watches/broken.yml': ':' });
  const child = spawn(process.execPath, [CLI, 'check', '--cache', project.cache], { cwd: project.folder });
  child.stdout.destroy();
  child.stderr.destroy();
  expect(await once(child, 'exit')).toEqual([2, null]);
  expect(project.reports()).toHaveLength(1);
});

test.each([
  [['check'], /no watch in watches/],
  [['check', '-w', 'nowhere.yml'], /nowhere\.yml: there is no such file/],
  [['check', '--fail-on', 'contradiction'], /not one of contradicted/],
  [['chek'], /Did you mean check/],
])('bad usage exits 2: %j', async (args, message) => {
  expect(await stilltrue(tempFolder(), args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
