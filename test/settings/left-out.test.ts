import { expect, test } from 'vitest';
import { isLeftOut } from '../../src/settings/left-out.js';

test('tests, examples, vendored code and build tools are left out, and packages with such names are not', () => {
  const out = [
    'a_test.go',
    'examples/a.py',
    'vendor/x/a.go',
    'hack/gen.go',
    'misc/gen.py',
    'build.rs',
    'web/static/app.js',
  ];
  const kept = ['pkg/config/static/a.go', 'app/tools/a.py', 'app/misc/a.py', 'cmd/build/a.go', 'src/config.ts'];
  expect([...out, ...kept].filter(isLeftOut)).toEqual(out);
});
