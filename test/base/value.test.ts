import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainValue } from '../../src/base/value.js';

test.each([
  ['2.0', '2'],
  ['2u32', '2'],
  ['2_u8', '2'],
  ['1_000', '1000'],
  ['1,000', '1000'],
  ['1e3', '1000'],
  ['0x10', '16'],
  ['0.80', '0.8'],
  ['.5', '0.5'],
  ['-1.50f64', '-1.5'],
  ['0.009999999776482582', '0.01'],
  ['18446744073709551615', '18446744073709551615'],
  ['True', 'true'],
  ['`"fast"`', 'fast'],
  ['""', ''],
  [`['a','b',]`, '["a", "b"]'],
  ['[ ]', '[]'],
  ['[turn failed]', '[turn failed]'],
  ['1,5', '1,5'],
  ['1.2.3', '1.2.3'],
  ['"a" or "b"', '"a" or "b"'],
])('%s is %s in plain form', (written, plain) => {
  expect(plainValue(written)).toBe(plain);
});

test('a number keeps its value, and its plain form is stable', () => {
  fc.assert(
    fc.property(
      fc.oneof(
        fc.maxSafeInteger(),
        fc.integer().map((whole) => whole / 1000),
      ),
      (number) => {
        const plain = plainValue(String(number));
        expect(Number(plain)).toBe(number);
        expect(plainValue(plain)).toBe(plain);
      },
    ),
    { seed: 1 },
  );
});
