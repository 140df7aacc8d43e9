import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fit } from '../../src/publish/fit.js';

test('what is kept is whole lines from the start, within the limit', () => {
  const line = fc.oneof(fc.string({ unit: 'grapheme', maxLength: 30 }), fc.constant('## Section'));
  const property = fc.property(
    fc.array(line, { size: 'medium' }),
    fc.integer({ min: 20, max: 400 }),
    (lines, limit) => {
      const whole = ['marker', ...lines].join('\n');
      const fitted = fit(whole, limit, 'Cut.');
      expect(fitted.length).toBeLessThanOrEqual(limit);
      if (whole.length <= limit) return void expect(fitted).toBe(whole);
      const kept = fitted.replace(/\n\nCut\.\n$/, '');
      expect(kept.startsWith('marker') && whole.startsWith(kept)).toBe(true);
      expect(whole.slice(kept.length)).toMatch(/^\s*\n/);
    },
  );
  fc.assert(property, { seed: 1 });
});

test('one huge section is cut at a line, rather than dropped', () => {
  expect(fit(`Head\n\n## All\n${'- a row\n'.repeat(100)}`, 200, 'Cut.')).toMatch(/## All\n(- a row\n){22}\nCut\.\n$/);
});
