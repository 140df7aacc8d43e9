import { expect, test } from 'vitest';
import { retirementOf } from '../../src/code/deprecation.js';
import { NameSearch } from '../../src/code/search.js';
import { givenIn, literalOf } from '../../src/fate/value-lines.js';

test('a name is found as a whole word, in any case and with any separators', () => {
  const text = 'cfg.MaxSize, --max-size\nmax_size_hint MAX_SIZE a.max.size maxsizes';
  const found = new NameSearch(['max_size'])
    .in(text)
    .map(({ row, start, end }) => text.split('\n')[row].slice(start, end));
  expect(found).toEqual(['MaxSize', 'max-size', 'MAX_SIZE', 'max.size']);
});

test.each([
  ['old_key is deprecated and will be removed; use new_key instead', 'deprecated', 'new_key'],
  ['The `old_key` option has been renamed to `new.key`.', 'renamed', 'new.key'],
  ['old_key and other_key are no longer supported', 'removed'],
  ['old_key is deprecated and has no effect', 'ignored'],
  ['old_key is deprecated and will be ignored in a future release', 'deprecated'],
  ['Remove the deprecated `a_key`, `old_key` options', 'removed'],
  ['Deprecate `old_key` in favor of `new_key`', 'deprecated', 'new_key'],
  ['a_key is deprecated, use old_key'],
  ['old_key is ignored when a_key is set'],
  ['old_key is not supported on this platform'],
  ['Remove the old_key limit'],
  ['Remove `old_key` from the examples'],
  ['the value "a" of old_key_mode is deprecated, see old_key'],
  [`old_key${', isFetching, max_page_size'.repeat(10)} are returned`],
  [`old_key${', isFetching, max_page_size'.repeat(10)} were removed`, 'removed'],
])('%j', (sentence, says?, replacedBy?) => {
  const start = sentence.lastIndexOf('old_key');
  expect(retirementOf(sentence, start, start + 'old_key'.length)).toEqual(says && { says, replacedBy });
});

test.each([
  ['cfg->max_size = 4 * 1024;', 'max_size', '4096'],
  ['#define DEFAULT_MAX_SIZE (64UL)', 'DEFAULT_MAX_SIZE', '64'],
  ["$config['max_size'] = false;", 'max_size', 'false'],
  ["'size' => env('MAX_SIZE', 'a,b'),", 'MAX_SIZE', 'a,b'],
  ['size = ENV["MAX_SIZE"] || 5', 'MAX_SIZE', '5'],
  ['const size = process.env.MAX_SIZE ?? "x";', 'MAX_SIZE', 'x'],
  ['public int MaxSize { get; set; } = 7;', 'MaxSize', '7'],
  ['private Duration maxWait = Duration.ofSeconds(30);', 'maxWait', '30s'],
  ['MaxWait: 5 * time.Minute,', 'MaxWait', '5min'],
  ['{max_size, 134217728},', 'max_size', '134217728'],
  ['max_size: :auto,', 'max_size', 'auto'],
  ['add_argument("--max-size", type=int, default=None)', 'max-size', null],
  ['max_size = cores() * 2', 'max_size', undefined],
])('%s', (line, name, value) => {
  const given = givenIn(line);
  expect([given?.names[0], literalOf(given?.written ?? '')]).toEqual([name, value]);
});
