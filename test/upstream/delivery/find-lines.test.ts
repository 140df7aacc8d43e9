import fc from 'fast-check';
import { expect, test } from 'vitest';
import { linesFoundIn } from '../../../src/upstream/delivery/contents.js';
import { squeezed } from '../../../src/upstream/delivery/tally.js';

const text = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '名', ' ', '\t', '\u00a0', '\r', '\n'), maxLength: 40 });
const linesOf = (whole: string) => squeezed(whole).split('\n').filter(Boolean);

test('it finds the lines that decoding and squeezing the whole file would', () => {
  fc.assert(
    fc.property(text, text, (file, other) => {
      const sought = new Set([...linesOf(other), ...linesOf(file).slice(1)]);
      expect(linesFoundIn(Buffer.from(file), sought)).toEqual(
        new Set(linesOf(file).filter((line) => sought.has(line))),
      );
    }),
    { seed: 1, numRuns: 300 },
  );
});
