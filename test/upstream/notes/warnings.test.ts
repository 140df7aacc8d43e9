import { expect, test } from 'vitest';
import { namedSpan } from '../../../src/upstream/git/span.js';
import { warningsIn } from '../../../src/upstream/notes/warnings.js';
import { openUpstream } from '../../../src/upstream/upstream.js';
import { tempFolder } from '../../support/folder.js';
import { TestUpstream } from '../../support/upstream.js';

const linesOf = (text) =>
  text
    .split('\n')
    .flatMap((each, line) =>
      each ? { text: each.trim(), indent: each.search(/\S/), line, release: 'v2', kind: 'changelog' } : [],
    );

test.each([
  ['### Breaking changes\n- `a` is\n  gone\n- So is [b](x)\n### Fixes\n- A crash', ['`a` is gone', 'So is b']],
  ['**BREAKING CHANGES**\n\n* No proxy now\n\n**Features**\n\n* A flag', ['No proxy now']],
  ['## Upgrade notes\n### Ports\nOpen one.\n```\n# a\nport: 1\n```\n## Other\nA b', ['Ports: Open one. # a port: 1']],
  ['- feat(api)!: drop v1\n- [BREAKING] Needs TLS\n- fix: a crash', ['feat(api)!: drop v1', '[BREAKING] Needs TLS']],
  ['## Breaking\n| Old | New |\n|---|---|\n| `a` | `b` |', ['`a`; `b`']],
  ['* Breaking changes\n  * No proxy now\n* Features\n  * A flag', ['No proxy now']],
  ['- Stop breaking long lines\n- A non-breaking change\n\nThere are no breaking changes.', []],
  ['### Breaking changes\nNone.\n### Dependency upgrades\n- A newer parser', []],
])('the warnings in %j are %j', (text, warnings) => {
  expect(warningsIn(linesOf(text)).map(({ text }) => text)).toEqual(warnings);
});

async function notesOf(origin, fromTag, toTag) {
  const { repository, notes } = openUpstream(
    { ...(await origin.open()).subject, release: undefined },
    { cache: tempFolder() },
  );
  const { from, to } = await namedSpan(repository, fromTag, toTag);
  const read = await notes.between(from, to);
  return { ...read, warnings: warningsIn(read.lines) };
}

test("a chart's warnings come from its README, its guide and its program's changelog", async () => {
  const chart = (version, app) => `name: apple\nversion: ${version}\nappVersion: ${app}`;
  const origin = new TestUpstream({ 'charts/apple/Chart.yaml': chart('1.0.0', '7.0.0') })
    .tag('apple-1.0.0')
    .tag('v7.0.0');
  origin.commit({
    'charts/apple/Chart.yaml': chart('2.0.0', '7.1.0'),
    'charts/apple/README.md':
      '# Apple\nIt is new.\n## Upgrading\n### From 1.x to 2.x\nDelete the job.\n### To 1.0.0\nAn old step.\n## Values\nA table',
    'charts/apple/UPGRADE.md': '## 2.0.0\nApply the CRDs.',
    'charts/pear/UPGRADE.md': '## 2.0.0\nPeel it first.',
    'CHANGELOG.md': '## 7.1.0\n- BREAKING: no proxy\n- More retries\n## 2.0.0 of old\n',
  });
  const { warnings, lines } = await notesOf(origin.tag('apple-2.0.0').tag('v7.1.0'), 'apple-1.0.0', 'apple-2.0.0');
  expect(warnings.map(({ version, text }) => `${version} ${text}`)).toEqual([
    'apple-2.0.0 Delete the job.',
    'apple-2.0.0 Apply the CRDs.',
    'v7.1.0 BREAKING: no proxy',
  ]);
  expect(warnings[0]?.url).toMatch(/charts\/apple\/README\.md\?plain=1#L5$/);
  expect(lines.map(({ text }) => text)).toContain('- More retries');
});

test('a guide whose steps only name newer versions warns of nothing', async () => {
  const guide = (version) => ({ 'UPGRADE.md': `# Upgrading\n## Steps\nInstall ${version} first.` });
  const origin = new TestUpstream(guide('1.0.0')).tag('v1.0.0');
  origin.commit(guide('1.0.1'));
  expect((await notesOf(origin.tag('v1.0.1'), 'v1.0.0')).warnings).toEqual([]);
});

test("another package's old notes are not this release's", async () => {
  const origin = new TestUpstream({ 'shim/package.json': '{ "name": "shim" }', 'CHANGELOG.md': '## 1.1.0\nOld news' });
  origin.tag('shim@1.0.0').commit({});
  expect(await notesOf(origin.tag('shim@1.1.0'), 'shim@1.0.0')).toMatchObject({ lines: [], missing: ['shim@1.1.0'] });
});
