import { readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { buildClientSchema, graphql } from 'graphql';
import { sha256 } from '../../../src/base/digest.js';
import { once } from '../../../src/base/once.js';
import { createAccess } from '../../../src/upstream/access.js';
import { openTracker } from '../../../src/upstream/tracker/tracker.js';
import { subjectFromFlags } from '../../../src/watch/load.js';
import { tempFolder } from '../../support/folder.js';
import { serve } from '../../support/server.js';
import { strictGitHub } from '../../support/strict-github.js';

// The package's entry point builds and validates the schema, which takes a second.
const PUBLISHED = new URL('../../../node_modules/@octokit/graphql-schema/schema.json', import.meta.url);
const schema = once(() => buildClientSchema(JSON.parse(readFileSync(PUBLISHED, 'utf8')), { assumeValid: true }));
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
    const { data, errors } = await graphql({ schema: schema(), source: query, variableValues: variables, rootValue });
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

/**
 * Each route is JSON, or a function that gives a reply or misbehaves. Paths are below /repos/acme/widget unless
 * absolute. A list is given in pages.
 */
export function restServer(routes) {
  return strictGitHub(({ path, url, request, response }) => {
    const route = routes[path.replace(/^\/repos\/acme\/widget\//, '')];
    if (!route) return [404, { message: 'Not Found' }];
    if (typeof route === 'function') return route(response);
    const { page = 1, per_page = 30 } = Object.fromEntries(url.searchParams);
    const size = Math.min(Number(per_page), 100);
    const body = Array.isArray(route) ? route.slice((Number(page) - 1) * size, Number(page) * size) : route;
    const etag = `"${sha256(JSON.stringify(body))}"`;
    return [request.headers['if-none-match'] === etag ? 304 : 200, body, { etag }];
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
  env = {},
}) {
  const access = createAccess({
    cache,
    offline,
    env: { GITHUB_API_URL: url || 'http://127.0.0.1:1', GITHUB_TOKEN: token, ...env },
  });
  const lookUp = openTracker(subjectFromFlags({ repo: 'acme/widget', issues }), access, { timeoutMs, retryMs: 1 });
  return async (...numbers) =>
    [...(await lookUp(numbers)).values()].map((each) => (each instanceof Error ? each.message : each));
}
