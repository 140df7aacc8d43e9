import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { findingAsClaim } from '../../src/audit/as-claim.js';
import { audit } from '../../src/audit/audit.js';
import { toSarif } from '../../src/audit/sarif.js';
import { subjectFromFlags } from '../../src/watch/load.js';
import { tempFolder } from '../support/folder.js';
import { GitServer } from '../support/git-server.js';
import { TestProject } from '../support/project.js';
import { serve } from '../support/server.js';
import { TestUpstream } from '../support/upstream.js';
import { auditDetected, foundOn, pagesOf } from './story.js';

const HOST = 'https://github.com/acme/widget/blob/main';

const CASES = [
  ['[a](guide.md#read--write), [b](guide.md#read-write), [c](#notes), [d](../src/main.c), [e](guide.md#caps)', ''],
  ['[a](setup.md)', 'proven setup.md'],
  [
    '[a](/part/intro.md), [b](/guide.md), [c](/docs/guide.md), [d](/README.md), [e](/blog/post)',
    'proven /part/intro.md',
  ],
  ['[a](guide.md#limit)', 'proven guide.md#limit'],
  ['[a](#nowhere)', 'proven #nowhere'],
  ['[a](../src/gone.c)', 'proven ../src/gone.c'],
  [`[a](${HOST}/src/gone.c#L3) and [b](${HOST}/src/main.c)`, `proven ${HOST}/src/gone.c#L3`],
  ['[a](../README.md#debugging)', ''],
  ['[a](#further-reading), [b](guide.md#limits:~:text=Text)', ''],
  ['[a](summary.txt), [b](lost.txt)', 'proven lost.txt'],
  ['[a](filled.md#added), [b](./#start)', ''],
  ['[a](generated.md), [b](renamed.md), [c](https://example.invalid/nothing)', ''],
  [
    '[a](https://github.com/other/thing/blob/main/gone.c), [b](https://github.com/acme/widget/blob/v0.1/src/gone.c)',
    '',
  ],
];

test('links to pages, anchors and files that are not there', async () => {
  const upstream = new TestUpstream({
    ...pagesOf(CASES),
    'docs/guide.md': '# Guide\n\n## Read / write\n\n## Limits\n\n<a id="caps"></a>Text.\n',
    'docs/filled.md': '# Filled\n\n<!-- include: ../parts/added.md -->\n',
    'docs/parts/intro.md': '# Intro\n',
    'docs/api/intro.md': '# Intro\n',
    'docs/index.md': '# Widget\n',
    'docs/setup.md': '# Setup\n',
    'overrides/main.html': '<h2 id="further-reading">Further reading</h2>\n',
    'README.md': '# Widget\n\n## Debugging\n',
    'mkdocs.yml': 'site_name: Widget\nplugins:\n  - redirects:\n      redirect_maps:\n        renamed.md: guide.md\n',
    '.gitignore': 'docs/generated.md\n',
    'docs/hooks/summary.py': 'open("summary.txt", "w")\n',
    'src/main.c': 'int main() {}\n',
  });
  const removal = upstream.commit({ 'docs/setup.md': null });
  const { findings } = await auditDetected(upstream);
  expect(foundOn(CASES, findings)).toEqual(CASES);
  expect(findings).toContainEqual(expect.objectContaining({ kind: 'dead-link', subject: 'setup.md', commit: removal }));
  expect(findings.find(({ subject }) => subject === 'guide.md#limit')?.against.quote).toContain('there is #limits');
});

const linksTo = (...targets: string[]) => targets.map((target) => `[a](${target})`).join(', ');
const each = (confidence: string, ...subjects: string[]) => subjects.map((one) => `${confidence} ${one}`).join('; ');

