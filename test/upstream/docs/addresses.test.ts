import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VersionGone } from '../../../src/base/errors.js';
import { comparePages } from '../../../src/upgrade/pages.js';
import { filled } from '../../../src/upstream/docs/address.js';
import { docsSite, html, openDocsRun, readPage, status, V1, version } from '../../support/docs.js';
import { tempFolder, writeFiles } from '../../support/folder.js';

const LATEST = { ...version('v2.0.0'), roles: ['latest'] };
const MAIN = { ...version('main'), roles: ['branch'] };
const project = (files) => openDocsRun({ from: 'docs', base: tempFolder(files) }).docs;

test.each([
  ['v1.2.3', '1.2.3 1 2'],
  ['log4j-2.17.0-rc1', '2.17.0-rc1 2 17'],
  ['pkg@24.04.1', '24.04.1 24 04'],
  ['release-3.6', '3.6 3 6'],
  ['main', '{number} {major} {minor}'],
])('the number, major and minor of %s are %s', (name, parts) => {
  expect(filled('{number} {major} {minor}', name)).toBe(parts);
});

describe('a site with addresses by number and by role', () => {
  const pages = (root, text) => ({ [root]: html('<a href="a.html">A</a>'), [`${root}a.html`]: html(text) });

  test('is read at the address of each version', async () => {
    const site = await docsSite({ ...pages('v1.0/', 'Old'), ...pages('stable/', 'New'), ...pages('latest/', 'Next') });
    const from = `${site.url}/v{major}.{minor}/`;
    const run = openDocsRun({ from, latest: `${site.url}/stable/`, branch: `${site.url}/latest/` });
    const seen = await Promise.all(
      [V1, LATEST, MAIN].map((at) => readPage(run, { page: 'a.html', match: '(.+)' }, at)),
    );
    expect(seen.map(({ value, docsFrom }) => [value, docsFrom])).toEqual([
      ['Old', undefined],
      ['New', `${site.url}/stable/`],
      ['Next', `${site.url}/latest/`],
    ]);
    await expect(openDocsRun({ from }).docs.page(MAIN, 'a.html')).rejects.toThrow('goes in docs.branch');
  });

  test('says that two versions share one, and compares nothing', async () => {
    const { pages, problems } = await comparePages(
      openDocsRun({ from: 'site/{major}.{minor}' }),
      V1,
      version('v1.0.1'),
    );
    expect(pages).toEqual([]);
    expect(problems[0].message).toContain('v1.0.0 and v1.0.1 share the docs at site/1.0');
  });

  test('does not take the versions below the latest one for its pages', async () => {
    const links = ['a.html', '1.0.0/a.html', 'next/a.html', '2fa.html'].map((path) => `<a href="${path}">Page</a>`);
    const site = await docsSite({ 'docs/toc.html': links.join('') });
    const root = `${site.url}/docs/`;
    const { docs } = openDocsRun({ from: `${root}{number}/`, latest: root, branch: `${root}next/`, index: 'toc.html' });
    expect(await docs.list(LATEST)).toEqual(['2fa.html', 'a.html']);
  });

  test('has dropped a version whose folder leads to another', async () => {
    const site = await docsSite({ ...pages('v2.0/', 'New'), '*': status(302, { location: '/v2.0/' }) });
    const { docs } = openDocsRun({ from: `${site.url}/v{major}.{minor}/` });
    await expect(docs.list(V1)).rejects.toBeInstanceOf(VersionGone);
  });
});

const HUGO = { 'hugo.toml': 'contentDir = "docs"' };
const DOCUSAURUS = { 'docusaurus.config.js': '' };

