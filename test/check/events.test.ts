import { expect, test } from 'vitest';
import { renderCheck } from '../../src/check/terminal.js';
import { adviceOnChange } from '../../src/report/advice.js';
import { FakeIssues } from '../support/fake-issues.js';
import { changes, TestProject } from '../support/project.js';
import { code, IN_DOCS, IN_SOURCE, page, RETRIES, retriesStory } from '../support/retries.js';
import { TestUpstream } from '../support/upstream.js';

const docs = { from: 'git:{version}:docs' };

test('a release with a new value, three renames and two edited pages is one event for each thing', async () => {
  const names = ['ALPHA', 'BETA', 'GAMMA'];
  const constants = (prefix: string) => ({ 'lib.py': names.map((name) => `${prefix}${name} = 1\n`).join('') });
  const pages = (adverb: string) => ({
    'docs/a.md': `# A\n\n## One\n\nIt starts ${adverb}.\n\n## Two\n\nIt starts ${adverb} again.\n`,
    'docs/b.md': `# B\n\nIt starts ${adverb}.\n`,
  });
  const upstream = new TestUpstream({ ...code(2), 'docs/config.md': page(2), ...constants(''), ...pages('slowly') });
  const cites = (where: string) => ({ page: where, contains: 'It starts' });
  const claims = {
    retries: RETRIES,
    starts: { evidence: ['a.md#one', 'a.md#two', 'b.md'].map(cites) },
    ...Object.fromEntries(names.map((symbol) => [symbol, { evidence: [{ file: 'lib.py', symbol }] }])),
  };
  const project = new TestProject(upstream.tag('v1.0.0'), { docs, claims });
  await project.check();
  const cause = upstream.commit(code(3), 'Try harder (#21)');
  upstream.commit({
    'src/config.rs': '// Tuned.\nconst RETRIES: u32 = 3;\n',
    ...constants('MAX_'),
    ...pages('at once'),
  });
  upstream.tag('v1.1.0');

  const result = await project.check();
  const title = 'retries is 3 in v1.1.0 and on main, up from 2. Its docs still say 2. Your v1.0.0 is not affected.';
  expect(result.events).toMatchObject([
    {
      subject: 'retries',
      title,
      kinds: ['verdict', 'value'],
      versions: ['v1.1.0', 'main'],
      commit: { id: cause, pr: 21 },
    },
    { subject: 'v1.1.0', kinds: ['release'] },
    { title: 'a.md was reworded at v1.1.0 and main', kinds: ['wording'] },
    {
      title: 'b.md was reworded at v1.1.0 and main',
      edits: [{ before: 'It starts slowly.', after: 'It starts at once.' }],
    },
  ]);
  expect(result.notices).toEqual(names.map((name) => expect.stringContaining(`moved to lib.py: MAX_${name}`)));
  expect(renderCheck(result)).toContain(`4 things happened:\n  - ${title}\n`);
  const report = project.files()[project.reports()[1] ?? ''] ?? '';
  expect(report.replaceAll('`', '').split('\n').slice(0, 3)).toEqual([`# ${title} (and 3 more)`, '', title]);
  expect(report).toContain('`Try harder (#21)`');
});

test('where a match stops matching, the old line stands beside the new one, with the commit', async () => {
  const config = (line: string) => ({ 'config.py': `def serve(\n    ssl_certs: str = "a",\n    ${line},\n): pass\n` });
  const upstream = new TestUpstream(config('ssl_ciphers: str = "TLSv1"')).tag('v1.0.0');
  const evidence = [{ file: 'config.py', match: 'ssl_ciphers: str = "(\\w+)"' }];
  const project = new TestProject(upstream, { claims: { ciphers: { value: 'TLSv1', evidence } } });
  await project.check();
  const cause = upstream.commit(config('ssl_ciphers: str | None = None'), 'Leave ciphers to OpenSSL');
  const result = await project.check();
  expect(result.events).toMatchObject([
    { title: 'The source no longer matches ciphers on main; it was TLSv1. Your v1.0.0 is not affected.' },
  ]);
  for (const shown of [renderCheck(result), project.files()[project.reports()[1] ?? '']]) {
    expect(shown).toMatch(/ssl_ciphers: str = "TLSv1",.*\n.*ssl_ciphers: str \| None = None,/);
    expect(shown).toContain(cause.slice(0, 8));
  }
});

test('docs that change a value are one event with their edit, and say whether the pin is touched', async () => {
  const { publish, project } = retriesStory();
  await project.check();
  publish('v1.0.0', page(1));
  expect((await project.check()).events).toMatchObject([
    {
      title: 'The docs in v1.0.0 give 1 for retries, down from 2. The source still says 2. You run v1.0.0.',
      kinds: ['verdict', 'value', 'wording'],
    },
  ]);
});

test('docs in the repository name their commit too', async () => {
  const upstream = new TestUpstream({ 'docs/config.md': page(2) }).tag('v1.0.0');
  const project = new TestProject(upstream, { docs, claims: { retries: { evidence: [IN_DOCS] } } });
  await project.check();
  const id = upstream.commit({ 'docs/config.md': page(3) });
  expect((await project.check()).events).toMatchObject([{ subject: 'retries', commit: { id } }]);
});

test('a kind that notify leaves out reaches the reports and the status issue, and opens no issue', async () => {
  const github = await FakeIssues.start();
  const { upstream, project } = retriesStory({ notify: ['value'], claims: { retries: { evidence: [IN_SOURCE] } } });
  await project.check(github.options);
  upstream.tag('v1.1.0');
  expect((await project.check(github.options)).events).toMatchObject([{ kinds: ['release'], muted: true }]);
  expect(project.reports()).toHaveLength(2);
  expect(github.issues.map(({ body }) => body)).toEqual([expect.stringContaining('v1.1.0 is a new release')]);

  upstream.commit(code(3));
  await project.check(github.options);
  const news = 'retries is 3 on main, up from 2. Your v1.0.0 is not affected.';
  expect(github.titles().slice(1)).toEqual([`widget: ${news}`]);
  expect(github.issues[1].body.replaceAll('`', '').split('\n')[2]).toBe(news);
});

test("a number that only ends like the release's own is wording", async () => {
  const needs = (number: string) => ({ 'docs/config.md': page(2, `It needs OpenSSL ${number}.`) });
  const upstream = new TestUpstream({ ...code(2), ...needs('11.2') }).tag('v1.2');
  const project = new TestProject(upstream, { release: 'v1.2', docs, claims: { retries: RETRIES } });
  await project.check();
  upstream.commit(needs('11.3'));
  upstream.tag('v1.3');
  expect(changes(await project.check())).toContain('wording config.md#retries v1.3');
});

test('once the pin has moved past a release, nobody is told to move to it', () => {
  const versions = [{ name: 'v1.2.0', roles: ['release' as const], commit: 'c' }];
  for (const kind of ['value', 'release'] as const) {
    const change = { kind, subject: 'v1.1.0', version: 'v1.1.0', before: '2', after: '3' };
    expect(adviceOnChange(change, { versions, claims: [], tracked: [] })).not.toContain('v1.1.0');
  }
});
