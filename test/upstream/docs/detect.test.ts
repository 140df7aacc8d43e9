import { expect, test } from 'vitest';
import { layoutOf } from '../../../src/upstream/docs/detect/configured.js';
import { detectLayout } from '../../../src/upstream/docs/detect/detect.js';

/** A tree of the configs with their text, and of empty pages. */
function tree(configs: Record<string, string>, pages: string) {
  return {
    paths: [...Object.keys(configs), ...pages.split(' ')],
    read: async (path) => Buffer.from(configs[path] ?? ''),
  };
}

async function detect(configs, pages) {
  const layout = await detectLayout(tree(configs, pages));
  return layout && [layout.generator, layout.folder, layout.files.join(' ')];
}

const DOCUSAURUS = `export default { presets: [['classic', {
  blog: { path: 'news' },
  docs: { versions: { current: { path: 'next' } },
    // path: 'old',
    editUrl: ({ docPath }) => { return docPath; }, path: '../manual' } }]] };`;

test.each([
  ['mkdocs', { 'mkdocs.yml': 'site_name: W' }, 'docs/a.md docs/theme/main.html README.md', 'docs', 'a.md'],
  [
    'mkdocs',
    {
      'site/mkdocs.yml': '\ufeffx: !!python/name:a.b\r\ndocs_dir: "./text/" # here\r\nexclude_docs: |\r\n  drafts/\r\n',
    },
    'site/text/a.md site/text/drafts/b.md site/notes.md',
    'site/text',
    'a.md',
  ],
  ['mkdocs', { 'zensical.toml': '[project]\ndocs_dir = "text"' }, 'text/a.md', 'text', 'a.md'],
  ['mkdocs', { 'mkdocs.yml': ': [' }, 'docs/a.md', 'docs', 'a.md'],
  ['mdbook', { 'book/book.toml': '[book]\nsrc = "en"' }, 'book/en/a.md docs/x.md docs/y.md', 'book/en', 'a.md'],
  [
    'sphinx',
    { 'doc/conf.py': "project = 'W'\nsource_suffix = '.txt'\nexclude_patterns = [\n  'parts',\n]" },
    'doc/a.txt doc/b.rst doc/parts/c.rst',
    'doc',
    'a.txt b.rst',
  ],
  [
    'docusaurus',
    { 'website/docusaurus.config.ts': DOCUSAURUS },
    'manual/a.mdx manual/_part.mdx website/news/b.md website/versioned_docs/version-1/a.md',
    'manual',
    'a.mdx',
  ],
  ['docusaurus', { 'www/docusaurus.config.js': '' }, 'www/docs/a.md www/i18n/fr/a.md', 'www/docs', 'a.md'],
  ['vitepress', { 'docs/.vitepress/config.mts': "{ srcDir: 'src' }" }, 'docs/src/a.md docs/b.md', 'docs/src', 'a.md'],
  [
    'hugo',
    { 'site/config/_default/config.toml': 'baseURL = "/"' },
    'site/content/en/_index.md site/content/en/blog/post.md site/content/de/_index.md',
    'site/content/en',
    '_index.md',
  ],
  [
    'antora',
    { 'docs/antora.yml': 'name: w' },
    'docs/modules/ROOT/pages/a.adoc docs/modules/ROOT/partials/b.adoc docs/modules/ROOT/nav.adoc',
    'docs',
    'modules/ROOT/pages/a.adoc',
  ],
  [
    'maven',
    { 'src/site/site.xml': '' },
    'README.md src/site/markdown/a.md src/site/xdoc/b.xml src/site/apt/c.apt src/site/es/markdown/a.md src/site/resources/d.md',
    'src/site',
    'markdown/a.md xdoc/b.xml apt/c.apt',
  ],
  ['maven', {}, 'core/src/site/apt/index.apt.vm README.md', 'core/src/site', 'apt/index.apt.vm'],
  [
    'mkdocs',
    { 'd/fr/mkdocs.yml': '', 'd/en/mkdocs.yml': '' },
    'd/fr/docs/a.md d/fr/docs/b.md d/en/docs/a.md',
    'd/en/docs',
    'a.md',
  ],
])('%s is found from %j', async (generator, configs, pages, folder, files) => {
  expect(await detect(configs, pages)).toEqual([generator, folder, files]);
});

