import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Sieve } from '../../src/audit/source/sieve.js';

test('no part of a text is ruled out', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 400 }), fc.nat(50), fc.nat(30), (text, start, length) => {
      expect(new Sieve(text).mayHave(text.slice(start, start + length))).toBe(true);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test('a name that the text lacks is ruled out', () => {
  expect(new Sieve('const maxRetries = 2;').mayHave('retryLimit')).toBe(false);
});
