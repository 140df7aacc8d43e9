import { json } from 'node:stream/consumers';
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, graphql } from 'graphql';
import { createAccess } from '../../../src/upstream/access.js';
import { openTracker } from '../../../src/upstream/tracker/tracker.js';
import { subjectFromFlags } from '../../../src/watch/load.js';
import { tempFolder } from '../../support/folder.js';
import { serve } from '../../support/server.js';

const schema = buildClientSchema(published.json);
const DATE = '2025-01-01T00:00:00Z';

const common = (number, kind) => ({
  number,
  title: `Item ${number}`,
  url: `https://github.com/acme/widget/${kind}/${number}`,
  createdAt: DATE,
  labels: { nodes: [] },
  repository: { nameWithOwner: 'acme/widget' },
});

export const issueNode = (number, { closer = null, linked = [], ...fields } = {}) => ({
  ...common(number, 'issues'),
  __typename: 'Issue',
  state: 'OPEN',
  closedByPullRequestsReferences: ({ includeClosedPrs }) => ({ nodes: includeClosedPrs ? linked : [] }),
  timelineItems: { nodes: [{ __typename: 'ClosedEvent', closer }] },
  ...fields,
});

export const prNode = (number, commit, fields = {}) => ({
  ...common(number, 'pull'),
  __typename: 'PullRequest',
  state: commit ? 'MERGED' : 'OPEN',
  merged: Boolean(commit),
  mergedAt: commit ? DATE : null,
  mergeCommit: commit ? { oid: commit } : null,
  commits: { totalCount: 1 },
  ...fields,
});

/** Runs each query against GitHub's published schema, so a query that GitHub would refuse is refused here. */
export function graphqlServer(nodes, nameWithOwner = 'acme/widget') {
  const issueOrPullRequest = ({ number }) => nodes.find((node) => node.number === number) ?? new Error('NOT_FOUND');
  return serve(async (request, response) => {
    const { query, variables } = await json(request);
    const rootValue = { repository: { nameWithOwner, issueOrPullRequest } };
    const { data, errors } = await graphql({ schema, source: query, variableValues: variables, rootValue });
    response.setHeader('content-type', 'application/json');
    response.end(
      JSON.stringify({ data, errors: errors?.map(({ message, path }) => ({ type: message, message, path })) }),
    );
  });
}

export const restIssue = (number, fields = {}) => ({
  number,
  title: `Item ${number}`,
  html_url: `https://github.com/acme/widget/issues/${number}`,
  state: 'open',
  labels: [],
  ...fields,
});

/** Each route is JSON, or a function that answers by itself. Paths are below /repos/acme/widget unless absolute. */
export function restServer(routes) {
  return serve((request, response) => {
    const route =
      routes[request.url.replace(/^\/repos\/acme\/widget\//, '').replace(/per_page=100&|\?per_page=100&page=1$/, '')];
    if (typeof route === 'function') return route(response, request);
    const body = JSON.stringify(route ?? { message: 'Not Found' });
    const etag = `"${Buffer.from(body).toString('base64')}"`.slice(0, 2000);
    const status = !route ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    response.writeHead(status, { 'content-type': 'application/json', etag }).end(status === 304 ? undefined : body);
  });
}

/** A tracker of acme/widget that gives each item, or the message of why it has none. */
export function tracker({
  url = '',
  token = '',
  issues = 'github',
  cache = tempFolder(),
  offline = false,
  timeoutMs = 20_000,
}) {
  const access = createAccess({
    cache,
    offline,
    env: { GITHUB_API_URL: url || 'http://127.0.0.1:1', GITHUB_TOKEN: token },
  });
  const lookUp = openTracker(subjectFromFlags({ repo: 'acme/widget', issues }), access, { timeoutMs, retryMs: 1 });
  return async (...numbers) =>
    [...(await lookUp(numbers)).values()].map((each) => (each instanceof Error ? each.message : each));
}
