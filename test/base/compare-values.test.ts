import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseAmount } from '../../src/base/amount.js';
import { compareValues, shownValues, spokenValue, statedValue } from '../../src/base/compare-values.js';
import { ALL_UNITS, unitAround, unitOfName } from '../../src/base/units.js';

/** `30@s` is a bare 30 that is known to count seconds. */
const read = (text) => ({ value: text.split('@')[0], unit: text.split('@')[1] });

test.each([
  ['30s', '30 * time.Second', 'equal'],
  ['60s', '1m', 'equal'],
  ['1m30s', '90 seconds', 'equal'],
  ['1 hour and 30 minutes', 'PT1H30M', 'equal'],
  ['two hours', 'timedelta(hours=2)', 'equal'],
  ['0.5s', 'Duration::from_millis(500)', 'equal'],
  ['Duration.ofMinutes(5)', '300000', 'equal'],
  ['time.Minute', '60@s', 'equal'],
  ['16 MiB', '16777216', 'equal'],
  ['4 << 20', '4194304', 'equal'],
  ['4 << 20', '4MB', 'equal'],
  ['10 * 1024 * 1024', '10M', 'equal'],
  ['5m', '5 MiB', 'equal'],
  ['50%', '0.5', 'equal'],
  ['30 seconds', '30', 'equal'],
  ['0s', '0', 'equal'],
  ['-1s', '-1000ms', 'equal'],
  ['30@s', '30', 'equal'],
  ['30@min', '30@s', 'different'],
  ['30s', '45', 'different'],
  ['5m', '10m', 'different'],
  ['5m', '5s', 'different'],
  ['30s', '30 bytes', 'different'],
  ['1 MiB', '1000000 B', 'different'],
  ['0s', '1s', 'different'],
  ['18446744073709551615', '18446744073709551614', 'different'],
  ['fast', 'slow', 'different'],
  ['5m', '300', 'unsure'],
  ['500m', '0.5', 'unsure'],
  ['1h', '60', 'unsure'],
])('%s and %s are %s', (a, b, comparison) => {
  expect([compareValues(read(a), read(b)), compareValues(read(b), read(a))]).toEqual([comparison, comparison]);
});

test.each(['1.2.3', '3 retries', 'a b c', '2x', '1 2', '30s or never', '1 << 2 << 3', '', 'P'])(
  '%j is no amount',
  (text) => {
    expect(parseAmount(text)).toBeUndefined();
  },
);

test.each([
  ['timeout_ms', 'ms'],
  ['maxBodyBytes', 'B'],
  ['--ttl-seconds', 's'],
  ['CACHE_SIZE_MB', 'MB'],
  ['workers_min', undefined],
  ['requests_per_hours', undefined],
  ['default_ns', undefined],
  ['top_k', undefined],
])('the name %s gives the unit %s', (name, unit) => {
  expect(unitOfName(name)).toBe(unit);
});

test.each([
  ['waits «30» seconds.', 's'],
  ['a «30»-minute wait', 'min'],
  ['wait = «30» * time.Minute', 'min'],
  ['time.Second * «30»,', 's'],
  ['Duration::from_millis(«30»)', 'ms'],
  ['timedelta(hours=«30»)', 'h'],
  ['Duration::from_secs(«30» * 60)', undefined],
  ['2 * «30» * time.Second', undefined],
  ['«30» MB/s', undefined],
  ['tries «30» more times', undefined],
])('in %s the unit is %s', (marked, unit) => {
  const start = marked.indexOf('«');
  expect(unitAround(marked.replace(/[«»]/g, ''), start, start + 2)).toBe(unit);
});

test('a bare number takes the unit of the evidence that has that number', () => {
  expect(statedValue('30', [read('30000@ms'), read('30s')])).toEqual(read('30@s'));
  expect(statedValue('16777216', [read('16 MiB'), read('16777216')])).toEqual({ value: '16777216' });
  expect(statedValue('30m', [read('30@s')])).toEqual({ value: '30m' });
});

test('values are shown with their units where the numbers alone would mislead', () => {
  expect(shownValues([read('90@s'), read('120@s')])).toEqual(['90', '120']);
  expect(shownValues([read('30@min'), read('30@s'), read('1h')])).toEqual(['30 minutes', '30 seconds', '1h']);
});

test('a value equals itself as it is spoken, and no text makes the comparison fail', () => {
  const amounts = fc.record({ value: fc.nat().map(String), unit: fc.constantFrom(...ALL_UNITS) });
  fc.assert(
    fc.property(amounts, fc.string({ unit: fc.constantFrom(...'019.*<( )-msPT') }), (value, text) => {
      expect(compareValues(value, { value: spokenValue(value) })).toBe('equal');
      expect(compareValues(value, { value: text })).toBe(compareValues({ value: text }, value));
    }),
    { seed: 1 },
  );
});
