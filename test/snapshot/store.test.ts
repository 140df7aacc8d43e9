import { mkdirSync, renameSync, utimesSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../support/folder.js';
import { code, retriesStory } from '../support/retries.js';

const SNAPSHOT = 'snapshots/widget/snapshot.json';

test('two runs at once make one report', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  upstream.commit(code(3));
  const runs = await Promise.all([1, 2].map(() => project.runProcess(['check', '--json'])));
  expect(runs.map(({ stdout }) => JSON.parse(stdout).changes.length).sort()).toEqual([0, 2]);
  expect(project.reports()).toHaveLength(2);
});

test.each([
  ['cut off', (text: string) => text.slice(0, 200), /damaged.*restore it from git/],
  ['empty', () => '', /damaged/],
  ['in conflict', (text: string) => `<<<<<<< HEAD\n${text}`, /merge conflict/],
  ['missing a part', (text: string) => text.replace('"claims"', '"clams"'), /damaged \(claims/],
  ['newer', (text: string) => text.replace('"format": 1', '"format": 2'), /format 2.*upgrade stilltrue/],
])('a snapshot that is %s is refused, and nothing is overwritten', async (_name, damage, message) => {
  const { project } = retriesStory();
  await project.check();
  writeFiles(project.folder, { [SNAPSHOT]: damage(project.files()[SNAPSHOT] ?? '') });
  const before = project.files();
  await expect(project.check()).rejects.toMatchObject({ name: 'UsageError', message: expect.stringMatching(message) });
  expect(project.files()).toEqual(before);
});

test('the command exits 2 on a damaged snapshot', async () => {
  const { project } = retriesStory();
  writeFiles(project.folder, { [SNAPSHOT]: '{' });
  expect(await project.run(['check'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('damaged'),
  });
});

test('state that git checked out with CRLF is left alone', async () => {
  const { project } = retriesStory();
  await project.check();
  const crlf = Object.fromEntries(
    Object.entries(project.files()).map(([name, text]) => [name, text.replaceAll('\n', '\r\n')]),
  );
  writeFiles(project.folder, crlf);
  await project.check();
  expect(project.files()).toEqual(crlf);
});

test("a killed run's report is put in place if the snapshot has it, and cleared if not", async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  upstream.commit(code(3));
  const report = (await project.check()).report ?? '';
  const whole = project.files();
  renameSync(report, join(project.folder, `reports/widget/.${basename(report)}.staged`));
  writeFiles(project.folder, {
    'reports/widget/.0003-abc.md.staged': 'x',
    [`${SNAPSHOT}.123`]: '{',
    'reports/widget/README.md': 'old',
  });
  const lock = join(project.folder, 'snapshots/widget.lock');
  mkdirSync(lock);
  utimesSync(lock, 0, 0);
  expect((await project.check()).changes).toEqual([]);
  expect(project.files()).toEqual(whole);
});

test('when the report cannot be written, the change is kept for the next run', async () => {
  const { upstream, project } = retriesStory();
  await project.check();
  upstream.commit(code(3));
  const before = project.snapshot();
  writeFiles(project.folder, { reports: null });
  writeFiles(project.folder, { reports: 'a file where the folder should be' });
  await expect(project.check()).rejects.toThrow(/the state cannot be written/);
  expect(project.snapshot()).toEqual(before);
  writeFiles(project.folder, { reports: null });
  expect((await project.check()).changes).toHaveLength(2);
});
