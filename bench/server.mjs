import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { git, siteFiles } from './git.mjs';

// Serves a repository's published site from memory, and plays GitHub's GraphQL API under /api. It is a process of
// its own, started by `serve.mjs`.

let counts = {};

function readSite(repository, versions) {
  const files = siteFiles(repository, versions);
  const batch = git(repository, ['cat-file', '--batch'], files.map(({ id }) => `${id}\n`).join(''));
  let end = -1;
  return new Map(
    files.map(({ id, size, path }) => {
      const start = batch.indexOf('\n', end + 1) + 1;
      end = start + Number(size);
      return [`/${path}`, { etag: `"${id}"`, body: batch.subarray(start, end) }];
    }),
  );
}

function sendPage(page, request, response) {
  const status = !page ? 404 : request.headers['if-none-match'] === page.etag ? 304 : 200;
  counts[status] = (counts[status] ?? 0) + 1;
  response.statusCode = status;
  if (page) response.setHeader('etag', page.etag).setHeader('content-type', 'text/html; charset=utf-8');
  response.end(status === 200 ? page.body : undefined);
}

async function sendItems(prs, request, response) {
  counts.api = (counts.api ?? 0) + 1;
  if (request.url !== '/api/graphql') return response.writeHead(404).end();
  const { query, variables } = JSON.parse(await text(request));
  const repository = { nameWithOwner: `${variables.owner}/${variables.name}` };
  for (const [, alias, asked] of query.matchAll(/(\w+): issueOrPullRequest\(number: (\d+)\)/g)) {
    const { number, commit } = prs.find((pr) => pr.number === Number(asked));
    repository[alias] = {
      __typename: 'PullRequest',
      number,
      title: `Change ${number}`,
      prState: 'MERGED',
      mergeCommit: { oid: commit },
      commits: { totalCount: 1 },
      labels: { nodes: [] },
    };
  }
  response.setHeader('content-type', 'application/json').end(JSON.stringify({ data: { repository } }));
}

process.once('message', ({ repository, versions, prs }) => {
  const site = readSite(repository, versions);
  const server = createServer((request, response) =>
    request.url.startsWith('/api/')
      ? sendItems(prs, request, response)
      : sendPage(site.get(request.url), request, response),
  );
  server.listen(0, '127.0.0.1', () => process.send(`http://127.0.0.1:${server.address().port}`));
  process.on('message', () => {
    process.send(counts);
    counts = {};
  });
});
process.on('disconnect', () => process.exit());