test.each([
  ['a plain folder', {}, 'Documentation/a.md README.md', 'Documentation', 'a.md'],
  ["a sample's site", { 'examples/x/mkdocs.yml': '' }, 'examples/x/docs/b.md doc/a.md', 'doc', 'a.md'],
  ["a test's site", { 'test_site/hugo.toml': '' }, 'test_site/content/b.md doc/a.md', 'doc', 'a.md'],
  ["a fixture's site", { 'e2e-site/mkdocs.yml': '' }, 'e2e-site/docs/b.md doc/a.md', 'doc', 'a.md'],
  ["a theme's site", { 'themes/x/hugo.toml': '' }, 'themes/x/content/b.md doc/a.md', 'doc', 'a.md'],
  [
    'more pages than a Maven site has',
    { 'src/site/site.xml': '' },
    'src/site/xdoc/c.xml doc/a.md doc/b.md',
    'doc',
    'a.md b.md',
  ],
  ['built pages', {}, 'docs/README.md docs/a.html', 'docs', 'README.md a.html'],
  ['other configs', { 'conf.py': 'PORT = 1', 'config.yml': 'port: 1' }, 'content/b.md docs/a.md', 'docs', 'a.md'],
  ['a lone README', {}, 'README.md README.zh-CN.md CHANGELOG.md src/notes.md', '', 'README.md'],
  ['translations', {}, 'docs/a.md docs/a.fr.md docs/de/a.md docs/zh/b.md docs/id/c.md', 'docs', 'a.md id/c.md'],
  ['frozen copies', {}, 'docs/a.md docs/b.md docs/v1.0/a.md docs/api/v1/a.md', 'docs', 'a.md b.md api/v1/a.md'],
  [
    'frozen copies below the top',
    {},
    'docs/a/b.md docs/use/main/c.md docs/use/v1.0/d.md docs/use/v1.1/c.md',
    'docs',
    'a/b.md use/main/c.md',
  ],
  ['a folder for each version', {}, 'docs/1.9/a.md docs/1.10/a.md docs/README.md', 'docs/1.10', 'a.md'],
  ['a blog', {}, 'docs/a.md docs/blog/b.md docs/plugins/blog/c.md', 'docs', 'a.md plugins/blog/c.md'],
])('with no generator: %s', async (_name, configs, pages, folder, files) => {
  expect(await detect(configs, pages)).toEqual([undefined, folder, files]);
});

test('a repository with no pages has no docs', async () => {
  expect(await detect({}, 'src/a.ts LICENSE.md')).toBeUndefined();
});

test('what was left out and passed over is told', async () => {
  const layout = await detectLayout(tree({ 'book/book.toml': '' }, 'book/src/a.md book/src/ja/a.md docs/x.md'));
  expect(layout).toMatchObject({ config: 'book/book.toml', leftOut: 1, others: ['docs'] });
});

test('a named folder has the generator that builds it, and no other', async () => {
  const files = tree({ 'mkdocs.yml': '' }, 'docs/api/a.md notes/b.md');
  expect(await layoutOf(files, 'docs/api')).toMatchObject({ folder: 'docs/api', generator: 'mkdocs', project: '' });
  expect(await layoutOf(files, 'notes')).toEqual({ folder: 'notes' });
});

test('a site with hardly any pages gives way to the docs that its build copies in', async () => {
  const pages = Array.from({ length: 10 }, (_, index) => `docs/p${index}.md`).join(' ');
  const found = await detect({ 'website/hugo.toml': '' }, `website/content/search.md ${pages}`);
  expect(found?.[1]).toBe('docs');
});
