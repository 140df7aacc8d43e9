import { expect, test } from 'vitest';
import { orUnreadable, Unreadable, UsageError, VersionGone } from '../../../src/base/errors.js';
import { namedVersion } from '../../../src/upstream/git/versions.js';
import { html, openDocsRun, openFolder, readPage, V1, version } from '../../support/docs.js';
import { TestUpstream } from '../../support/upstream.js';

test('Markdown is read at the tag, under the name that the site gives the page', async () => {
  const repo = new TestUpstream({ 'docs/a.md': '# Retries\n\nIt retries 2 times.', 'docs/empty.md': '' }).tag('v1.0.0');
  repo.commit({ 'docs/a.md': 'It retries 3 times.' });
  const run = await repo.open({ git: repo.url, docs: 'git:{version}:./docs/' });
  const [release, branch] = await Promise.all(['v1.0.0', 'main'].map((name) => namedVersion(run.repository, name)));
  const evidence = { page: 'a.html', match: 'retries (\\d)' };
  expect(await readPage(run, evidence, release)).toMatchObject({
    value: '2',
    url: `https://github.com/acme/widget/blob/${release.commit}/docs/a.md#retries`,
  });
  expect(await readPage(run, evidence, branch)).toMatchObject({ value: '3' });
  expect(await run.docs.blobs(release, 'a.html')).toEqual([repo.git('rev-parse', 'v1.0.0:docs/a.md')]);
  expect(await run.docs.page(release, 'empty.html')).toMatchObject({ sections: [] });
  expect(run.docs.published).toBe(false);
});

test('a site is read from its branch, where a missing page, version and branch are three things', async () => {
  const repo = new TestUpstream({ 'v1.0.0/en/a.html': html('Text'), 'v1.0.0-rc1/en/b.html': html('Text') });
  repo.git('branch', 'gh-pages');
  const { docs } = await repo.open({ docs: 'git:gh-pages:{version}/en' });
  expect(docs.published).toBe(true);
  expect(await docs.list(V1)).toEqual(['a.html']);
  expect(await docs.page(V1, 'b.html')).toBeNull();
  await expect(docs.page(version('v0.9.0'), 'a.html')).rejects.toBeInstanceOf(VersionGone);
  const typo = await repo.open({ docs: 'git:pages:{version}/en' });
  expect((await orUnreadable(typo.docs.page(V1, 'a.html'))).constructor).toBe(Unreadable);
});

test('a folder lists its pages alone, and is gone when it has none', async () => {
  const names = ['a.html', 'b/README.md', 'print.html', '404.html', 'toc.html', 'SUMMARY.md', 'x.css', '.git/c.md'];
  const { docs } = openFolder(Object.fromEntries(names.map((name) => [name, 'Text'])));
  expect(await docs.list(V1)).toEqual(['a.html', 'b/README.md']);
  expect(await docs.page(V1, 'c.html')).toBeNull();
  await expect(docs.page(version('v2.0.0'), 'a.html')).rejects.toBeInstanceOf(VersionGone);
});

test.each([
  ['a.md', 'a.html'],
  ['b/index.html', 'b/README.md'],
  ['b/', 'b/README.md'],
  ['README.md', 'index.html'],
  ['./b\\c d.html', 'b/c d.md'],
  ['/b/c%20d/', 'b/c d.md'],
])('the page %s is the file %s', async (typed, path) => {
  const { docs } = openFolder({ 'a.html': 'A', 'index.html': 'I', 'b/README.md': 'B', 'b/c d.md': 'C' });
  expect(await docs.page(V1, typed)).toMatchObject({ path, url: `v1.0.0/${path}` });
});

test('a meta refresh in a file is followed within the version only', async () => {
  const to = (target) => `<meta http-equiv="refresh" content="0;url=${target}">`;
  const { docs } = openFolder({
    'old/a.html': to('../b.html'),
    'b.html': to('https://docs.example/widget/v1.0.0/c.html'),
    'c.html': html('Text'),
    'out.html': to('../latest/c.html'),
    'loop.html': to('loop.html'),
  });
  expect(await docs.page(V1, 'old/a.html')).toMatchObject({ path: 'c.html' });
  await expect(docs.page(V1, 'out.html')).rejects.toThrow('redirects out of this version, to ../latest/c.html');
  await expect(docs.page(V1, 'loop.html')).rejects.toThrow('redirects without end');
});

test('a page past a limit is refused', async () => {
  const { docs } = openFolder({ 'big.html': Buffer.alloc(9 << 20), 'deep.html': `${'<div>'.repeat(20_000)}x` });
  await expect(docs.page(V1, 'big.html')).rejects.toThrow('over the limit of 8 MiB');
  await expect(docs.page(V1, 'deep.html')).rejects.toThrow('nested too deeply');
});

test.each(['ftp://docs.example/{version}', 'git:', 'https://'])('docs.from %s is bad usage', (from) => {
  expect(() => openDocsRun({ from })).toThrow(UsageError);
});
