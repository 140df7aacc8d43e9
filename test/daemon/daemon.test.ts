import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { takeLock } from '../../src/base/lock.js';
import { FakeIssues } from '../support/fake-issues.js';
import { writeFiles } from '../support/folder.js';
import { changes } from '../support/project.js';
import { until } from '../support/until.js';
import { deliver, EVERY_SECOND, PUSH, repository, running, widget } from './running.js';

test('it checks at start, and a webhook brings a new release to the page and the feed', async () => {
  const project = widget();
  const daemon = await running(project);
  await until(() => expect(daemon.results).toMatchObject([{ baseline: true }]));
  project.upstream.commit({ 'README.md': 'Better' });
  project.upstream.tag('v1.1.0');

  expect(await deliver(daemon.url, { ...PUSH, ref: 'refs/heads/feature' })).toMatchObject({ status: 200, watches: [] });
  expect(await deliver(daemon.url, { repository }, { 'x-github-event': 'release' })).toEqual({
    status: 202,
    watches: ['widget'],
  });
  await until(() => expect(daemon.results).toHaveLength(2));
  expect(daemon.results.flatMap(changes)).toEqual([expect.stringMatching(/^release v1.1.0/)]);
  expect(await daemon.page()).toContain('A newer release is out: v1.1.0');
  expect(await daemon.page('/feed.xml')).toContain('<title>widget: v1.1.0 is a new release</title>');
  expect(await daemon.health()).toMatchObject({ code: 200, ok: true, watches: [{ status: 'ok', runs: 2 }] });
});

test('the page tells when it last looked, although a quiet run writes nothing', async () => {
  const project = widget();
  project.now = new Date(Date.now() - 3 * 24 * 3_600_000);
  await project.check();
  const before = project.files();
  const daemon = await running(project);
  await until(() => expect(daemon.results).toHaveLength(1));
  expect(project.files()).toEqual(before);
  expect(await daemon.page()).toContain(`Last looked <time datetime="${(await daemon.health()).watches[0].lastRun}">`);
});

test('a watch that breaks later is shown as failing, stops no other, and recovers when it is mended', async () => {
  const project = widget();
  writeFiles(project.folder, { 'watches/other.yml': project.upstream.watchText() });
  const daemon = await running(project, { cron: EVERY_SECOND });
  await until(() => expect(daemon.results.length).toBeGreaterThan(1));
  writeFiles(project.folder, { 'watches/other.yml': project.upstream.watchText({ relase: 'v1' }) });
  await until(() => expect(daemon.errors[0]).toMatch(/^other: .*other\.yml:\d+.*relase/s));
  expect(await daemon.health()).toMatchObject({ code: 503, watches: [{ status: 'failing' }, { status: 'ok' }] });
  expect(await daemon.page()).toMatch(/Checks are not succeeding.*relase/);

  project.editWatch({ branch: 'trunk' });
  await until(() => expect(daemon.results.at(-1)?.versions.at(-1)?.name).toBe('trunk'));
  writeFiles(project.folder, { 'watches/other.yml': project.upstream.watchText() });
  await until(async () => expect((await daemon.health()).code).toBe(200));
});

test('the schedule follows watch files that come and go, and with none left it is not healthy', async () => {
  const project = widget();
  const daemon = await running(project, { cron: EVERY_SECOND });
  const text = project.upstream.watchText();
  writeFiles(project.folder, { 'watches/new.yaml': text, 'watches/new.yml': text, 'watches/widget.yml': null });
  await until(async () => expect((await daemon.health()).watches).toMatchObject([{ watch: 'new', status: 'ok' }]));
  expect(daemon.errors.join()).toMatch(/new\.yml is left out, as it would share snapshots\/new/);
  writeFiles(project.folder, { watches: null });
  await until(async () => expect(await daemon.health()).toEqual({ code: 503, ok: false, watches: [] }));
});

test('a source that cannot be read leaves it healthy while others can', async () => {
  const daemon = await running(widget({ release: 'v9.0.0' }));
  await until(() => expect(daemon.results).toHaveLength(1));
  expect(await daemon.health()).toMatchObject({ code: 200, watches: [{ status: 'ok', problems: 1 }] });
});

