import { expect, test } from 'vitest';
import { namedVersion } from '../../../src/upstream/git/versions.js';
import { notesFile } from '../../../src/upstream/notes/files.js';
import { sectionsOf } from '../../../src/upstream/notes/sections.js';
import { titleReader } from '../../../src/upstream/notes/titles.js';
import { openUpstream } from '../../../src/upstream/upstream.js';
import { tempFolder } from '../../support/folder.js';
import { Script } from '../delivery/script.js';
import { restServer } from '../tracker/fake-github.js';

async function notesOf(script, flags = {}, options = {}) {
  const { repository, notes } = openUpstream(script.subject(flags), { cache: tempFolder(), ...options });
  return notes.between(await namedVersion(repository, 'v1.0.0'), await namedVersion(repository, 'latest'));
}

test.each([
  ['CHANGELOG.md', 'changelog'],
  ['00-RELEASENOTES', 'changelog'],
  ['docs/releases/1.2.0.rst', 'changelog'],
  ['packages/widget/CHANGELOG.md', 'changelog'],
  ['docs/upgrading.md', 'guide'],
  ['packages/other/CHANGELOG.md', undefined],
  ['vendor/lib/NEWS', undefined],
  ['website/themes/plain/docs/migration.md', undefined],
  ['src/history.go', undefined],
])('%s holds notes of the kind %s', (path, kind) => {
  expect(notesFile(path, ['widget'])?.kind).toBe(kind);
});

test.each([
  ['Markdown', '## [1.1.0](https://example.invalid/v1.0.0...v1.1.0) - 2025-01-02\n### Fixed\nNew\n## v1.0.0\nOld'],
  ['reStructuredText', '1.1.0 (2025-01-02)\n------------------\n\nNew\n\n1.0.0\n-----\n\nOld'],
  ['plain text', 'Version 1.1.0 (2 January)\n\nNew\n\nVersion 1.0.0\n\nOld'],
  ['headings of several levels', '### widget server v1.1.0\nNew\n## widget server v1.0.0\nOld'],
  ['a heading that names another version', '## 1.1.0\n### Support for Python 3.12\nNew\n## 1.0.0\nOld'],
])('a changelog in %s is cut at its releases', (_, text) => {
  const sections = sectionsOf(text, { kind: 'changelog' }, titleReader(['v1.0.0', 'v1.1.0'], ['widget'], []));
  expect(sections.map(({ release, lines }) => [release, lines.at(-1)?.text])).toEqual([
    ['v1.1.0', 'New'],
    ['v1.0.0', 'Old'],
  ]);
});

test.each([
  ['docs/migration.md', 'Move your account to another server.', 0],
  ['docs/migration.md', 'Before you upgrade, stop the server.', 1],
  ['docs/migration.md', '## 1.1.0\nStop the server.', 1],
  ['docs/releases.md', 'Upgrade once a year.', 0],
  ['docs/upgrading.md', 'Stop the server.', 1],
])('%s with %j has %d parts that are notes', (path, text, parts) => {
  expect(sectionsOf(text, notesFile(path, []), titleReader(['v1.1.0'], [], []))).toHaveLength(parts);
});

test('the notes of a range come with their lines and links, and a release without any is named', async () => {
  const script = new Script({ 'UPGRADING.md': 'Stop the server.\n' }).tag('v1.0.0');
  script.on('1.0.x', 'main').commit('Patch', { 'CHANGELOG.md': '## 1.0.1\nA patch\n## 1.0.0\nOld' }).tag('v1.0.1');
  script.on('main').commit('Silent').tag('v1.1.0');
  script.commit('Release', { 'changelog/07_1.2.0.md': 'Retries', 'UPGRADING.md': 'Stop the server.\nSet retries.' });
  const { lines, missing } = await notesOf(script.tag('v1.2.0'));
  expect(lines.map(({ release, kind, text }) => `${release} ${kind}: ${text}`).sort()).toEqual([
    'v1.0.1 changelog: ## 1.0.1',
    'v1.0.1 changelog: A patch',
    'v1.2.0 changelog: Retries',
    'v1.2.0 guide: Set retries.',
  ]);
  expect(lines.find(({ kind }) => kind === 'guide')?.url).toMatch(/\/blob\/\w{40}\/UPGRADING\.md\?plain=1#L2$/);
  expect(missing).toEqual(['v1.1.0']);
});

test("GitHub's releases are asked for what git has no notes of, and an outage is a problem", async () => {
  const script = new Script().tag('v1.0.0').commit('Release').tag('v1.1.0');
  const release = {
    tag_name: 'v1.1.0',
    body: 'Retries',
    html_url: 'https://github.com/acme/widget/releases/tag/v1.1.0',
  };
  const ask = async (routes) =>
    notesOf(script, { issues: 'github' }, { env: { GITHUB_API_URL: (await restServer(routes)).url } });
  expect(await ask({ releases: [release] })).toMatchObject({
    lines: [{ release: 'v1.1.0', text: 'Retries', url: release.html_url }],
    problems: [],
  });
  expect(await ask({})).toMatchObject({ lines: [], missing: ['v1.1.0'], problems: [{ source: 'tracker' }] });
});

test("a chart's notes are read for the chart's tags, and never for the program's", async () => {
  const script = new Script().tag('v1.0.0').tag('chart-1.0.0');
  script.commit('Release', {
    'charts/widget/changelog/chart-1.1.0.md': 'Probes',
    'charts/widget/CHANGELOG.md': '# 1.1.0',
  });
  script.tag('v1.1.0').tag('chart-1.1.0');
  expect((await notesOf(script)).lines).toEqual([]);
  const { repository, notes } = openUpstream(script.subject(), { cache: tempFolder() });
  const [from, to] = await Promise.all(['chart-1.0.0', 'chart-1.1.0'].map((name) => namedVersion(repository, name)));
  expect((await notes.between(from, to)).lines).toContainEqual(
    expect.objectContaining({ release: to.name, text: 'Probes' }),
  );
});
