import { expect, test } from 'vitest';
import { readInputs } from '../../src/action/inputs.js';
import { tempFolder } from '../support/folder.js';

test.each([
  ['W/a.yml\r\n  W/b.yml\n\n', 'a.yml|b.yml'],
  ['W/a.yml, W/b.yml', 'a.yml|b.yml'],
  ['W/my c.yml', 'my c.yml'],
  ['W/*.yml', 'a.yml|b.yml|my c.yml'],
  ['W/{a,b}.yml W/**/d.yml', 'a.yml|b.yml|sub/d.yml'],
  ['', ''],
])('watches: %j', (typed, files) => {
  const folder = tempFolder({ 'a.yml': '', 'b.yml': '', 'my c.yml': '', 'sub/d.yml': '' });
  const { watches } = readInputs({ INPUT_WATCHES: typed.replaceAll('W', folder) });
  expect(watches.join('|').replaceAll(`${folder}/`, '')).toBe(files);
});

test('a glob that matches nothing and a word that is no boolean are refused', () => {
  expect(() => readInputs({ INPUT_WATCHES: 'nowhere/*.yml' })).toThrow('"nowhere/*.yml", which matches no file');
  expect(() => readInputs({ INPUT_COMMIT: 'no' })).toThrow('commit takes true or false');
});

test('publish is a repository, this one, or none', () => {
  const target = (INPUT_PUBLISH: string) => readInputs({ INPUT_PUBLISH, GITHUB_REPOSITORY: 'me/notes' }).publish;
  expect(['a/b', 'true', 'False', ''].map(target)).toEqual(['a/b', 'me/notes', undefined, undefined]);
});
