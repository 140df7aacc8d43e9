import { expect, test } from 'vitest';
import { stilltrue } from '../support/cli.js';
import { tempFolder, writeFiles } from '../support/folder.js';
import { code, retriesStory } from '../support/retries.js';

test('exit statuses: 0 done, 3 unread, and 1 for --fail-on, which wins over 3', async () => {
  const { upstream, project } = retriesStory();
  expect(await project.run(['check', '--fail-on', 'contradicted,change'])).toMatchObject({ status: 0, stderr: '' });
  expect((await project.run(['check', '--dry-run', '--release', 'v9.0.0'])).status).toBe(3);
  upstream.commit(code(3));
  const gated = await project.run(['check', '--dry-run', '--release', 'v9.0.0', '--fail-on', 'contradicted']);
  expect(gated).toMatchObject({ status: 1, stdout: expect.stringContaining('retries is now contradicted at main') });
  expect((await project.run(['check', '--fail-on', 'change'])).status).toBe(1);
  expect((await project.run(['check', '--fail-on', 'change'])).status).toBe(0);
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

test('a mistake in any watch exits 2 before anything is written', async () => {
  const { project } = retriesStory();
  writeFiles(project.folder, { 'watches/zebra.yml': 'repo: a/b\nrelease: v1\nbrunch: main\n' });
  const run = await project.run(['check']);
  expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/zebra\.yml:3: .*"branch"/) });
  expect(Object.keys(project.files())).toEqual(['watches/widget.yml', 'watches/zebra.yml']);
});

test.each([
  [['check'], /no watch in watches/],
  [['check', '-w', 'nowhere.yml'], /nowhere\.yml: there is no such file/],
  [['check', '--fail-on', 'contradiction'], /not one of contradicted/],
  [['chek'], /Did you mean check/],
])('bad usage exits 2: %j', async (args, message) => {
  expect(await stilltrue(tempFolder(), args)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});
