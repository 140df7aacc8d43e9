import { expect, test } from 'vitest';
import { reading } from './support.js';

const FILES = {
  'a.ftl':
    '# gone = x\ncut = [stream\n    cut]\nhello = Hi { $name }{"!"}\n    .title = Greeting\nbroken = { oops\n-brand = Acme\n',
  'a.toml':
    '[package]\nlicense = "MIT"\n"a.b" = 1_000\nnet = { port = 80 }\n[[bin]]\nname = "x"\n[[bin]]\nname = "y"\n',
  'a.json': '{\n "engines": { "node": ">=20" },\n "id": 12345678901234567890,\n "tags": ["a", "b"], "none": {}\n}',
  'a.yml': 'base: &base\n  on: yes\nservice:\n  <<: *base\n  version: 1.2.0\n  steps:\n    - run: make\n',
};

test.each([
  ['as they are', (text: string) => text],
  ['with a byte order mark and CRLF', (text: string) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])('keys are read from data files %s', async (_, saved) => {
  const read = await reading(Object.fromEntries(Object.entries(FILES).map(([path, text]) => [path, saved(text)])));
  const rows = [
    ['a.ftl', 'cut', '[stream cut]'],
    ['a.ftl', 'hello', 'Hi { $name }!'],
    ['a.ftl', 'hello.title', 'Greeting'],
    ['a.ftl', '-brand', 'Acme'],
    ['a.ftl', 'gone', 'missing'],
    ['a.toml', 'package.license', 'MIT'],
    ['a.toml', 'package."a.b"', '1000'],
    ['a.toml', 'package.net.port', '80'],
    ['a.toml', 'bin[1].name', 'y'],
    ['a.toml', 'license', 'missing'],
    ['a.json', 'engines.node', '>=20'],
    ['a.json', 'id', '12345678901234567890'],
    ['a.json', 'tags', '["a", "b"]'],
    ['a.json', 'constructor', 'missing'],
    ['a.yml', 'service.on', 'yes'],
    ['a.yml', 'service.version', '1.2.0'],
    ['a.yml', 'service.steps.0.run', 'make'],
  ];
  expect(await Promise.all(rows.map(async ([file, key]) => [file, key, await read({ file, key })]))).toEqual(rows);
});

test('a file that does not parse, or a key with no value of its own, is unknown', async () => {
  const read = await reading({ ...FILES, 'b.toml': 'a = ', 'b.json': '{"a": 1,', 'b.yml': 'a: [1' });
  expect(await read({ file: 'b.toml', key: 'z' })).toMatch(/^unknown: b.toml is not valid TOML/);
  expect(await read({ file: 'b.json', key: 'z' })).toMatch(/^unknown: b.json is not valid JSON/);
  expect(await read({ file: 'b.yml', key: 'z' })).toMatch(/^unknown: b.yml is not valid YAML/);
  expect(await read({ file: 'a.ftl', key: 'broken' })).toMatch(/^unknown: a.ftl is not valid Fluent/);
  expect(await read({ file: 'a.toml', key: 'package' })).toMatch(/^unknown: .*holds further keys/);
});
