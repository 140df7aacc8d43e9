import { expect, test } from 'vitest';
import { respelt, wordsOfName } from '../../src/code/names.js';
import { kindOfPath } from '../../src/code/paths.js';

test.each(
  Object.entries({
    test: [
      'a_test.go',
      'spec/a_spec.rb',
      'Widget.Tests/A.cs',
      'src/config_test.cc',
      'core/src/test/java/com/example/A.java',
      'tests/a.yml',
    ],
    example: ['examples/a.py', 'examples/src/main/java/com/acme/A.java'],
    vendored: [
      'vendor/x/a.go',
      'deps/zip/a.c',
      'node_modules/a/b.js',
      'packages/a/node_modules/b/c.js',
      'packages/node_modules/a/node_modules/b/c.js',
    ],
    docs: ['docs/conf.py'],
    tool: ['hack/gen.go', 'misc/gen.py', 'build.rs', 'web/jest.setup.ts', 'app/build.gradle.kts', 'db/migrate/1_a.rb'],
    generated: ['web/static/app.js'],
    shipped: [
      'pkg/config/static/a.go',
      'app/tools/a.py',
      'packages/node_modules/@app/core/a.js',
      'app/misc/a.py',
      'cmd/build/a.go',
      'src/config.ts',
      'src/main/java/com/example/A.java',
      'app/src/main/kotlin/org/acme/docs/A.kt',
      'spec/config.schema.json',
      'src/latest.c',
      'Contests/A.cs',
    ],
  }),
)('the kind %s is told from the path', (kind, paths) => {
  expect(paths.filter((path) => kindOfPath(path) !== kind)).toEqual([]);
});

test.each([
  ['maxHTTPSize', 'max http size', 'max-http-size'],
  ['--max-size', 'max size', 'max-size'],
  ['S3_BUCKET', 's 3 bucket', 's3-bucket'],
  ['oauth2ClientId', 'oauth 2 client id', 'oauth2-client-id'],
])('%s is split into words', (name, words, kebab) => {
  expect([wordsOfName(name).join(' '), respelt(name, '-')]).toEqual([words, kebab]);
});
