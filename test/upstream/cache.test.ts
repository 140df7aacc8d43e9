import { readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Cache } from '../../src/upstream/cache.js';
import { tempFolder } from '../support/folder.js';

function cacheWithOneEntry() {
  const folder = tempFolder({ 'kind/notes.txt': 'not an entry' });
  new Cache(folder).set('kind', 'old', 1234);
  return { folder, paths: readdirSync(join(folder, 'kind')).map((name) => join(folder, 'kind', name)) };
}

test('an entry that was altered is a miss', () => {
  const { folder, paths } = cacheWithOneEntry();
  expect(new Cache(folder).get('kind', 'old')).toBe(1234);
  for (const path of paths) writeFileSync(path, readFileSync(path, 'utf8').replace(/1234$/, '1235'));
  expect(new Cache(folder).get('kind', 'old')).toBeUndefined();
});

test('old entries are cleared, and nothing else', () => {
  const { folder, paths } = cacheWithOneEntry();
  for (const path of paths) utimesSync(path, 0, 0);
  const cache = new Cache(folder);
  cache.set('kind', 'new', 1);
  expect([cache.get('kind', 'old'), cache.get('kind', 'new')]).toEqual([undefined, 1]);
  expect(readdirSync(join(folder, 'kind'))).toContain('notes.txt');
});
