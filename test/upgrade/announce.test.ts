import { expect, test } from 'vitest';
import { announce } from '../../src/upgrade/settings/announce.js';

test.each([
  ['--ssl-ciphers', 'Default ssl_ciphers to None', true],
  ['--ssl-ciphers', 'Stronger SSL ciphers', true],
  ['--ssl-ciphers', 'Add --ssl-ciphers-file', false],
  ['--port', 'Check the port', false],
  ['--port', 'Change --port.', true],
  ['tls.minVersion', 'Raise `tls.minversion`', true],
  ['hosts.*.wait', 'Raise hosts.<name>.wait', true],
  ['net.retries', 'Fewer retries', false],
  ['net.retries', 'Lower `retries`', true],
  ['net.retries', 'Lower db.retries and net.retries_total', false],
  ['max_size', 'Lower max\\_size', true],
  ['WIDGET_OCR_MODE', 'A new OCR mode', true],
  ['DEBUG', 'Easier to debug', false],
])('%s is named by "%s": %s', (key, text, announced) => {
  const [change] = announce([{ key, names: [key], change: 'default' }], {
    lines: [{ text, release: 'v2' }],
    missing: [],
  });
  expect(change.announced).toBe(announced);
});

test.each([
  ['| `max_size`    | `size_limit`  |  | **Now** in bytes |', '`max_size`; `size_limit`; Now in bytes'],
  ['- **[server]** Lower `max_size` ([#4](https://example.com/4))', '[server] Lower `max_size` (#4)'],
  ['`max_size` takes `a | b` and `**/x/**`', '`max_size` takes `a | b` and `**/x/**`'],
])('the line "%s" is quoted as "%s"', (text, quote) => {
  const notes = { lines: [{ text, release: 'v2' }], missing: [] };
  expect(announce([{ key: 'max_size', names: ['max_size'], change: 'default' }], notes)[0].note.text).toBe(quote);
});

test('nothing is called unannounced where most releases have no notes', () => {
  const notes = { lines: [{ text: 'Raise `a`', release: 'v4' }], missing: ['v2', 'v3'] };
  const changes = ['a', 'b'].map((key) => ({ key, names: [key], change: 'default' }));
  expect(announce(changes, notes).map(({ announced }) => announced)).toEqual([true, null]);
});

test('an upgrade guide does not stand in for the notes that a release lacks', () => {
  const notes = { lines: [{ text: 'Make a backup.', release: 'v2', kind: 'guide' }], missing: ['v2'] };
  expect(announce([{ key: 'a', names: ['a'], change: 'removed' }], notes)[0].announced).toBe(null);
});

test('a removal is not announced by a line that merely has the words of its name', () => {
  const announced = ['Add a proxy URL for each feed', 'Drop the proxy URL'].map((text) => {
    const notes = { lines: [{ text, release: 'v2' }], missing: [] };
    return announce([{ key: 'PROXY_URL', names: ['PROXY_URL'], change: 'removed' }], notes)[0].announced;
  });
  expect(announced).toEqual([false, true]);
});
