import { expect, test } from 'vitest';
import { TestUpstream } from '../support/upstream.js';
import { auditDetected, foundOn, pagesOf } from './story.js';

const HOST = 'https://github.com/acme/widget/blob/main';

const CASES = [
  ['[a](guide.md#read--write), [b](guide.md#read-write), [c](#notes), [d](../src/main.c), [e](guide.md#caps)', ''],
  ['[a](setup.md)', 'proven setup.md'],
  ['[a](guide.md#limit)', 'proven guide.md#limit'],
  ['[a](#nowhere)', 'proven #nowhere'],
  ['[a](../src/gone.c)', 'proven ../src/gone.c'],
  [`[a](${HOST}/src/gone.c#L3) and [b](${HOST}/src/main.c)`, `proven ${HOST}/src/gone.c#L3`],
  ['[a](../README.md#debugging)', ''],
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
    'docs/index.md': '# Widget\n',
    'docs/setup.md': '# Setup\n',
    'README.md': '# Widget\n\n## Debugging\n',
    'mkdocs.yml': 'site_name: Widget\nplugins:\n  - redirects:\n      redirect_maps:\n        renamed.md: guide.md\n',
    '.gitignore': 'docs/generated.md\n',
    'src/main.c': 'int main() {}\n',
  });
  const removal = upstream.commit({ 'docs/setup.md': null });
  const { findings } = await auditDetected(upstream);
  expect(foundOn(CASES, findings)).toEqual(CASES);
  expect(findings).toContainEqual(expect.objectContaining({ kind: 'dead-link', subject: 'setup.md', commit: removal }));
  expect(findings.find(({ subject }) => subject === 'guide.md#limit')?.against.quote).toContain('there is #limits');
});

test('a missing anchor is only suspected where the site makes its own ids', async () => {
  const cases = [['## merge [beta]\n\nSee [it](#merge).', 'suspected #merge']];
  const upstream = new TestUpstream({
    ...pagesOf(cases),
    'docs/.vitepress/config.mts': 'export default { markdown: { anchor: { slugify: withoutBadges } } };\n',
  });
  expect(foundOn(cases, (await auditDetected(upstream)).findings)).toEqual(cases);
});
