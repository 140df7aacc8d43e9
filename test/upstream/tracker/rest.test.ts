import { expect, test } from 'vitest';
import { tempFolder } from '../../support/folder.js';
import { restIssue, restServer, tracker } from './fake-github.js';

const [A, B] = ['a'.repeat(40), 'b'.repeat(40)];
const merged_at = '2025-02-01T00:00:00Z';
const done = (number) => restIssue(number, { state: 'closed', state_reason: 'completed' });
const mention = (number, body, repo = 'acme/widget') => ({
  event: 'cross-referenced',
  source: {
    issue: { number, body, html_url: `https://github.com/${repo}/pull/${number}`, pull_request: { merged_at } },
  },
});
const movedTo = (location) => () => [301, {}, { location }];

test('a second run asks conditionally, and not at all for what cannot have changed', async () => {
  const { url, requests } = await restServer({
    'issues/1': done(1),
    'issues/1/timeline': [
      mention(3, 'See #1'),
      mention(4, 'Fixes #1', 'other/fork'),
      mention(2, 'Fixes #1'),
      { event: 'closed', commit_id: null },
    ],
    'issues/2': restIssue(2, { state: 'closed', labels: [{ name: 'bug' }], pull_request: { merged_at } }),
    'pulls/2': { merged: true, merged_at, merge_commit_sha: A },
  });
  const cache = tempFolder();
  const first = await tracker({ url, cache })(1, 2);
  expect(first).toMatchObject([
    { closedBy: { pr: 2, commit: A } },
    { kind: 'pr', state: 'merged', labels: ['bug'], mergeCommit: A },
  ]);
  expect(requests.splice(0)).toHaveLength(4);
  expect(await tracker({ url, cache })(1, 2)).toEqual(first);
  expect(requests.map(({ headers }) => 'if-none-match' in headers)).toEqual([true, true]);
});

test('the trial merge of a PR that was closed is no merge', async () => {
  const { url } = await restServer({
    'issues/2': restIssue(2, { state: 'closed', pull_request: {} }),
    'pulls/2': { merged: false, merge_commit_sha: A },
  });
  const [item] = await tracker({ url })(2);
  expect([item.state, item.mergeCommit]).toEqual(['closed', undefined]);
});

test('the last closing counts, on whichever page it is, unless its commit is in another repository', async () => {
  const closedBy = (commit_id, repo) => ({
    event: 'closed',
    commit_id,
    commit_url: `https://api.github.com/repos/${repo}/commits/${commit_id}`,
  });
  const { url } = await restServer({
    'issues/1': done(1),
    'issues/1/timeline': [
      closedBy(A, 'acme/widget'),
      ...Array(99).fill({ event: 'commented' }),
      { event: 'reopened' },
      closedBy(B, 'acme/widget'),
    ],
    'issues/2': done(2),
    'issues/2/timeline': [closedBy(A, 'other/fork')],
  });
  expect((await tracker({ url })(1, 2)).map(({ closedBy }) => closedBy)).toEqual([{ commit: B }, undefined]);
});

test('a deleted, hidden or transferred issue is said so, even if it has kept its number', async () => {
  const elsewhere = (number) => restIssue(number, { html_url: `https://github.com/acme/docs/issues/${number}` });
  const { url } = await restServer({
    'issues/1': () => [410],
    'issues/3': movedTo('/repos/acme/docs/issues/8'),
    'issues/4': movedTo('/repos/acme/docs/issues/4'),
    '/repos/acme/docs/issues/8': elsewhere(8),
    '/repos/acme/docs/issues/4': elsewhere(4),
    '/repos/acme/widget': { full_name: 'acme/widget' },
  });
  expect(await tracker({ url })(1, 2, 3, 4)).toEqual([
    '#1 was deleted from the tracker',
    expect.stringMatching(/no #2: it was transferred or deleted, is hidden/),
    '#3 was transferred to acme/docs, where it is number 8',
    '#4 was transferred to acme/docs, where it is number 4',
  ]);
});

test('a renamed repository is followed', async () => {
  const { url } = await restServer({
    'issues/1': movedTo('/repositories/5/issues/1'),
    '/repositories/5/issues/1': restIssue(1, { html_url: 'https://github.com/acme/gadget/issues/1' }),
    '/repos/acme/widget': { full_name: 'acme/gadget' },
  });
  expect(await tracker({ url })(1)).toMatchObject([{ state: 'open', url: 'https://github.com/acme/gadget/issues/1' }]);
});

test.each([
  [403, { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '9999999999' }],
  [429, { 'retry-after': '3600' }],
])('at the rate limit (%i) it keeps what it has, and neither waits nor asks on', async (status, headers) => {
  const { url, requests } = await restServer({
    'issues/1': restIssue(1),
    'issues/2': () => [status, {}, headers],
  });
  const limit = expect.stringMatching(/rate limit .* set GITHUB_TOKEN/);
  expect(await tracker({ url })(1, 2, 3)).toMatchObject([{ state: 'open' }, limit, limit]);
  expect(requests).toHaveLength(2);
});

test('a passing fault is retried, and one broken item hides no other', async () => {
  const faults = [(response) => void response.destroy(), () => [502]];
  const whole = () => [200, restIssue(2)];
  const { url } = await restServer({
    'issues/1': () => [500],
    'issues/2': (response) => (faults.shift() ?? whole)(response),
  });
  expect(await tracker({ url })(1, 2)).toMatchObject([expect.stringMatching(/answered HTTP 500/), { number: 2 }]);
});

test.each([
  ['never begins', () => {}],
  ['never ends', (response) => void response.writeHead(200, { 'content-type': 'application/json' }).write('{')],
])('a reply that %s is waited for once', async (_, stall) => {
  const { url, requests } = await restServer({ 'issues/1': stall, 'issues/2': stall });
  expect(await tracker({ url, timeoutMs: 300 })(1, 2)).toEqual(Array(2).fill(`${url} did not answer in time`));
  expect(requests.length).toBeLessThan(2);
});

test('offline, nothing is asked', async () => {
  const { url, requests } = await restServer({ 'issues/1': restIssue(1) });
  expect(await tracker({ url, offline: true })(1)).toEqual([expect.stringMatching(/offline/)]);
  expect(requests).toEqual([]);
});

test('somebody who publishes to Gitea and watches GitHub asks GitHub, without the token of Gitea', async () => {
  const [github, gitea] = [await restServer({ 'issues/1': restIssue(1) }), await restServer({})];
  const ask = tracker({ url: `${gitea.url}/api/v1`, token: 'of-gitea', env: { GITHUB_SERVER_URL: github.url } });
  expect(await ask(1)).toMatchObject([{ state: 'open' }]);
  expect(github.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});
