import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { audit } from '../../../src/audit/audit.js';
import { upgrade } from '../../../src/upgrade/upgrade.js';
import { subjectFromFlags } from '../../../src/watch/load.js';
import { tempFolder } from '../../support/folder.js';
import { TestProject, verdicts } from '../../support/project.js';
import { TestUpstream } from '../../support/upstream.js';

/** The docs move to another folder and generator, a page gets a number, and only an included file is edited. */
function widget() {
  const upstream = new TestUpstream({
    'mkdocs.yml': 'markdown_extensions: [pymdownx.snippets]',
    'docs/setup.md': '# Setup\n\nRun it.',
    'docs/limits.md': '# Limits\n\n--8<-- "limits.txt"',
    'docs/blog/hello.md': 'Hello',
    'limits.txt': 'It retries 2 times.',
  });
  upstream.tag('v1.0.0').commit({ 'limits.txt': 'It retries 3 times.', 'docs/blog/hello.md': 'Hello again' });
  upstream.tag('v1.1.0').git('rm', '-rq', 'docs', 'mkdocs.yml');
  upstream.commit({
    'site/docusaurus.config.js': '',
    'site/docs/01-setup.md': '# Setup\n\nRun it twice.',
    'site/docs/limits.mdx': '# Limits\n\nIt retries 3 times.',
  });
  return upstream;
}

test('upgrade and audit find the docs at each version, and say what they found', async () => {
  const [subject, cache] = [subjectFromFlags({ git: widget().folder }), tempFolder()];
  const included = await upgrade(subject, { from: 'v1.0.0', to: 'v1.1.0', cache });
  expect(included.pages).toMatchObject([{ page: 'limits.md', sections: [{ after: ['It retries 3 times.'] }] }]);
  const moved = await upgrade(subject, { from: 'v1.1.0', to: 'main', cache });
  expect(moved.pages).toMatchObject([{ page: '01-setup.md', change: 'edited' }]);
  expect(moved.notices).toContain(
    'Docs at main: 2 pages in site/docs/, built by Docusaurus (site/docusaurus.config.js).',
  );
  expect(await audit(subject, { cache })).toMatchObject({ pages: 2, docs: { generator: 'mkdocs', leftOut: 1 } });
});

test('a watch has its docs detected only when it asks', async () => {
  const project = new TestProject(widget());
  const { compared } = await upgrade(await project.watch(), { from: 'v1.0.0', cache: project.cache });
  expect(compared).not.toContain('pages');
  project.editWatch({ docs: 'auto', claims: { setup: { evidence: [{ page: 'setup/', contains: 'Run it' }] } } });
  const result = await project.check();
  expect(Object.values(verdicts(result))).toEqual(['docs-only', 'docs-only', 'docs-only']);
  expect(result.notices[0]).toContain('Docs at v1.0.0: 2 pages in docs/, built by MkDocs (mkdocs.yml).');
});

test('a README that becomes the front page by a link is followed there, and the page beside it is not removed', async () => {
  const upstream = new TestUpstream({ 'README.md': 'It retries 2 times.', 'USAGE.md': 'Run it.' }).tag('v1.0.0');
  upstream.commit({ 'README.md': 'It retries 3 times.', 'docs/a.md': 'A' });
  symlinkSync('../README.md', join(upstream.folder, 'docs/index.md'));
  upstream.commit({});
  const { pages } = await upgrade(subjectFromFlags({ git: upstream.folder }), {
    from: 'v1.0.0',
    to: 'main',
    cache: tempFolder(),
  });
  expect(pages).toMatchObject([
    { page: 'a.md', change: 'added' },
    { page: 'index.md', sections: [{ after: ['It retries 3 times.'] }] },
  ]);
});