test.each([
  [HUGO, 'guide/', 'guide/_index.md', ''],
  [HUGO, 'guide/first-steps/', 'Guide/First Steps.md', ''],
  [HUGO, 'guide/start/', 'guide/a/index.md', 'slug: start'],
  [HUGO, 'start/', 'guide/a.md', 'url: /start/'],
  [DOCUSAURUS, 'guide/setup', '01-guide/02-setup.mdx', ''],
  [DOCUSAURUS, 'guide/', '01-guide/01-guide.md', ''],
  [DOCUSAURUS, '1.2-notes', '1.2-notes.md', ''],
  [DOCUSAURUS, 'guide/getting-started', 'guide/Start.md', 'id: getting-started'],
  [DOCUSAURUS, 'index.html', 'guide/intro.md', 'slug: /'],
  [{ 'docs/conf.py': 'project = "W"' }, 'guide/a.html', 'guide/a.rst', ''],
  [{ 'docs/antora.yml': '' }, 'cli/a.html', 'modules/cli/pages/a.adoc', ''],
])('with %j, the address %s is the file %s', async (config, address, path, matter) => {
  const docs = project({ ...config, [`docs/${path}`]: `${matter && `---\n${matter}\n---\n`}Text` });
  expect(await docs.page(V1, address)).toMatchObject({ path });
});

test("a slug takes an address from another page's file name", async () => {
  const docs = project({ ...DOCUSAURUS, 'docs/a.md': '---\nslug: b\n---\nA', 'docs/b.md': '---\nslug: c\n---\nB' });
  expect([(await docs.page(V1, 'b')).path, (await docs.page(V1, 'b.md')).path]).toEqual(['a.md', 'b.md']);
});

test.each([
  ['guide/_index.md', 'guide/'],
  ['guide/a.rst', 'guide/a.html'],
  ['01-guide/02-setup.mdx', 'guide/setup'],
])('on a site, the file %s is the address %s', async (file, path) => {
  const site = await docsSite({ [`v1.0.0/${path}`]: html('Text') });
  expect(await openDocsRun({ from: site.from }).docs.page(V1, file)).toMatchObject({ path });
});

test.each([
  ['b.md#x', 'guide/b.md#x'],
  ['../b/', 'guide/b.md'],
  ['b.html?tab=1', 'guide/b.md'],
  ['/docs/guide/b', 'guide/b.md'],
  ['../', 'index.md'],
  ['docs', 'index.md'],
  ['#top', 'guide/a.md#top'],
  ['gone.md', 'missing guide/gone.md'],
  ['logo.png', undefined],
  ['/pricing', undefined],
  ['../../CHANGELOG.md', undefined],
  ['https://widget.example/b.md', undefined],
  ['{{ base }}/b.md', undefined],
])('the link %s leads to %s', async (href, expected) => {
  const docs = project({ 'docs/index.md': 'I', 'docs/guide/a.md': 'A', 'docs/guide/b.md': 'B' });
  const target = await docs.link(V1, await docs.page(V1, 'guide/a.md'), href);
  const place = target?.page ? [target.page.path, target.anchor].filter(Boolean).join('#') : undefined;
  expect(target?.missing ? `missing ${target.missing}` : place).toBe(expected);
});

describe('an include in a folder', () => {
  const open = (base, cache?) => openDocsRun({ from: 'project/docs', base }, cache ? { cache } : {});
  const including = (path) => ({
    'project/mkdocs.yml': 'markdown_extensions: [pymdownx.snippets]',
    'project/docs/a.md': `# A\n\n--8<-- "${path}"\n`,
  });

  test('is read again when it alone has changed', async () => {
    const [base, cache] = [tempFolder({ ...including('part.txt'), 'project/part.txt': 'Retries 2' }), tempFolder()];
    const value = async () => (await readPage(open(base, cache), { page: 'a.md', match: 'Retries (\\d)' })).value;
    expect(await value()).toBe('2');
    writeFiles(base, { 'project/part.txt': 'Retries 3' });
    expect(await value()).toBe('3');
  });

  test.each(['../private.txt', 'link.txt'])('is not followed out of the project by %s', async (path) => {
    const base = tempFolder({ ...including(path), 'private.txt': 'Not for the docs' });
    symlinkSync(join(base, 'private.txt'), join(base, 'project/link.txt'));
    expect(JSON.stringify(await open(base).docs.page(V1, 'a.md'))).not.toContain('Not for the docs');
  });
});
