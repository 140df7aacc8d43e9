import { describe, expect, test } from 'vitest';
import { declaredDifferences } from '../../src/fate/differences.js';
import { defaultStands } from '../../src/fate/standing-defaults.js';
import { concernsOf } from '../../src/upgrade/settings/findings.js';
import { usedKeys } from '../../src/upgrade/settings/keys.js';
import { changesOf, doubtsOf } from '../../src/upgrade/settings/rows.js';
import { catalog, userConfig } from './support.js';

const URGENCY = ['default', 'removed', 'ignored', 'added', 'documented'];

function compare({ source = [], docs = [], sourceFailed = false }, configs = []) {
  const [from, to] = ['v1', 'v2'].map((version, side) => ({
    version,
    source: catalog('source', source[side]),
    reference: catalog('reference', docs[side]),
  }));
  const sides = { from, to, sourceFailed, failures: [] };
  const judged = configs.map((config) => ({
    config,
    keys: usedKeys(config).map((key) => ({ ...key, fate: 'same', witnesses: [] })),
  }));
  const concerns = concernsOf(declaredDifferences(sides), judged, sides);
  return {
    settings: URGENCY.flatMap((kind) => changesOf(concerns, sides, {}).filter(({ change }) => change === kind)),
    uncompared: doubtsOf(concerns, sides, {}),
  };
}

const rows = (sides) =>
  compare(sides).settings.map(({ change, key, before, after }) => `${change} ${key} ${before} > ${after}`);

const configFor = ({ source }, text: string, name: string) =>
  userConfig(
    { [name]: text },
    source.map((keys) => catalog('source', keys)),
  );

async function affected(sides, text: string, name = 'config.toml') {
  const { settings } = compare(sides, await configFor(sides, text, name));
  return settings.flatMap(({ key, affectsYou }) => (affectsYou ? key : []));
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
    expect(compare({ source: [{ a: '1' }, { a: '?' }] })).toMatchObject({
      settings: [],
      uncompared: [{ key: 'a', reason: 'default unknown at v2: it is computed', mayAffectYou: false }],
    });
  });

  test('the docs stand in for a default that the source hides, but are never set against the source', () => {
    const source = [
      { a: '?', b: 'half a minute', c: '1' },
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

describe('what only looks like a change', () => {
  const value = (more) => [null, { default: { kind: 'value', ...more } }];
  const unknown = (written) => [null, { default: { kind: 'unknown', reason: 'it is computed', written } }];

  test.each([
    ['an equal amount', '60s', '1m'],
    ['an equal amount in the units of the code', value({ value: '60', unit: 's' }), value({ value: '1', unit: 'min' })],
    ['the same expression', unknown('cores()'), unknown('cores()')],
    ['the zero of its type for no default', null, value({ value: '', implied: true })],
    ['an empty value for no default', '', null],
    ['a list of just the old value', ':80', '[":80"]'],
    ['a move to another subcommand', ['1', { command: 'run' }], ['1', { command: 'serve' }]],
  ])('%s is none', (_what, before, after) => {
    expect(compare({ source: [{ a: before }, { a: after }] })).toEqual({ settings: [], uncompared: [] });
  });

  test('another unit is a change, and a unit that nothing settles is not compared', () => {
    const source = [
      { a: value({ value: '30', unit: 'min' }), b: '1h' },
      { a: value({ value: '30', unit: 's' }), b: '60' },
    ];
    expect(compare({ source })).toMatchObject({
      settings: [{ key: 'a', before: '30min', after: '30s' }],
      uncompared: [{ key: 'b' }],
    });
  });
});

test.each([
  ['Wait Duration', [], true],
  ['Wait Duration', [{ names: ['Wait'], written: 'guess()' }], false],
  ['Wait *Duration', [], false],
])('a default that is unknown, and then none in %j, stands by the changed lines %j: %s', (quote, values, stands) => {
  const [old] = catalog('source', { a: ['?', { citation: { quote: 'Wait   Duration' } }] }).settings;
  const [setting] = catalog('source', { a: [null, { citation: { quote } }] }).settings;
  old.default.written = 'x';
  const lines = { before: { values: [] }, after: { values }, touched: [] };
  expect(defaultStands([], lines)({ key: 'a', old, setting })).toBe(stands);
});

test('a letter that passes to another flag does not make it the same setting', () => {
  const source = [
    { '--config': ['a', { aliases: ['-c'] }] },
    { '--config': 'a', '--command': [null, { aliases: ['-c'] }] },
  ];
  expect(rows({ source })).toEqual(['added --command null > null']);
});

test('a name that is still accepted says whether it is now ignored or refused', () => {
  const source = [
    { a: '1', b: '1' },
    { a: [null, { retired: 'ignored' }], b: [null, { retired: 'refused' }] },
  ];
  expect(compare({ source }).settings).toMatchObject([
    { key: 'b', change: 'removed', isRefused: true },
    { key: 'a', change: 'ignored' },
  ]);
});

test('each program is compared with itself, and affects only a config that has its keys', async () => {
  const of = (program, key, value) => [value, { key, program }];
  const source = ['1', '2'].map((port) => ({
    1: of('server', '--port', '9'),
    2: of('server', '--db', null),
    3: of('agent', '--port', port),
    4: of('agent', '--name', null),
    5: of('agent', port === '1' ? '--db' : '--name', null),
  }));
  expect(compare({ source }).settings).toMatchObject([
    { key: '--port', change: 'default', before: '1', after: '2', scope: 'agent' },
    { key: '--db', change: 'removed', scope: 'agent' },
  ]);
  expect(await affected({ source }, '--name=a', 'c.flags')).toEqual(['--port']);
  expect(await affected({ source }, '--name=a\n--port=1\n--db=x', 'c.flags')).toEqual(['--db']);
  const withChart = source.map((keys) => ({ ...keys, size: ['1', { chart: 'widget' }] }));
  expect(await affected({ source: withChart }, 'size: 1', 'values.yaml')).toEqual([]);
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
    ['config.yml', 'other: 1', ['net.wait']],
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
    expect(await affected(sides, 'other = 1')).toEqual([]);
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
    expect(await affected(sides, 'other = 1')).toEqual(['net.wait']);
    expect(await affected(sides, '[net]')).toEqual([]);
  });

  test('a setting that cannot be read may affect those who leave it out, or set keys under it', async () => {
    const source = { models: ['?', { opaque: true }] };
    const mayAffect = async (text: string) =>
      compare({ source: [source, source] }, await configFor({ source: [source] }, text, 'c.toml')).uncompared[0]
        ?.mayAffectYou;
    expect(await Promise.all(['other = 1', 'models = "x"', 'models.big.size = 1'].map(mayAffect))).toEqual([
      true,
      false,
      true,
    ]);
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
