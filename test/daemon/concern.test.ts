import { createRequire } from 'node:module';
import { beforeAll, expect, test } from 'vitest';
import { concernOf, hintOf } from '../../src/daemon/concern.js';
import type { Watch } from '../../src/watch/watch.js';
import { repository, widget } from './running.js';

let watch: Watch;
beforeAll(async () => {
  watch = await widget({
    docs: 'git:gh-pages:{version}/en',
    track: [1, { number: 2, fixedBy: 3 }],
    claims: { works: { evidence: [{ bug: 4, since: '#5' }] } },
  }).watch();
});

function concerns(event: string, payload: object, of = watch, last?: Parameters<typeof concernOf>[1]) {
  const hint = hintOf(event, { repository, ...payload });
  return hint !== undefined && concernOf(of, last)(hint);
}

test.each([
  [true, 'push', { ref: 'refs/heads/main' }],
  [true, 'push', { ref: 'refs/heads/main', repository: { full_name: 'ACME/Widget' } }],
  [true, 'push', { ref: 'refs/heads/gh-pages' }],
  [true, 'push', { ref: 'refs/tags/v1.0.0', deleted: true }],
  [true, 'create', { ref: 'v2.0.0', ref_type: 'tag' }],
  [true, 'create', { ref: 'main', ref_type: 'branch' }],
  [true, 'release', { action: 'published' }],
  [true, 'issues', { issue: { number: 1 } }],
  [true, 'issues', { issue: { number: 4 } }],
  [true, 'pull_request', { pull_request: { number: 3, body: null } }],
  [true, 'pull_request', { pull_request: { number: 5 } }],
  [true, 'pull_request', { pull_request: { number: 9, body: 'Tidy up.\n\nFixes #4.' } }],
  [true, 'pull_request', { pull_request: { number: 9, body: 'closes: https://github.com/acme/widget/issues/1' } }],
  [false, 'pull_request', { pull_request: { number: 9, body: 'See #4. Fixes 1 typo, and fixes other/thing#1' } }],
  [false, 'push', { ref: 'refs/heads/feature/main' }],
  [false, 'push', { ref: 'refs/heads/main', repository: { full_name: 'fork/widget' } }],
  [false, 'push', { ref: 7 }],
  [false, 'create', { ref: 'feature', ref_type: 'branch' }],
  [false, 'issues', { issue: { number: 9 } }],
  [false, 'issue_comment', { issue: { number: 1 } }],
  [false, 'ping', {}],
])('it is %s that %s %j concerns the watch', (expected, event, payload) => {
  expect(concerns(event, payload)).toBe(expected);
});

test('the last check adds the fix that the tracker named, and the docs branch of the latest release', async () => {
  const versioned = await widget({ docs: 'git:docs-{version}:site', track: [1] }).watch();
  const last = { tracked: [{ number: 1, fixedBy: 8 }], versions: [{ name: 'v2.0.0' }] } as never;
  for (const [event, payload] of [
    ['pull_request', { pull_request: { number: 8 } }],
    ['push', { ref: 'refs/heads/docs-v2.0.0' }],
  ] as const) {
    expect([concerns(event, payload, versioned), concerns(event, payload, versioned, last)]).toEqual([false, true]);
  }
});

test("each of GitHub's example payloads of the five events is understood, and no other", () => {
  const events = createRequire(import.meta.url)('@octokit/webhooks-examples') as { name: string; examples: object[] }[];
  const understood = events.filter(({ name, examples }) => examples.some((payload) => hintOf(name, payload)));
  expect(understood.map(({ name }) => name).sort()).toEqual(['create', 'issues', 'pull_request', 'push', 'release']);
  for (const { name, examples } of understood) {
    for (const payload of examples) {
      const hint = hintOf(name, payload);
      expect(hint?.tag || hint?.branch || hint?.items?.[0]).toBeTruthy();
    }
  }
});
