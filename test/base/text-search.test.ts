import { expect, test } from 'vitest';
import { findMatches, findPhrase, hasGroup } from '../../src/base/text-search.js';

test('a phrase is found across a line wrap and curly quotes, and is no regular expression', () => {
  expect(findPhrase('It doesn’t\r\n   retry (yet).', "doesn't retry (yet)")).toHaveLength(1);
  expect(findPhrase('axb', 'a.b')).toEqual([]);
  expect(['up to 2.', 'up to 25', 'up to 2.5'].map((text) => findPhrase(text, 'up to 2').length)).toEqual([1, 0, 0]);
});

test('the first group is the value', () => {
  expect(findMatches('wait 30 s\nwait 60 s', '^wait (\\d+)', 'docs').map(({ value }) => value)).toEqual(['30', '60']);
  expect([hasGroup('(?:a)b'), hasGroup('(?<n>a)')]).toEqual([false, true]);
});

test('a regular expression that would run for ever is stopped', () => {
  expect(() => findMatches(`${'a'.repeat(60)}!`, '^(a+)+$', 'docs')).toThrow(/over the limit of 2000 ms/);
});