test('where links fail in groups, only history or a near spelling proves one', async () => {
  const cases = [
    [
      linksTo('api.md#north', 'api.md#south', 'api.md#east', 'api.md#west'),
      each('suspected', 'api.md#north', 'api.md#south', 'api.md#east', 'api.md#west'),
    ],
    [linksTo('api.md#old-name', 'api.md#new-nme'), each('proven', 'api.md#old-name', 'api.md#new-nme')],
    [linksTo('label-a', 'label-b', 'label-c', 'label-d'), ''],
    [linksTo('gone.md'), 'proven gone.md'],
    ['## merge [beta]\n\nSee [it](#merge).', 'suspected #merge'],
    ['See [it](#Spawner), and thank [🚇](#infra-someone "Infrastructure").', ''],
  ];
  const upstream = new TestUpstream({
    ...pagesOf(cases),
    'docs/api.md': '# API\n\n## Old name\n',
    'spawn.py': 'class Spawner: pass\n',
  });
  const renaming = upstream.commit({ 'docs/api.md': '# API\n\n## New name\n' });
  upstream.commit({ 'docs/api.md': '# API\n\n## New name\n\nText.\n' });
  const { findings } = await auditDetected(upstream);
  expect(foundOn(cases, findings)).toEqual(cases);
  expect(findings.find(({ subject }) => subject === 'api.md#old-name')?.commit).toBe(renaming);
});

test('the README is read beside the docs, and a page that includes it repeats none of its faults', async () => {
  const upstream = new TestUpstream({
    'README.md': `# Widget\n\n${linksTo('docs/guide.md#limits', 'LICENSE', 'docs', 'NOTICE', 'docs/guide.md#caps')}\n\nRun \`widget --alowed-hosts a\`.\n`,
    LICENSE: 'Free.\n',
    'mkdocs.yml': 'markdown_extensions: [pymdownx.snippets]\n',
    'docs/index.md': '--8<-- "README.md"\n',
    'docs/guide.md': '# Guide\n\n## Limits\n',
    'cli.py': 'import argparse\nargparse.ArgumentParser().add_argument("--allowed-hosts")\n',
  });
  upstream.tag('v1.0.0');
  const result = await auditDetected(upstream);
  expect(result).toMatchObject({ pages: 2, readme: 'README.md', problems: [] });
  expect(result.findings.map(({ confidence, page, subject }) => `${confidence} ${page} ${subject}`)).toEqual([
    'proven ../README.md --alowed-hosts',
    'proven ../README.md NOTICE',
    'proven ../README.md docs/guide.md#caps',
  ]);
  const subject = subjectFromFlags({ repo: 'acme/widget', git: upstream.folder, issues: 'none' });
  const options = { cache: tempFolder() };
  expect(JSON.stringify(toSarif([{ subject, result }]))).toContain('"uri":"README.md"');
  const claims = parse((await findingAsClaim(subject, result.findings[0].id, options)) ?? '');
  const {
    claims: [read],
  } = await new TestProject(upstream, { docs: 'auto', claims }).check();
  expect(read.at.main.verdict).toBe('fails');
});

test('in MyST a link may name a label of another page', async () => {
  const upstream = new TestUpstream({
    'docs/conf.py': 'extensions = ["myst_parser"]\n',
    'docs/index.md': `# A\n\n${linksTo('Wheel-Cache', 'caching', 'egg-cache')}\n`,
    'docs/b.md': '# B\n\n(Wheel-Cache)=\n(caching)=\n\n## Caching\n',
  });
  expect((await auditDetected(upstream)).findings.map(({ subject }) => subject)).toEqual(['egg-cache']);
});

test('the earlier states of many pages are fetched together', async () => {
  const pages = (heading: string) =>
    pagesOf([...'abcdefghij'].map((name) => [`## ${heading} ${name}\n\n[a](#old-${name})`]));
  const upstream = new TestUpstream(pages('Old'));
  const commit = upstream.commit(pages('New'));
  upstream.commit(pages('Newer'));
  const git = new GitServer(upstream.folder);
  const { url } = await serve((request, response) => git.answer(request, response));
  const subject = subjectFromFlags({ repo: 'acme/widget', git: `${url}/widget.git`, issues: 'none' });
  const { findings } = await audit(subject, { cache: tempFolder() });
  expect(findings.map((each) => each.commit)).toEqual(Array(10).fill(commit));
  expect(git.counts.fetches).toBeLessThan(6);
});
