import { expect, test } from 'vitest';
import { read, sectionsOf } from './support.js';

// What Sphinx builds of the usual constructs is compared in generators.test.ts.

test.each([
  ['a short rule', 'A long title\n====\n\nText.', ['A long title #a-long-title', 'Text.']],
  ['signs that are text', '2 * 3 * 4, "*", snake_case and a | b, \\*c*', ['2 * 3 * 4, "*", snake_case and a | b, *c*']],
  ['an initial', 'A. Person wrote\nthis.', ['A. Person wrote this.']],
  ['markup within code', 'Write::\n\n\t.. include:: a\n\tB\n\t=', ['Write:', 'code: .. include:: a\nB\n=']],
  ['an empty comment', '..\n\n  Quoted.\n\n..\n  Not shown.', ['Quoted.']],
  ['wide characters', '+------+---+\n| 名前 | a |\n+------+---+', ['名前 | a']],
  ['a mark before a title', '.. setting:: port\n\nPort\n----', ['Port #port']],
  [
    'a generated part',
    '.. automodule:: a\n   :members:\n\n|release|',
    ['|release|', 'unexpanded: .. automodule:: a', 'unexpanded: |release|'],
  ],
  ['a missing include', '.. include:: gone.rst', ['unexpanded: .. include:: gone.rst']],
])('%s is read as Sphinx reads it', async (_name, text, lines) => {
  expect(await read('a.rst', text)).toEqual(lines);
});

test('a page has lines, links, code spans, languages and definitions', async () => {
  const text = `.. _Top Label:

Use
===

See :ref:\`top label\`, :doc:\`this </api/b>\` and \`\`--port\`\`.

.. highlight:: toml

.. program:: widget run
.. option:: -p, --port <n>

  As in::

    port = 1
`;
  const [section] = await sectionsOf('guide/a.rst', text);
  expect(section).toMatchObject({ line: 3, aliases: expect.arrayContaining(['top-label']) });
  expect(section.blocks).toMatchObject([
    { text: 'See Use, this and --port.', line: 6, links: ['ref:top-label', '../api/b'], code: [[18, 24]] },
    { text: '-p, --port <n>', line: 11 },
    { text: 'As in:', line: 13 },
    { text: 'port = 1', language: 'toml', line: 15 },
  ]);
  const anchors = ['cmdoption-widget-run-p', 'cmdoption-widget-run-port'];
  expect(section.definitions).toEqual([{ terms: ['-p, --port <n>'], kind: 'option', anchors, start: 1, end: 4 }]);
});
