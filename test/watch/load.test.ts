import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { UsageError } from '../../src/base/errors.js';
import { loadWatch, subjectFromFlags } from '../../src/watch/load.js';
import { watchJsonSchema } from '../../src/watch/schema.js';
import { tempFolder } from '../support/folder.js';

const HEAD = 'repo: acme/widget\nrelease: v1.0.0\nbranch: main\n';
const claim = (evidence: string) => `${HEAD}docs: { from: docs }\nclaims:\n  a:\n    evidence:\n      - ${evidence}\n`;
const load = (text: string | Buffer, overrides = {}) =>
  loadWatch(join(tempFolder({ 'w.yml': text }), 'w.yml'), overrides);

test('a watch as people save and type it', async () => {
  const text = `repo: https://github.com/acme/widget.git
release: 1.10
branch: main
track:
  - "#7"
  - https://github.com/Acme/Widget/pull/8/files
  - { number: 7, fixedBy: "#8" }
guides:
claims:
  b: { value: 2.0, evidence: [{ file: a.rs, symbol: X }] }
  404: { evidence: [{ bug: acme/widget#7, since: 1.10 }] }
`;
  const watch = await load(`\ufeff${text.replaceAll('\n', '\r\n')}`);
  expect(watch).toMatchObject({ name: 'w', repo: 'acme/widget', release: '1.10', guides: [] });
  expect(watch.track).toEqual([{ number: 7, fixedBy: 8 }, { number: 8 }]);
  expect(watch.claims).toMatchObject([
    { id: 'b', value: '2', evidence: [{ symbol: ['X'] }] },
    { id: '404', evidence: [{ bug: 7, since: '1.10' }] },
  ]);
});

test('paths in the file start at the file, and paths in flags at the working folder', async () => {
  const text = `${HEAD}git: ../up\nissues: i.json\ndocs: { from: site, content: main }\n`;
  const watch = await load(text);
  expect(watch.git).toBe(join(watch.folder, '../up'));
  expect(watch.issues).toEqual({ from: 'file', path: join(watch.folder, 'i.json') });
  expect(await load(text, { git: 'other', docs: 'pages', release: 'v2.0.0' })).toMatchObject({
    git: join(process.cwd(), 'other'),
    release: 'v2.0.0',
    docs: { from: 'pages', base: process.cwd(), content: 'main' },
  });
});

test.each([
  ['repo: a/b\nrelase: v1\nbranch: main\n', /w\.yml:2: .*unknown key "relase"; did you mean "release"/],
  ['repo: a/b\nrelease: v1\n', /w\.yml:1: branch: this key is required/],
  ['', /needs at least the keys repo, release and branch/],
  [`${HEAD}branch: dev\n`, /:4: this is not valid YAML/],
  [`${HEAD}docs:\n\tfrom: x\n`, /:5: this is not valid YAML/],
  [`${HEAD}claims:\n  a:\n    says: Note: twice\n`, /:6: .*put text that holds ": " in quotes/],
  [`${HEAD}claims:\n\u00a0 a:\n\u00a0   says: x\n    value: 2\n`, /:5: .*no-break spaces/],
  [`${HEAD}audit: maybe\n`.replaceAll('\n', '\r'), /:4: audit: expected true or false/],
  [`${HEAD}docs:\n  form: x\n`, /:5: .*did you mean "from"/],
  [`${HEAD}track:\n  - #12\n`, /:5: YAML reads "#12" as a comment; put the value in quotes/],
  [`${HEAD}track:\n  - twelve\n`, /:5: track.0: expected an issue or PR number/],
  [`${HEAD}track:\n  - { number: 1, fixedby: 2 }\n`, /:5: .*did you mean "fixedBy"/],
  [`${HEAD}track: [https://github.com/other/repo/issues/1]\n`, /:4: .*is in other\/repo/],
  [`${HEAD}audit: maybe\n`, /:4: audit: expected true or false/],
  [`${HEAD}settings: { source: { root: Config } }\n`, /:4: .*give files, or schema alone/],
  [`${HEAD}settings:\n  source:\n  - auto\n  - { files: a.c, match: (a) }\n`, /:7: .*needs a group/],
  [`${HEAD}settings: { source: [{ file: a.c }] }\n`, /:4: .*did you mean "files"/],
  [`${HEAD}settings: automatic\n`, /:4: .*expected one of auto/],
  [`${HEAD}claims:\n  a:\n    evidence: []\n`, /:6: .*at least one piece of evidence/],
  [`${HEAD}claims:\n  a:\n    value: [cut]\n    evidence: [{ file: a }]\n`, /:6: .*put quotes around/],
  [`${HEAD}claims:\n  a: { evidence: [{ page: a.html }] }\n`, /:5: .*needs docs.from/],
  [claim('{ file: a.rs, symbl: X }'), /:8: .*did you mean "symbol"/],
  [claim('{ fiel: a.rs }'), /:8: .*did you mean "file"/],
  [claim('{ file: a.rs, page: a.html }'), /:8: .*two pieces of evidence/],
  [claim('{ file: a.rs, in: test, contains: x }'), /:8: .*one of code, tests, comments/],
  [claim('{ file: a.rs, match: "(" }'), /:8: .*Invalid regular expression/],
  [claim('{ file: a.rs, symbol: X, refutes: true }'), /:8: .*refutes is not for evidence that reads a value/],
  [claim('{ file: a.rs, symbol: X, contains: y }'), /:8: .*two ways to read/],
  [claim('{ page: a.html, contains: once, then stops }'), /:8: .*put text that holds a comma in quotes/],
  [claim('{ page: a.html, column: Default }'), /:8: .*column needs a row/],
  [claim('{ page: ../a.html }'), /:8: .*below docs.from/],
  [claim('{ seen: 01/02/2026, at: v1 }'), /:8: .*a date such as/],
  [claim('{ run: nothing, read: requests }'), /:8: .*no experiment "nothing"/],
])('a mistake names its line, cause and fix: %j', async (text, message) => {
  const error = await load(text).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UsageError);
  expect(error.message).toMatch(message);
});

test('a watch past a limit, or in another encoding, is refused', async () => {
  const claims = Array.from({ length: 2001 }, (_, index) => `  c${index}: { evidence: [{ file: a }] }\n`).join('');
  await expect(load(`${HEAD}claims:\n${claims}`)).rejects.toThrow(/limit of 2000 claims/);
  await expect(load(`${HEAD}#${'x'.repeat(3 * 2 ** 20)}`)).rejects.toThrow(/limit of 2 MiB/);
  await expect(load(Buffer.from(`\ufeff${HEAD}`, 'utf16le'))).rejects.toThrow(/save it as UTF-8/);
});

test('the published JSON Schema is current (npm run schema renews it)', () => {
  expect(JSON.parse(readFileSync('watch.schema.json', 'utf8'))).toEqual(watchJsonSchema());
});

test('the shipped watch loads', async () => {
  const watch = await loadWatch('watches/zeroclaw.yml');
  expect(watch).toMatchObject({ release: 'v0.8.5', branch: 'master' });
  expect(watch.track).toHaveLength(10);
});

test.each(['/src/widget', '/src/widget.git', '/src/widget/.git', '/src/widget/.git/'])(
  'the clone %s is named widget',
  (git) => {
    expect(subjectFromFlags({ git }).name).toBe('widget');
  },
);
