import { expect, test } from 'vitest';
import { sourceDefaults } from './support.js';

const read = (text: string) => sourceDefaults({ 'schema.json': text }, { schema: 'schema.json' });
const defaults = (schema: object) => read(JSON.stringify(schema));

test('keys and defaults come through $ref, allOf, maps and lists', async () => {
  const agent = { $ref: '#/$defs/an%20agent' };
  expect(
    await defaults({
      allOf: [{ properties: { port: { $ref: '#/$defs/port', default: 80 } } }],
      properties: {
        admin: { $ref: '#/$defs/port' },
        tags: { type: 'array', items: { type: 'string' }, default: ['a', 'b'] },
        proxy: { default: null },
        agents: { type: 'object', additionalProperties: agent },
        routes: { items: agent },
        main: { anyOf: [agent, { type: 'null' }], default: { name: 'boss' } },
        refused: false,
      },
      $defs: { port: { default: 1 }, 'an agent': { properties: { name: {}, turns: { default: 2.0 } } } },
    }),
  ).toEqual({
    port: '80',
    admin: '1',
    tags: '["a", "b"]',
    proxy: '(none)',
    agents: '(none)',
    'agents.*.name': '(none)',
    'agents.*.turns': '2',
    routes: '(none)',
    'routes.*.name': '(none)',
    'routes.*.turns': '2',
    main: '(none)',
    'main.name': 'boss',
    'main.turns': '2',
  });
});

test('what the schema leaves open is marked, and alternatives that differ are unknown', async () => {
  expect(
    await defaults({
      properties: {
        remote: { $ref: 'other.json#/a' },
        child: { $ref: '#' },
        env: { additionalProperties: { type: 'string' }, default: {} },
        extra: { type: 'object' },
        closed: { type: 'object', additionalProperties: false },
        either: { oneOf: [{ default: 1 }, { default: 2 }] },
      },
    }),
  ).toEqual({
    remote: '(unknown) opaque',
    child: '(none) opaque',
    env: '{} opaque',
    extra: '(none) opaque',
    closed: '(none)',
    either: '(unknown)',
  });
});

test('a file that is missing, broken or no schema is never "no settings"', async () => {
  expect(await sourceDefaults({ 'a.txt': '' }, { schema: 'schema.json' })).toMatch(/there is no file schema.json/);
  expect(await read('{"properties": ')).toMatch(/schema.json is not valid JSON/);
  expect(await defaults({ name: 'a package' })).toMatch(/is no JSON Schema with properties/);
  expect(await read('\ufeff{"properties":\r\n{"a": {"default": 1}}}')).toEqual({ a: '1' });
});
