import fc from 'fast-check';
import { expect, test } from 'vitest';
import { contentOf, read, sectionsOf } from './support.js';

const SEEDED = { seed: 14, numRuns: 150 };
const soup = (pieces: string[]) =>
  fc.array(fc.constantFrom('\n', '\n\n', ' ', '    ', 'a', ...pieces), { maxLength: 30 }).map((all) => all.join(''));

const MARKDOWN =
  '!!! note,=== "a",:::tip,:::,/// tab,{,},{/*,*/},{#a},<Ab,<Ab c="d">,</Ab>,/>,<title>,{{< a >}},{{< /a >}},{{#include a}},--8<-- "a",- ,> ,: ,## ,`,|,[^a]';
const RST =
  '.. ,.. note::,.. option:: -a,.. list-table::,.. csv-table::,.. glossary::,.. _a:,.. |a| replace:: |a|,|a|,::,:a:,`,``,*,_,- ,#. ,====,== ==,+--+--+,| ,",\\';

test.each([
  ['a.md', MARKDOWN, '# End\n\nLast.'],
  ['a.mdx', MARKDOWN, '# End\n\nLast.'],
  ['a.rst', RST.replace(',== ==', ''), 'End\n^^^\n\nLast.'],
])('no run of marks in %s costs the text after it, or its line', async (path, pieces, end) => {
  const keepsEnd = async (text) => {
    const page = `${text}\n\n${end}`;
    const { heading, blocks } = (await sectionsOf(path, page)).at(-1);
    expect([heading, blocks[0]]).toMatchObject(['End', { text: 'Last.', line: page.split('\n').length }]);
  };
  await fc.assert(fc.asyncProperty(soup(pieces.split(',')), keepsEnd), SEEDED);
});

test('no run of tags in a built page, closed or not, costs the section after it', async () => {
  const tags = 'p,/p,li,dl,dt,dd,tr,td rowspan=2,/table,br,/div,h2 id=a,/h2,a href=#a,/a,/code,title,script';
  const keepsEnd = async (text) => {
    const { heading, blocks } = (
      await sectionsOf('a.html', `<main><section>${text}</section><h1>End</h1>Last.</main>`)
    ).at(-1);
    expect([heading, blocks[0].text]).toEqual(['End', 'Last.']);
  };
  await fc.assert(fc.asyncProperty(soup(tags.split(',').map((tag) => `<${tag}>`)), keepsEnd), SEEDED);
});

test('the cells of a table are the same in every way that reStructuredText has to write one', async () => {
  const cell = fc.stringMatching(/^[a-z]{1,6}$/);
  const rows = fc.array(fc.tuple(cell, cell), { minLength: 1, maxLength: 5 });
  const readsAlike = async (table, indent) => {
    const pad = ' '.repeat(indent);
    const lines = (write) => table.map(([a, b]) => write(a.padEnd(6), b.padEnd(6))).join('\n');
    const border = '+------+------+';
    for (const text of [
      `${border}\n${lines((a, b) => `|${a}|${b}|\n${border}`)}`,
      `====== ===\n${lines((a, b) => `${a} ${b}`)}\n====== ===`,
      `.. list-table::\n\n${lines((a, b) => `${pad}* - ${a}\n${pad}  - ${b}`)}`,
      `.. csv-table::\n\n${lines((a, b) => `${pad}"${a}", ${b}`)}`,
    ]) {
      expect(await read('a.rst', text)).toEqual(table.map((cells) => cells.join(' | ')));
    }
  };
  await fc.assert(fc.asyncProperty(rows, fc.integer({ min: 1, max: 6 }), readsAlike), { ...SEEDED, numRuns: 30 });
});

test('a page that is read in several parts loses nothing between them', async () => {
  const lines = Array.from({ length: 1500 }, (_, index) => `Paragraph ${index} has a few more words in it.`);
  expect(await read('a.md', lines.join('\n\n'))).toEqual(lines);
});

test.each([
  ['a.html', '1000 levels', '<div>'.repeat(200_000)],
  ['a.md', '100 levels', `${'> '.repeat(200)}a`],
  ['a.rst', '100 levels', `${'- '.repeat(200)}a`],
  ['a.adoc', '100 levels', Array.from({ length: 110 }, (_, index) => '='.repeat(index + 4)).join('\n')],
  ['a.adoc', '1000 headings of one name', '== Fixes\n\n'.repeat(1001)],
  ['a.md', '1000000 elements', `${'|a'.repeat(1000)}|\n${'|-'.repeat(1000)}|\n${`${'|'.repeat(1001)}\n`.repeat(1000)}`],
  ['a.adoc', '64 KiB', 'word '.repeat(20_000)],
  ['a.adoc', '512 KiB', 'word\n\n'.repeat(200_000)],
])('%s is refused past %s', async (path, limit, text) => {
  expect(await contentOf(path, text)).toEqual({ fault: 'limit', cause: expect.stringContaining(limit) });
});
