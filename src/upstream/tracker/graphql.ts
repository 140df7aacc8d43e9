import * as z from 'zod';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { sameRepo } from '../../watch/names.js';
import { commitId, date, labels, maybe, parseReply, state, stateReason } from './fields.js';
import { Forbidden, type GitHubReader } from './github-reader.js';
import type { Answers, Closer, Item, LookUp } from './item.js';

const ITEMS_PER_REQUEST = 50;
const COMMON = 'number title url createdAt closedAt labels(first: 100) { nodes { name } }';
const FRAGMENTS = `
fragment Fix on PullRequest { number title merged mergeCommit { oid } commits { totalCount } repository { nameWithOwner } }
fragment Item on IssueOrPullRequest {
  __typename
  ... on PullRequest { ${COMMON} prState: state mergedAt mergeCommit { oid } commits { totalCount } }
  ... on Issue {
    ${COMMON} state stateReason
    closedByPullRequestsReferences(first: 10, includeClosedPrs: true) { nodes { ...Fix } }
    timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) {
      nodes { ... on ClosedEvent { closer { ...Fix ... on Commit { oid repository { nameWithOwner } } } } }
    }
  }
}`;

function itemsQuery(numbers: number[]): string {
  const items = numbers.map((number) => `i${number}: issueOrPullRequest(number: ${number}) { ...Item }`);
  return `query Items($owner: String!, $name: String!) {
  repository(owner: $owner, name: $name) { nameWithOwner ${items.join('\n')} }
}${FRAGMENTS}`;
}

const mergeCommit = maybe(z.object({ oid: commitId }).transform(({ oid }) => oid));
const commits = maybe(z.object({ totalCount: z.number() }).transform(({ totalCount }) => totalCount));
const fix = z.object({
  title: maybe(z.string()),
  number: maybe(z.number()),
  merged: maybe(z.boolean()),
  mergeCommit,
  commits,
  oid: maybe(commitId),
  repository: maybe(z.object({ nameWithOwner: z.string() })),
});
const node = z.object({
  __typename: z.enum(['Issue', 'PullRequest']),
  number: z.number(),
  title: z.string(),
  url: maybe(z.string()),
  state: maybe(state),
  prState: maybe(state),
  stateReason,
  createdAt: date,
  closedAt: date,
  mergedAt: date,
  mergeCommit,
  commits,
  labels: z.object({ nodes: labels }),
  closedByPullRequestsReferences: maybe(z.object({ nodes: z.array(maybe(fix)) })),
  timelineItems: maybe(z.object({ nodes: z.array(maybe(z.object({ closer: maybe(fix) }))) })),
});
const reply = z.object({
  data: maybe(z.object({ repository: maybe(z.looseObject({ nameWithOwner: z.string() })) })),
  errors: maybe(z.array(z.object({ type: maybe(z.string()), path: maybe(z.array(z.unknown())) }))),
});

export function graphqlLookUp(repo: string, apiUrl: string, reader: GitHubReader): LookUp {
  const [owner, name] = repo.split('/');
  // GitHub Enterprise Server has REST at /api/v3 and GraphQL at /api/graphql.
  const url = `${apiUrl.replace(/\/api\/v3$/, '/api')}/graphql`;

  async function ask(numbers: number[]): Promise<Answers> {
    const request = { method: 'POST', url, data: { query: itemsQuery(numbers), variables: { owner, name } } };
    const { data, errors = [] } = parseReply(reply, (await reader.read((client) => client.request(request))).data);
    const repository = data?.repository;
    if (!repository) throw refusal(repo, errors[0]?.type);
    return new Map(
      numbers.map((number): [number, Item | Unreadable] => {
        const error = errors.find(({ path }) => path?.[1] === `i${number}`);
        const found = node.safeParse(repository[`i${number}`]).data;
        if (!found) return [number, refusal(`#${number}`, error?.type)];
        const item = toItem(found, repository.nameWithOwner);
        return [number, error ? { ...item, incomplete: refusal(`a part of #${number}`) } : item];
      }),
    );
  }

  return async (numbers) => {
    const answers: Answers = new Map();
    for (let start = 0; start < numbers.length; start += ITEMS_PER_REQUEST) {
      const batch = numbers.slice(start, start + ITEMS_PER_REQUEST);
      const found = await orUnreadable(ask(batch));
      for (const number of batch)
        answers.set(number, found instanceof Unreadable ? found : (found.get(number) as Item));
    }
    return answers;
  };
}

function refusal(what: string, type?: string): Unreadable {
  if (type?.startsWith('RATE_LIMIT')) return new Unreadable('tracker', "the tracker's rate limit is used up");
  if (type === 'FORBIDDEN' || type === 'INSUFFICIENT_SCOPES') return new Forbidden('tracker', `${what} is forbidden`);
  if (type !== 'NOT_FOUND') return new Unreadable('tracker', `the tracker gave no answer for ${what}`);
  return new Unreadable(
    'tracker',
    `the tracker has no ${what}: it was transferred or deleted, is hidden, or never existed`,
  );
}

function toItem(found: z.output<typeof node>, repo: string): Item {
  const { __typename, prState, state, labels, closedByPullRequestsReferences, timelineItems, ...rest } = found;
  const kind = __typename === 'Issue' ? 'issue' : 'pr';
  const closedBy = state === 'closed' ? closerOf(found, repo) : undefined;
  return { ...rest, kind, state: prState ?? state ?? 'unknown', labels: labels.nodes, closedBy };
}

function closerOf(issue: z.output<typeof node>, repo: string): Closer | undefined {
  const closer = issue.timelineItems?.nodes.at(-1)?.closer;
  // An issue that was closed by hand has no closer. A linked PR stands in only if it is the one that was merged.
  const named = closer?.number || closer?.oid ? [closer] : (issue.closedByPullRequestsReferences?.nodes ?? []);
  const [only, other] = named.filter(
    (each) => (each?.merged || each?.oid) && sameRepo(each.repository?.nameWithOwner ?? '', repo),
  );
  return only && !other
    ? { pr: only.number, commit: only.mergeCommit ?? only.oid, title: only.title, commits: only.commits }
    : undefined;
}
