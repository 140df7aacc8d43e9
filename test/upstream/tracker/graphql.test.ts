import { expect, test } from 'vitest';
import { serve } from '../../support/server.js';
import { graphqlServer, issueNode, prNode, restIssue, restServer, tracker } from './fake-github.js';

const [A, B] = ['a'.repeat(40), 'b'.repeat(40)];
const token = 'secret-token';
const closed = { state: 'CLOSED', stateReason: 'COMPLETED', closedAt: '2025-02-01T00:00:00Z' };

test("the query is valid by GitHub's schema, and brings an issue with its fix", async () => {
  const labels = { nodes: [{ name: 'p1' }, { name: 'bug' }] };
  const { url, requests } = await graphqlServer([
    issueNode(1, { ...closed, labels, closer: prNode(2, A) }),
    prNode(2, A),
  ]);
  expect(await tracker({ url, token })(1, 2)).toMatchObject([
    {
      kind: 'issue',
      title: 'Item 1',
      state: 'closed',
      stateReason: 'completed',
      labels: ['bug', 'p1'],
      closedAt: closed.closedAt,
      closedBy: { pr: 2, commit: A },
    },
    { kind: 'pr', state: 'merged', mergeCommit: A, commits: 1 },
  ]);
  expect(requests.map(({ headers }) => [headers.authorization, headers['x-github-api-version']])).toEqual([
    [`token ${token}`, '2022-11-28'],
  ]);
});

test('100 items take 2 requests, and asking again takes none', async () => {
  const numbers = Array.from({ length: 100 }, (_, index) => index + 1);
  const { url, requests } = await graphqlServer(
    numbers.map((number) => issueNode(number, { ...closed, closer: prNode(number + 100, A) })),
  );
  const ask = tracker({ url, token });
  const [all] = await Promise.all([ask(...numbers), ask(7)]);
  await ask(8);
  expect(all.map(({ closedBy }) => closedBy.pr)).toEqual(numbers.map((number) => number + 100));
  expect(requests).toHaveLength(2);
});

test('an item that is gone costs only its own answer', async () => {
  const { url } = await graphqlServer([issueNode(1)]);
  expect(await tracker({ url, token })(9, 1)).toMatchObject([
    expect.stringMatching(/no #9: it was transferred or deleted/),
    { state: 'open' },
  ]);
});

test('the fix is what closed the issue, or else the one linked PR of this repository that was merged', async () => {
  const foreign = prNode(7, B, { repository: { nameWithOwner: 'other/fork' } });
  const { url } = await graphqlServer([
    issueNode(1, { ...closed, closer: { __typename: 'Commit', oid: B, repository: { nameWithOwner: 'acme/widget' } } }),
    issueNode(2, { ...closed, linked: [prNode(8), foreign, prNode(9, A)] }),
    issueNode(3, { ...closed, closer: foreign }),
    issueNode(4, { ...closed, linked: [prNode(8, B), prNode(9, A)] }),
    issueNode(5, { stateReason: 'REOPENED', closer: prNode(9, A) }),
  ]);
  const items = await tracker({ url, token })(1, 2, 3, 4, 5);
  expect(items.map(({ closedBy }) => closedBy && [closedBy.pr, closedBy.commit])).toEqual([
    [undefined, B],
    [9, A],
    undefined,
    undefined,
    undefined,
  ]);
});

test('a renamed repository keeps its own fixes', async () => {
  const closer = prNode(2, A, { repository: { nameWithOwner: 'acme/gadget' } });
  const { url } = await graphqlServer([issueNode(1, { ...closed, closer })], 'acme/gadget');
  expect(await tracker({ url, token })(1)).toMatchObject([{ closedBy: { pr: 2 } }]);
});

test('GitHub Enterprise has GraphQL beside REST, not below it', async () => {
  const { url, requests } = await graphqlServer([issueNode(1)]);
  await tracker({ url: `${url}/api/v3`, token })(1);
  expect(requests.map((request) => request.url)).toEqual(['/api/graphql']);
});

test.each([
  [200, '{"errors":[{"type":"RATE_LIMITED"}]}', /rate limit is used up/],
  [200, '{"data":{"repository":null},"errors":[{"type":"NOT_FOUND"}]}', /has no acme\/widget/],
  [200, '"Please sign in"', /not what GitHub's API sends/],
  [401, `{"message":"Bad credentials ${token}"}`, /refused GITHUB_TOKEN \(HTTP 401\)$/],
])('a reply %i %s is no answer', async (status, body, message) => {
  const { url } = await serve((_, response) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(body),
  );
  expect(await tracker({ url, token })(1)).toEqual([expect.stringMatching(message)]);
});

test('the token does not follow a redirect to another server', async () => {
  const other = await graphqlServer([issueNode(1)]);
  const { url } = await serve((_, response) => response.writeHead(307, { location: `${other.url}/graphql` }).end());
  await tracker({ url, token })(1);
  expect(other.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test.each([
  [200, { data: { repository: null }, errors: [{ type: 'FORBIDDEN', path: ['repository'] }] }],
  [403, { message: 'The organisation has an IP allow list' }],
])('a token that is forbidden (%i) gives way to REST without it, or to the cause', async (status, body) => {
  const rest = await restServer({ 'issues/1': restIssue(1) });
  const { url, requests } = await serve((request, response) =>
    request.method === 'POST'
      ? response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
      : response.writeHead(307, { location: `${rest.url}${request.url}` }).end(),
  );
  expect(await tracker({ url, token })(1, 2)).toMatchObject([
    { state: 'open' },
    expect.stringMatching(/forbids GITHUB_TOKEN.*IP allow list.*without it, the tracker has no #2/),
  ]);
  expect(requests.map(({ headers }) => 'authorization' in headers)).toEqual([true, false, false]);
});
