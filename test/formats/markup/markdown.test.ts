import { expect, test } from 'vitest';
import { contentOf, read, sectionsOf } from './support.js';

const TABLE = '| Key | Default |\n|---|---|\n| `port` | 80 |';
const indented = (text) => text.replace(/^/gm, '    ');

test.each([
  ['a tab', `=== "Server"\n\n${indented(TABLE)}\n\nAfter.`, ['Server', 'Key | Default', 'port | 80', 'After.']],
  ['a note', 'Before.\n!!! note\n    It retries.\nAfter.', ['Before.', 'Note', 'It retries.', 'After.']],
  ['a note in a list', '1. Do:\n\n    ??? tip "Why"\n\n        Because.', ['Do:', 'Why', 'Because.']],
  ['containers', '::::tip[Fast]\n:::details\nText.\n:::\n::::', ['Fast', 'Details', 'Text.']],
  ['an alert', '> [!WARNING]\n> Mind it.', ['Warning', 'Mind it.']],
  ['a title tag', 'Pass --name <title> to name it.\n\nAfter.', ['Pass --name <title> to name it.', 'After.']],
  ['other open tags', 'A <select> or <table> or <script>.\n\nAfter.', ['A <select> or <table> or <script>.', 'After.']],
  ['a footnote', 'It is 3[^a].\n\n[^a]: Or so.', ['It is 3.', 'Or so.']],
  [
    'syntax within code',
    '```\n!!! note\n:::tip\nimport a from "b"\n```',
    ['code: !!! note\n:::tip\nimport a from "b"'],
  ],
  ['braces that are text', '## GET /jobs/{id}\n\nUse {a, b}.', ['GET /jobs/{id} #get-jobsid', 'Use {a, b}.']],
])('%s is read with no generator known', async (_name, text, lines) => {
  expect(await read('a.md', text)).toEqual(lines);
});

test.each([
  ['`net.`<br />`tls.`<br />`min`', 'net.tls.min'],
  ['net.<br>minVersion', 'net.minVersion'],
  ['<code>NET_<br>PORT</code> (old)', 'NET_PORT (old)'],
  ['`port`<br>`host`', 'port host'],
  ['`.md`<br>`.txt`', '.md .txt'],
  ['Yes.<br>No.', 'Yes. No.'],
])('the cell %s is %s', async (cell, text) => {
  expect(await read('a.md', `| Key |\n|---|\n| ${cell} |`)).toEqual(['Key', text]);
});

test.each([
  ['mkdocs', ['read-write', '2-cafe_au', 'read-write_1']],
  ['vitepress', ['read-write', '_2-cafe-au', 'read-write-1']],
  ['hugo', ['read--write', '2-café_au', 'read--write-1']],
])('%s has its own heading ids', async (generator, ids) => {
  const sections = await sectionsOf('a.md', '## Read / write\n## 2. Café_au\n## Read / write', { generator });
  expect(sections.map(({ anchor }) => anchor)).toEqual(ids);
});

test.each(['{/* #caps */}', '{#caps}', '\\{#caps}', '{ #caps .wide }', '{: #caps }'])(
  '%s names a heading',
  async (id) => {
    expect(await read('a.mdx', `## Limits ${id}`)).toEqual(['Limits #caps']);
  },
);

test('MDX gives the text of its components, and not its code', async () => {
  const text = `import Tabs from '@theme/Tabs';
import Shared from './_shared.mdx';

export const Box = ({ children }) => {
  const a = 1;

  return <b>{children}</b>;
};

{/* A comment

of two paragraphs. */}

Press <Button label="x" /> and wait{' '}{/* long */}here.

<Tabs groupId="os"
  values={[{ label: 'a > b' }]}>
  <TabItem value="linux" label="Linux">
${indented(`${TABLE}\n\n\`\`\`sh\nrun {a}\n\`\`\``)}
  </TabItem>
</Tabs>

<Shared />

