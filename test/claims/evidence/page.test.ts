import { expect, test } from 'vitest';
import { pageReader } from '../../../src/claims/evidence/page.js';
import { openDocsRun, openFolder, readPage } from '../../support/docs.js';

const PAGE = `# Config

## Reliability

Calls can fail. A failed call isn’t sent *again*
for 1,000 ms. Then it is.

| Key | Default | Description |
|---|---|---|
| \`api_keys\` 🔑 | \`[]\` | Keys for rotation. |
| \`retries\` | \`2\` | Tries 3 times in all. |
| \`retries_max\` | | The most. |

### Example

\`\`\`toml
backoff = 500
limit = 9
\`\`\`

## Key rotation limitation

| Key | Default |
|---|---|
| \`retries\` | 5 |
`;

const read = (evidence, text = PAGE) => readPage(openFolder({ 'c.md': text }), { page: 'c.html', ...evidence });

test('a cell is a value, which cites its row alone', async () => {
  const [quote, url] = ['retries | 2 | Tries 3 times in all.', 'v1.0.0/c.md#reliability'];
  expect(await read({ section: 'reliability', row: 'retries', column: 'Default' })).toEqual({
    found: true,
    value: '2',
    quote,
    url,
    section: { name: 'c.html#reliability, row retries', url, lines: [quote] },
  });
});

test.each([
  [{ row: 'api_keys', column: 'default' }, '[]'],
  [{ page: 'c.html#key-rotation-limitation', row: '`retries`', column: 'Default' }, '5'],
  [{ section: 'Reliability', row: 'retries', column: 'Description', match: '(\\d) times' }, '3'],
  [{ match: 'isn’t sent again for ([\\d,]+) ms' }, '1000'],
  [{ section: '#reliability', match: '^backoff = (\\d+)$' }, '500'],
])('%o reads %s', async (evidence, value) => {
  expect(await read(evidence)).toMatchObject({ found: true, value });
});

test.each([
  [{ contains: "isn't sent again for" }, "A failed call isn't sent again for 1,000 ms."],
  [{ contains: 'for rotation' }, 'api_keys 🔑 | [] | Keys for rotation.'],
  [{ contains: 'sent **again**' }, "A failed call isn't sent again for 1,000 ms."],
  [{ match: 'Then it \\w+' }, 'Then it is.'],
  [{ section: 'example' }, 'Example'],
  [{}, 'Config'],
])('%o is merely found', async (evidence, quote) => {
  const seen = await read(evidence);
  expect(seen).toMatchObject({ found: true, quote });
  expect(seen.value).toBeUndefined();
});

test.each([
  [{ section: 'key-rotation' }, 'c.html has no section key-rotation'],
  [{ section: 'example', contains: 'Calls can fail' }, 'c.html#example does not say "Calls can fail"'],
  [{ row: 'retr' }, 'c.html has no row retr'],
  [{ row: 'api_keys', column: 'Type' }, 'c.html, row api_keys has nothing in a column Type'],
  [{ row: 'retries_max', column: 'Default' }, 'c.html, row retries_max has nothing in a column Default'],
  [{ match: 'waits (\\d+)' }, 'c.html has no match for /waits (\\d+)/'],
])('%o is missing', async (evidence, reason) => {
  expect(await read(evidence)).toMatchObject({ found: false, reason });
});

test.each([{ row: 'retries', column: 'Default' }, { match: '= (\\d+)' }])(
  'the matches of %o disagree',
  async (evidence) => {
    await expect(read(evidence)).rejects.toMatchObject({
      name: 'Unreadable',
      message: expect.stringContaining('disagree'),
    });
  },
);

test('a named section is cited with its subsections, even when the phrase is gone', async () => {
  const { found, section } = await read({ section: 'reliability', contains: 'never' });
  expect([found, section.lines[0], section.lines.at(-1)]).toEqual([false, 'Reliability', 'backoff = 500 limit = 9']);
});

test('with no section named, an edit elsewhere leaves what is cited as it was', async () => {
  const cited = async (text) => (await read({ contains: 'Calls can fail' }, text)).section;
  const before = await cited(PAGE);
  expect(await cited(PAGE.replace('limit = 9', 'limit = 8').replace('# Config', '# Settings'))).toEqual(before);
  expect((await cited(PAGE.replace('Reliability', 'Retries'))).name).toBe(before.name);
});

test('the quote from a long sentence holds the phrase', async () => {
  const { quote } = await read({ contains: 'the needle' }, `${'hay '.repeat(200)}the needle ${'hay '.repeat(200)}`);
  expect(quote).toMatch(/^\.\.\.hay .*the needle hay.*…$/);
});

test('the setup is the same wherever the watch is kept, and differs by selector', () => {
  const setup = (docs) => pageReader.setup({ page: 'a' }, openDocsRun({ from: 'site', ...docs }));
  expect(setup({ base: '/a' })).toEqual(setup({ base: '/b' }));
  expect(setup({ content: 'main' })).not.toEqual(setup({}));
});

test('with no section named, only the passage around the match is cited', async () => {
  const cited = async (evidence) => (await read(evidence)).section.lines;
  expect(await cited({ contains: 'for rotation' })).toEqual(['api_keys 🔑 | [] | Keys for rotation.']);
  expect(await cited({ match: 'Example\\sbackoff' })).toEqual(['Example', 'backoff = 500 limit = 9']);
});

test.each(['tries', 'retries'])('the entry named %s is read without its neighbours', async (section) => {
  const text = '## Options\n\n`retries`{ #tries }\n:   It is 3.\n\n`wait`\n:   It is 30, in seconds.';
  const url = 'v1.0.0/c.md#tries';
  expect(await read({ section, match: 'It is (\\d+)' }, text)).toMatchObject({ value: '3', url });
  expect(await read({ section, contains: 'in seconds' }, text)).toMatchObject({ found: false });
});

test('a miss is unknown near what could not be expanded, and missing elsewhere', async () => {
  const text = '## Flags\n\nHere.\n\n{{< flags >}}\n\n## Other\n\nText.';
  for (const evidence of [{ contains: 'port' }, { section: 'flags', row: 'port' }, { section: 'port' }]) {
    await expect(read(evidence, text)).rejects.toThrow('{{< flags >}} could not be expanded');
  }
  expect(await read({ section: 'flags', contains: 'Here' }, text)).toMatchObject({ found: true });
  expect(await read({ section: 'other', contains: 'port' }, text)).toMatchObject({ found: false });
});

test('a phrase from the source is found where the site sets its hyphens as a dash', async () => {
  const run = openFolder({ 'c.rst': 'Use\n===\n\nPass --name to it.' });
  expect(await readPage(run, { page: 'c.rst', section: 'use', contains: 'Pass --name' })).toMatchObject({
    found: true,
  });
});
