import { renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder, writeFiles } from '../support/folder.js';
import { changes, verdicts } from '../support/project.js';
import { code, IN_DOCS, IN_SOURCE, page, RETRIES, retriesStory } from '../support/retries.js';

test('an outage is a problem, is told once after a day, and its end is no change', async () => {
  const { site, project } = retriesStory();
  await project.check();
  renameSync(site, `${site}.away`);
  const down = await project.check();
  expect(down.changes).toEqual([]);
  expect(down.problems[0]?.source).toBe('docs');
  expect(down.claims[0]?.at.main).toMatchObject({ verdict: 'unknown', lastKnown: 'holds' });
  expect(project.snapshot().troubles[0].since).toBe(project.now.toISOString());

  const noted = project.files();
  project.wait(23);
  await project.check();
  expect(project.files()).toEqual(noted);
  project.wait(1);
  expect(changes(await project.check())).toEqual(['unreadable docs: readable > unreadable']);
  project.wait(48);
  expect(changes(await project.check())).toEqual([]);
  renameSync(`${site}.away`, site);
  expect(await project.check()).toMatchObject({ changes: [], problems: [] });
});

test('dead docs hide no change in the source, and a change during the outage is seen after it', async () => {
  const { upstream, site, publish, project } = retriesStory();
  await project.check();
  publish('main', page(3));
  renameSync(site, `${site}.away`);
  upstream.commit(code(3));
  expect(changes(await project.check())).toContain('value retries main: 2 > 3');
  renameSync(`${site}.away`, site);
  expect(changes(await project.check())).toContain('verdict retries main: contradicted > fails');
});

test('evidence that could never be read hides no change in the rest', async () => {
  const evidence = [IN_SOURCE, { url: 'http://127.0.0.1:1/' }];
  const { upstream, project } = retriesStory({ claims: { retries: { value: 2, evidence } } });
  await project.check({ offline: true });
  upstream.commit(code(3));
  project.wait(48);
  expect(changes(await project.check({ offline: true }))).toEqual([
    'verdict retries main: holds > fails',
    'value retries main: 2 > 3',
  ]);
});

test('dead git hides no change in the docs', async () => {
  const { upstream, publish, project } = retriesStory();
  await project.check();
  renameSync(upstream.folder, `${upstream.folder}.away`);
  publish('v1.0.0', page(4));
  const result = await project.check();
  expect(result.problems.map(({ source }) => source)).toEqual(['git']);
  expect(changes(result)).toContain('value retries v1.0.0: 2 > 4');
  renameSync(`${upstream.folder}.away`, upstream.folder);
  expect(changes(await project.check())).toEqual([]);
});

test('a version that the site drops is archived, which is said once and is no problem', async () => {
  const { publish, project } = retriesStory();
  await project.check();
  publish('v1.0.0', null);
  const result = await project.check();
  expect(result).toMatchObject({ changes: [], problems: [], notices: [expect.stringContaining('archived')] });
  expect(result.claims[0]?.at['v1.0.0']).toMatchObject({
    verdict: 'holds',
    evidence: [{ value: '2', archived: true }, {}],
  });
  const written = project.files();
  expect((await project.check()).notices).toEqual([]);
  expect(project.files()).toEqual(written);
  expect(project.snapshot().sections['v1.0.0']['config.md#retries'].lines.join()).toContain('retried 2 times');

  project.editWatch({ claims: { retries: { ...RETRIES, value: 3, evidence: [IN_DOCS] } } });
  expect(verdicts(await project.check())['v1.0.0']).toBe('fails');
});

test('the docs of a tag that moved are not archived', async () => {
  const { upstream, publish, project } = retriesStory();
  await project.check();
  publish('v1.0.0', null);
  upstream.commit({ 'other.txt': 'x' });
  upstream.tag('v1.0.0');
  expect((await project.check()).changes.map(({ kind }) => kind)).toEqual(['tag-moved']);
  expect(verdicts(await project.check())['v1.0.0']).toBe('unknown');
});

