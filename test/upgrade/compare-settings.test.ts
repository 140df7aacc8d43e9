import { describe, expect, test } from 'vitest';
import { Catalog } from '../../src/settings/catalog.js';
import { compareSettings } from '../../src/upgrade/compare-settings.js';
import { readConfigFile } from '../../src/upgrade/config-file.js';
import { tempFolder } from '../support/folder.js';

/** Keys with their defaults: a value, null for none, `?` for unknown, or `[default, more fields]`. */
function catalog(reader, keys = {}) {
  return new Catalog(
    Object.entries(keys).map(([key, given]) => {
      const [value, more] = Array.isArray(given) ? given : [given];
      const known = value === null ? { kind: 'none' } : { kind: 'value', value };
      const unknown = { kind: 'unknown', reason: 'it is computed' };
      return { key, default: value === '?' ? unknown : known, citation: { quote: key, path: 'x' }, ...more };
    }),
    reader,
  );
}

function compare({ source = [], docs = [], sourceFailed = false }, config?) {
  const [from, to] = ['v1', 'v2'].map((version, side) => ({
    version,
    source: catalog('source', source[side]),
    reference: catalog('reference', docs[side]),
  }));
  return compareSettings({ from, to, sourceFailed }, config);
}

const rows = (sides) =>
  compare(sides).settings.map(({ change, key, before, after }) => `${change} ${key} ${before} > ${after}`);

async function affected(sides, text: string, name = 'config.toml') {
  const config = await readConfigFile(`${tempFolder({ [name]: text })}/${name}`);
  return compare(sides, config).settings.flatMap(({ key, affectsYou }) => (affectsYou ? key : []));
}

describe('the source and the docs together', () => {
  test.each(['source', 'docs'])('the %s alone gives what was added, removed or changed', (reader) => {
    const sides = {
      [reader]: [
        { a: '1', b: '2', same: '0' },
        { b: '3', c: '4', same: '0' },
      ],
    };
    expect(rows(sides)).toEqual(['default b 2 > 3', 'removed a 1 > null', 'added c null > 4']);
  });

  test('a new row for an old setting is documented, unless its default changed too', () => {
    const source = [
      { old: '1', moved: '1' },
      { old: '1', moved: '2', fresh: '5' },
    ];
    expect(rows({ source, docs: [{}, source[1]] })).toEqual([
      'default moved 1 > 2',
      'added fresh null > 5',
      'documented old 1 > 1',
    ]);
  });

  test('a row that only the docs drop or correct is no change', () => {
    const same = { dropped: '1', corrected: '2' };
    expect(rows({ source: [same, same], docs: [{ dropped: '1', corrected: '9' }, { corrected: '2' }] })).toEqual([]);
  });

  test('a setting that the source drops is removed, though the docs never had it or still do', () => {
    const docs = { stale: '1' };
    expect(rows({ source: [{ hidden: '1', stale: '1' }, {}], docs: [docs, docs] })).toEqual([
      'removed hidden 1 > null',
      'removed stale 1 > null',
    ]);
  });

  test('a default that is unknown on one side is said not to be compared', () => {
    expect(compare({ source: [{ a: '1' }, { a: '?' }] })).toEqual({
      settings: [],
      uncompared: [{ key: 'a', reason: 'default unknown at v2: it is computed', mayAffectYou: false }],
    });
  });

  test('the docs stand in for a default that the source hides, but are never set against the source', () => {
    const source = [
      { a: '?', b: '30', c: '1' },
      { a: '?', b: '?', c: '?' },
    ];
    const result = compare({
      source,
      docs: [
        { a: '1', b: '30s', c: '1' },
        { a: '2', b: '60s', c: '1' },
      ],
    });
    expect(result).toMatchObject({ settings: [{ key: 'a', before: '1', after: '2' }], uncompared: [{ key: 'b' }] });
  });

  test('a default that the docs only begin to state is not a new default', () => {
    expect(
      compare({
        docs: [
          { a: null, b: null },
          { a: '5', b: null },
        ],
      }),
    ).toMatchObject({
      settings: [],
      uncompared: [{ key: 'a', reason: 'default not stated at v1' }],
    });
  });

  test('keys that pass out of the sight of the source are not removed, nor added when they come back', () => {
    const source = [{ db: null, 'db.url': '1' }, { db: [null, { opaque: true }] }];
    for (const sides of [source, source.toReversed()]) {
      expect(compare({ source: sides })).toMatchObject({ settings: [], uncompared: [{ key: 'db.url' }] });
    }
  });

  test('a row for a key that the source never had counts only where the source cannot see', () => {
    const source = { a: '1', plugins: [null, { opaque: true }] };
    expect(compare({ source: [source, source], docs: [{ typo: '1', 'plugins.x': '1' }, {}] })).toMatchObject({
      settings: [{ key: 'plugins.x', change: 'removed' }],
      uncompared: [{ key: 'typo' }],
    });
  });

  test('with the source unread, rows that come and go in the docs prove nothing', () => {
    const result = compare({
      docs: [
        { a: '1', b: '1' },
        { b: '2', c: '1' },
      ],
      sourceFailed: true,
    });
    expect(result).toMatchObject({
      settings: [{ key: 'b', change: 'default' }],
      uncompared: [{ key: 'a' }, { key: 'c' }],
    });
  });
});