test.each(['folder', 'url'] as const)('a check that reads nothing is a failure (upstream by %s)', async (where) => {
  const project = widget();
  const evidence = [
    { file: 'README.md', contains: 'Widget' },
    { seen: '2026-01-01', at: 'v1.0.0' },
  ];
  project.editWatch({ git: project.upstream[where], claims: { named: { evidence } } });
  const daemon = await running(project);
  await until(() => expect(daemon.results).toHaveLength(1));
  const [{ lastSuccess }] = (await daemon.health()).watches;
  expect(lastSuccess).not.toBeNull();

  renameSync(project.upstream.folder, `${project.upstream.folder}-gone`);
  await deliver(daemon.url);
  await until(() => expect(daemon.results).toHaveLength(2));
  expect(await daemon.health()).toMatchObject({
    code: 503,
    watches: [{ status: 'failing', reason: expect.stringMatching(/^nothing could be read: /), lastSuccess }],
  });
});

test('a report that cannot be published is a failure, until a later run delivers it once', async () => {
  const [project, github] = [widget(), await FakeIssues.start()];
  const daemon = await running(project, github.options);
  await until(() => expect(daemon.results).toHaveLength(1));
  project.upstream.tag('v1.1.0');
  github.fail({ method: 'POST' });
  await deliver(daemon.url);
  await until(() => expect(daemon.results).toHaveLength(2));
  expect(await daemon.health()).toMatchObject({ code: 503, watches: [{ reason: expect.stringMatching(/publish/) }] });
  await deliver(daemon.url);
  await until(() => expect(daemon.results).toHaveLength(3));
  expect((await daemon.health()).code).toBe(200);
  expect(github.titles()).toEqual(['widget: status of acme/widget', 'widget: v1.1.0 is a new release']);
});

test('watches that share a clone are checked side by side, and a webhook runs only those that it concerns', async () => {
  const project = widget();
  const names = ['a', 'b', 'c', 'd', 'widget'];
  for (const [index, name] of names.entries()) {
    const keys = { git: project.upstream.url, track: [index + 1] };
    writeFiles(project.folder, { [`watches/${name}.yml`]: project.upstream.watchText(keys) });
  }
  const daemon = await running(project);
  await until(() => expect(daemon.results).toHaveLength(names.length));
  expect(daemon.results.flatMap(({ problems }) => problems.filter(({ source }) => source === 'git'))).toEqual([]);
  await deliver(daemon.url, { repository, issue: { number: 2 } }, { 'x-github-event': 'issues' });
  await until(() => expect(daemon.results.length).toBeGreaterThan(names.length));
  await daemon.stop();
  expect(daemon.results.slice(names.length)).toMatchObject([{ watch: 'b' }]);
});

test('a check that hangs is overdue, holds up no reply, and is waited for only so long', async () => {
  const project = widget();
  const lock = await takeLock(join(project.folder, 'snapshots/widget'));
  const daemon = await running(project, { timing: { overdueMs: 50, stopMs: 10 } });
  await until(async () => expect(await daemon.health()).toMatchObject({ code: 503, watches: [{ status: 'overdue' }] }));
  expect((await deliver(daemon.url)).status).toBe(202);
  expect(await daemon.page()).toContain('Never checked.');
  expect(await daemon.stop()).toBe(false);
  await lock.release();
  await until(() => expect(daemon.results).toHaveLength(1));
});

test('it has only its own routes, and none for webhooks without a secret', async () => {
  const daemon = await running(widget(), { secret: '' });
  const status = async (path: string, method = 'GET') => (await fetch(daemon.url + path, { method })).status;
  expect((await deliver(daemon.url)).status).toBe(404);
  expect([await status('/snapshots/widget/snapshot.json'), await status('/', 'POST')]).toEqual([404, 405]);
  expect([await status('/?a=1'), await status('/index.html'), await status('/healthz/', 'HEAD')]).toEqual([
    200, 200, 200,
  ]);
});

test('a clone with neither the pin nor the branch is no success, though its latest release can be read', async () => {
  const claims = { named: { evidence: [{ file: 'README.md', contains: 'Widget' }] } };
  const daemon = await running(widget({ release: 'v1.0.9', branch: 'master', claims }));
  await until(() => expect(daemon.results).toHaveLength(1));
  expect(await daemon.health()).toMatchObject({ code: 503, watches: [{ status: 'failing' }] });
});

test('a watch that is broken at the start is shown as failing beside the others', async () => {
  const project = widget();
  writeFiles(project.folder, { 'watches/broken.yml': ':' });
  const daemon = await running(project, {}, [await project.watch()]);
  const watches = [
    { watch: 'widget', status: 'ok' },
    { watch: 'broken', status: 'failing' },
  ].map((each) => expect.objectContaining(each));
  await until(async () => expect((await daemon.health()).watches).toEqual(expect.arrayContaining(watches)));
});
