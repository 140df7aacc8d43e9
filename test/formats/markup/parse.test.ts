import { expect, test } from 'vitest';
import { UsageError } from '../../../src/base/errors.js';
import { blockLines, codeSpans } from '../../../src/formats/markup/page.js';
import { html, pageOf } from '../../support/docs.js';

const outline = ({ sections }) =>
  sections.map(({ heading, anchor, blocks }) => [heading, anchor, ...blocks.flatMap(blockLines)]);

test.each([
  ['mdBook', '<h2 id="retry"><a class="header" href="#retry">Retry</a></h2><p>Twice.</p>'],
  [
    'Sphinx',
    '<section id="retry"><span id="label"></span><h2>Retry<a class="headerlink" href="#retry">¶</a></h2><p>Twice.</section>',
  ],
  ['Docusaurus', '<h2 id="retry">Retry<a href="#retry" class="hash-link">\u200b</a></h2><p>Twice.</p><nav>Next</nav>'],
  ['VitePress', '<h2 id="retry"><a href="#retry">#</a> Retry</h2>Twice.<button>Copy</button>'],
  ['a named anchor', '<h2><a name="retry"></a>Retry</h2><ul><li>Twice.</ul><script>let a</script>'],
])('the headings of %s give the same section', async (_name, main) => {
  expect(outline(await pageOf('a.html', html(main)))).toEqual([['Retry', 'retry', 'Twice.']]);
});

test('tab headings stay in the section around them, and hidden lines of code are no text', async () => {
  const code = '<pre><code><span class="boring">fn main() {\n</span>run();</code></pre>';
  const page = await pageOf(
    'a.html',
    html(`<h4 id="a">A</h4><div class="os-tabs"><h4 id="sh-8">sh</h4>${code}</div><p>After.</p>`),
  );
  expect(outline(page)).toEqual([['A', 'a', 'sh', 'run();', 'After.']]);
});

test('a cell that spans rows or columns leaves the others under their headers', async () => {
  const rows = '<tr><th>Key<th>Type<th>Default<tr><td>a<td rowspan=2>int<td>1<tr><td>b<td>2<tr><td colspan=2>c<td>3';
  expect(outline(await pageOf('a.html', html(`<table>${rows}</table>`)))).toEqual([
    ['', undefined, 'Key | Type | Default', 'a | int | 1', 'b | int | 2', 'c | c | 3'],
  ]);
});

test('content and ignore choose the text of HTML, and leave Markdown alone', async () => {
  const docs = { content: '.text', ignore: ['.stamp', 'body > div > i'] };
  const page =
    '<body><p>Menu</p><div class=text>One <i>x</i><div class=text>Two</div><p class=stamp>Today</div></body>';
  expect(outline(await pageOf('a.html', page, docs))).toEqual([['', undefined, 'One', 'Two']]);
  expect(outline(await pageOf('a.md', 'One', docs))).toEqual([['', undefined, 'One']]);
});

test('with no selector, the article within main is the text', async () => {
  const page = html('<div>On this page</div><article><h1>A</h1><p>Text</p><footer>Edited today</footer></article>');
  expect(outline(await pageOf('a.html', page))).toEqual([['A', undefined, 'Text']]);
});

test.each([{ content: 'main[' }, { ignore: ['p:nope'] }])('the selector in %o is bad usage', async (docs) => {
  await expect(pageOf('a.html', html('Text'), docs)).rejects.toBeInstanceOf(UsageError);
});

const MARKDOWN = `---
title: Hidden
---
# The \`a_b\` key: what's [new](x.md)?

Set \`retries\`
to  \`2\`, see [more](b.md#c).

## Example

| Key | Default |
|---|---|
| a | 1 |

## Example

\`\`\`toml
# no heading
a = 1
\`\`\`

## Named {#other}

- one
- two
`;

test.each([
  ['as written', MARKDOWN],
  ['with CR alone', MARKDOWN.replaceAll('\n', '\r')],
  ['with a BOM and CRLF', `\ufeff${MARKDOWN.replaceAll('\n', '\r\n')}`],
])('Markdown %s has anchors, lines, code spans and links', async (_name, text) => {
  const page = await pageOf('a.md', text);
  expect(outline(page)).toEqual([
    ["The a_b key: what's new?", 'the-a_b-key-whats-new', 'Set retries to 2, see more.'],
    ['Example', 'example', 'Key | Default', 'a | 1'],
    ['Example', 'example-1', '# no heading a = 1'],
    ['Named', 'other', 'one', 'two'],
  ]);
  const [[paragraph], [table], [code], items] = page.sections.map(({ blocks }) => blocks);
  expect(codeSpans(paragraph)).toEqual(['retries', '2']);
  expect(paragraph).toMatchObject({ line: 6, links: ['b.md#c'] });
  expect(code).toMatchObject({ line: 17, language: 'toml', text: '# no heading\na = 1' });
  expect([table.rows[0], ...items].map(({ line }) => line)).toEqual([13, 24, 25]);
});