describe('what affects a config', () => {
  const plain = {
    source: [
      { 'net.gone': '1', 'net.wait': '1' },
      { 'net.wait': '2', 'net.fresh': '1' },
    ],
  };

  test.each([
    ['config.toml', '[net]\ngone = 1\nwait = 1', ['net.gone']],
    ['config.toml', 'net.wait = 0', []],
    ['config.toml', '"net.wait" = 0', ['net.wait']],
    ['config.toml', '\ufeff[net]\r\ngone = false\r\n', ['net.wait', 'net.gone']],
    ['config.toml.example', '', ['net.wait']],
    ['config.yml', '# nothing yet', ['net.wait']],
    ['config.YAML', 'base: &base { wait: 1 }\nnet: { <<: *base, gone: !secret x }', ['net.gone']],
    ['config.yml', 'net.wait: 1\r\nnet.gone: 1', ['net.gone']],
    ['config.json', '\ufeff{\r\n\t"net": { "gone": null, "wait": 1 }\r\n}', ['net.gone']],
  ])('%s with %j', async (name, text, keys) => {
    expect(await affected(plain, text, name)).toEqual(keys);
  });

  test('a default inside a map or list affects only an entry that leaves it out', async () => {
    const sides = {
      source: [
        { 'hosts.*.wait': '1', 'hosts.tls': null },
        { 'hosts.*.wait': '2', 'hosts.tls': null },
      ],
    };
    expect(await affected(sides, '')).toEqual([]);
    expect(await affected(sides, '[hosts."a.example"]\nwait = 1\n[hosts.tls]')).toEqual([]);
    expect(await affected(sides, 'hosts: { a.example: { wait: 1 } }', 'c.yml')).toEqual([]);
    expect(await affected(sides, '[hosts.a]\nwait = 1\n[hosts.b]')).toEqual(['hosts.*.wait']);
    expect(await affected(sides, '[[hosts]]\nwait = 1')).toEqual([]);
    expect(await affected(sides, '[[hosts]]\nwait = 1\n[[hosts]]')).toEqual(['hosts.*.wait']);
    expect(await affected(sides, '{ "hosts.a.wait": 1, "hosts.b.port": 1 }', 'c.json')).toEqual(['hosts.*.wait']);
  });

  test('a default that changes only where its table is left out spares a config that has the table', async () => {
    const sides = {
      source: [{ 'net.wait': ['1', { withoutTable: { kind: 'value', value: '0' } }] }, { 'net.wait': '1' }],
    };
    expect(compare(sides).settings).toMatchObject([{ before: '0', after: '1', only: 'without-table' }]);
    expect(await affected(sides, '')).toEqual(['net.wait']);
    expect(await affected(sides, '[net]')).toEqual([]);
  });

  test('a setting that cannot be read may affect those who leave it out, or set keys under it', async () => {
    const source = { models: ['?', { opaque: true }] };
    const mayAffect = async (text: string) =>
      compare({ source: [source, source] }, await readConfigFile(`${tempFolder({ 'c.toml': text })}/c.toml`))
        .uncompared[0]?.mayAffectYou;
    expect(await Promise.all(['', 'models = "x"', 'models.big.size = 1'].map(mayAffect))).toEqual([true, false, true]);
  });

  test('a removed table affects whoever has it, and only by the keys that they set', async () => {
    const sides = { source: [{ chat: null, 'chat.*.token': null, 'chat.*.room': '1' }, {}] };
    expect(await affected(sides, '[chat.work]\ntoken = "x"')).toEqual(['chat', 'chat.*.token']);
    expect(await affected(sides, '[chatter]\ntoken = "x"')).toEqual([]);
  });

  test('a key that lives on as an alias is not removed, and still counts as set', async () => {
    const renamed = { net: [null, { aliases: ['http'] }], 'net.wait': ['2', { aliases: ['net.pause'] }] };
    const sides = { source: [{ http: null, 'http.pause': '1' }, renamed] };
    expect(compare(sides).settings).toMatchObject([
      { key: 'net.wait', change: 'default', before: '1', after: '2', renamedFrom: 'http.pause' },
      { key: 'net', change: 'added', renamedFrom: 'http' },
    ]);
    expect(await affected(sides, 'http.pause = 1')).toEqual([]);
    expect(await affected(sides, '[http]')).toEqual(['net.wait']);
  });

  test('an alias that is dropped affects only those who spell the key that way', async () => {
    const sides = {
      source: [{ wait: ['1', { aliases: ['pause'] }], gone: ['1', { aliases: ['went'] }] }, { wait: '1' }],
    };
    expect(await affected(sides, 'wait = 1')).toEqual([]);
    expect(await affected(sides, 'pause = 1\nwent = 1')).toEqual(['gone', 'pause']);
  });
});
