import { expect, test } from 'vitest';
import { schemeOf } from '../../../src/upstream/git/releases.js';

const releases = (names: string, watch = {}) =>
  schemeOf(new Map(names.split(' ').map((name) => [name, name])), watch)
    .releases.map(({ name }) => name)
    .join(' ');

test('releases are the stable versions, in semver order', () => {
  expect(releases('v0.10.0 v0.8.0-beta-2 v0.8.0 v0.1.9a backup/old v0.9.0 v1.0.0-rc.1')).toBe('v0.8.0 v0.9.0 v0.10.0');
  expect(releases('1.10 1.9 1.9.1')).toBe('1.9 1.9.1 1.10');
});

test("another package's tags are no releases", () => {
  const tags = 'v1.0.0 cli@9.0.0 @acme/core@1.2.0 @acme/core@1.10.0 vscode-7.0.0 sdk/v3.0.0';
  expect(releases(tags, { release: 'v1.0.0' })).toBe('v1.0.0');
  expect(releases(tags, { tags: 'v*' })).toBe('v1.0.0');
  expect(releases(tags, { tags: 'sdk/*' })).toBe('sdk/v3.0.0');
  expect(releases(tags, { tags: '@acme/core@*' })).toBe('@acme/core@1.2.0 @acme/core@1.10.0');
  expect(releases(tags, { release: '@acme/core@1.2.0' })).toBe('@acme/core@1.2.0 @acme/core@1.10.0');
});

test('a floating tag is no release of its own', () => {
  const tags = new Map([
    ['v1.2', 'a'],
    ['v1.2.3', 'a'],
  ]);
  expect(schemeOf(tags, {}).releases).toEqual([{ name: 'v1.2.3', commit: 'a' }]);
});
