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
  const [change] = announce([{ key, names: [key], change: 'default' }], [{ text, release: 'v2' }]);
  expect(change.announced).toBe(announced);
});