test('a pin that does not exist is unknown throughout, and the branch is still checked', async () => {
  const { publish, project } = retriesStory({ release: 'v1.0.1' });
  publish('v1.0.1', page(9));
  const result = await project.check();
  expect(verdicts(result)).toEqual({ 'v1.0.1': 'unknown', 'v1.0.0': 'holds', main: 'holds' });
  expect(result.problems).toMatchObject([{ source: 'git', message: 'the tag v1.0.1 is not in the clone' }]);
});

test('a deleted tag and a force-push are said, and are no change', async () => {
  const { upstream, publish, project } = retriesStory();
  upstream.commit({ 'a.txt': 'a' });
  upstream.tag('v1.1.0');
  publish('v1.1.0', page(2));
  await project.check();
  upstream.git('tag', '-d', 'v1.1.0');
  upstream.git('commit', '--amend', '-m', 'Rewritten');
  const result = await project.check();
  expect(result.changes).toEqual([]);
  expect(result.notices).toEqual([expect.stringContaining('main was force-pushed'), expect.stringContaining('v1.1.0')]);

  upstream.git('tag', '-d', 'v1.0.0');
  const unpinned = await project.check();
  expect(unpinned).toMatchObject({ changes: [], notices: [] });
  expect(unpinned.problems[0]?.message).toContain('deleted');
  upstream.git('tag', 'v1.0.0', 'HEAD~1');
  expect(await project.check()).toMatchObject({ changes: [], problems: [] });
});

test('a release whose tag goes and comes back is no change, and its fix is never called unshipped', async () => {
  const { upstream, project } = retriesStory({ claims: {}, track: [12] });
  upstream.commit({ 'fix.txt': 'x' }, 'Fix it (#12)');
  upstream.tag('v1.1.0');
  await project.check();
  upstream.git('tag', '-d', 'v1.1.0');
  for (const _run of [1, 2]) {
    expect(await project.check()).toMatchObject({
      changes: [],
      tracked: [{ delivery: { status: 'unknown', lastKnown: { first: 'v1.1.0' } } }],
    });
  }
  upstream.tag('v1.1.0');
  expect(await project.check()).toMatchObject({ changes: [], problems: [] });
});

test('a field that the tracker leaves out is no change', async () => {
  const { project } = retriesStory({ claims: {}, issues: '../items.json', track: [12] });
  for (const fields of [
    { state: 'OPEN', labels: [{ name: 'p1' }] },
    { state: 'OPEN' },
    {},
    { state: 'OPEN', labels: [{ name: 'p1' }] },
  ]) {
    writeFiles(project.folder, { 'items.json': JSON.stringify([{ number: 12, ...fields }]) });
    expect(changes(await project.check())).toEqual([]);
  }
});

test('a shallow clone is said to be one', async () => {
  const { upstream, project } = retriesStory();
  upstream.commit({});
  const git = tempFolder();
  upstream.git('clone', '--depth=1', upstream.url, git);
  project.editWatch({ git });
  expect((await project.check()).notices).toEqual([expect.stringContaining('shallow')]);
});

test('what lies behind a link, in LFS or in UTF-16 is unknown, not missing', async () => {
  const places = [
    { file: 'link.txt' },
    { file: 'linked/*.md' },
    { file: 'lfs.txt' },
    { file: 'wide.txt' },
    { page: 'linked/a.md' },
  ];
  const claims = Object.fromEntries(
    places.map((place, index) => [`c${index}`, { evidence: [{ ...place, contains: 'hello' }] }]),
  );
  const { upstream, project } = retriesStory({ claims, docs: { from: 'git:{version}:docs' } });
  writeFiles(upstream.folder, {
    'docs/real.md': 'hello',
    'wide.txt': Buffer.from('\ufeffhello', 'utf16le'),
    'lfs.txt': 'version https://git-lfs.github.com/spec/v1\n',
  });
  for (const [path, target] of Object.entries({
    'link.txt': 'docs/real.md',
    linked: 'docs',
    'docs/linked': '../src',
  })) {
    symlinkSync(target, join(upstream.folder, path));
  }
  upstream.commit({});
  const result = await project.check();
  expect(Object.keys(claims).map((id) => verdicts(result, id).main)).toEqual(Array(5).fill('unknown'));
});