<div style={{ color: 'red' }}>It is **red**.</div>`;
  expect(await read('a.mdx', text, { files: { '_shared.mdx': '---\na: 1\n---\nShared.' } })).toEqual([
    'Press and wait here.',
    'Linux',
    'Key | Default',
    'port | 80',
    'code: run {a}',
    'Shared.',
    'It is red.',
    'unexpanded: <Button label="x" />',
  ]);
});

const files = {
  'guide/part.md': 'One.\n\nTwo.',
  'guide/a.rs': 'a\n// ANCHOR: b\n// #region b\nb\n// #endregion b\n// ANCHOR_END: b\nc',
  '../shared.md': '--8<-- "docs.md"',
  '../docs.md': 'Nested.',
};

test.each([
  ['mdbook', '{{#include part.md}}', ['One.', 'Two.']],
  ['mdbook', '{{#include part.md:3}} \\{{#include x}}', ['Two. {{#include x}}']],
  ['mdbook', '```rust\n# fn main() {\n{{#include a.rs:b}}\n```', ['code: // #region b\nb\n// #endregion b']],
  ['vitepress', '<!--@include: ./part.md{3,}-->\n\n<<< @/guide/a.rs#b', ['Two.', 'code: b']],
  ['mkdocs', '!!! note\n\n    --8<-- "shared.md"', ['Note', 'Nested.']],
  ['mkdocs', '--8<--\nguide/part.md:1:1\n\ndocs.md\n--8<--', ['One.', 'Nested.']],
  ['mkdocs', '{% include-markdown "./part.md" start="One." %}', ['Two.']],
  [
    'mkdocs',
    '::: widget.run\n\nAt {{ version }}.',
    ['At {{ version }}.', 'unexpanded: ::: widget.run', 'unexpanded: {{ version }}'],
  ],
  ['mdbook', '{{#include a.rs:none}}', ['{{#include a.rs:none}}', 'unexpanded: {{#include a.rs:none}}']],
  [
    'hugo',
    '{{< tab name="Linux" >}}\nRun.\n{{< /tab >}}\n{{< flags >}}',
    ['Linux', 'Run.', 'unexpanded: {{< flags >}}'],
  ],
])('%s expands %j', async (generator, text, lines) => {
  expect(await read('guide/a.md', text, { generator, files })).toEqual(lines);
});

test('included text is at the line that includes it, and later lines keep their numbers', async () => {
  const content = await contentOf('guide/a.md', 'First.\n\n{{#include part.md}}\n\n## Last\n{{#include gone.md}}', {
    files,
  });
  expect(content.includes).toEqual({ 'guide/part.md': 'guide/part.md', 'guide/gone.md': null });
  const [top, last] = content.sections;
  expect([...top.blocks, last].map(({ line }) => line)).toEqual([1, 3, 3, 5]);
  expect([top.unexpanded, last.unexpanded]).toEqual([undefined, ['{{#include gone.md}}']]);
});

test('a file that includes itself is followed eight deep', async () => {
  const text = 'Again.\n\n{{#include a.md}}';
  const lines = await read('a.md', text, { files: { 'a.md': text } });
  expect(lines).toEqual([...Array(9).fill('Again.'), '{{#include a.md}}', 'unexpanded: {{#include a.md}}']);
});

test.each([
  ['a fence', '```json\n{}\n```', ['code: {}']],
  ['a note', '!!! note\n\n    Mind it.', ['Note', 'Mind it.']],
])('definitions under a heading hold %s, and leave the later headings alone', async (_name, inner, lines) => {
  const text = `## A\n\n: One.\n\n: Two.\n\n${indented(inner)}\n\n    Defaults to 1.\n\n## B {#b}\n\n: Three.\n: Four.`;
  expect(await read('a.md', text, { generator: 'mkdocs' })).toEqual([
    ...['A #a', 'One.', 'Two.', ...lines, 'Defaults to 1.'],
    ...['B #b', 'Three.', 'Four.'],
  ]);
});

test('a heading between two definitions is no term', async () => {
  const sections = await sectionsOf('a.md', '# A\n\nPort\n: One.\n\n## B {#own}\n\n: Two.', { generator: 'mkdocs' });
  expect(sections.map(({ anchor, blocks }) => [anchor, blocks.at(-1).text])).toEqual([
    ['a', 'One.'],
    ['own', 'Two.'],
  ]);
});
