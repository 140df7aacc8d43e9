import * as z from 'zod';
import { parseItemReference, sameRepo } from '../../watch/names.js';
import { closedIssues } from './closing-words.js';
import { commitId, maybe } from './fields.js';
import type { Closer } from './item.js';

const PAGE_SIZE = 100;
const TIMELINE_PAGES = 5;

const text = maybe(z.string());
export const pullRequest = maybe(z.object({ merged_at: z.string().nullish() }));
const mention = z.object({ number: z.number(), html_url: text, body: text, pull_request: pullRequest });
const timeline = z.array(
  z.object({
    event: text,
    commit_id: maybe(commitId),
    commit_url: text,
    source: maybe(z.object({ issue: maybe(mention) })),
  }),
);

/** What closed an issue of `repo`, by its REST timeline. */
export async function closerInTimeline(
  number: number,
  repo: string,
  get: <T>(path: string, schema: z.ZodType<T>) => Promise<T>,
): Promise<Closer | undefined> {
  const events: z.output<typeof timeline> = [];
  for (let page = 1; events.length === (page - 1) * PAGE_SIZE; page++) {
    if (page > TIMELINE_PAGES) return undefined;
    events.push(...(await get(`issues/${number}/timeline?per_page=${PAGE_SIZE}&page=${page}`, timeline)));
  }
  const closed = events.findLast(({ event }) => event === 'closed');
  const commitRepo = /\/repos\/([^/]+\/[^/]+)\/commits\//.exec(closed?.commit_url ?? '')?.[1] ?? repo;
  if (closed?.commit_id) return sameRepo(commitRepo, repo) ? { commit: closed.commit_id } : undefined;
  // REST does not name a closing PR. It is the merged one that says it closes the issue, since the last reopening.
  const reopened = events.findLastIndex(({ event }) => event === 'reopened');
  const [pr, other] = new Set(
    events.slice(reopened + 1).flatMap(({ source }) => {
      const { issue } = source ?? {};
      const ours =
        issue?.pull_request?.merged_at && sameRepo(parseItemReference(issue.html_url ?? '')?.repo ?? '', repo);
      return ours && closedIssues(issue.body ?? '', repo).includes(number) ? [issue.number] : [];
    }),
  );
  return pr && !other ? { pr } : undefined;
}
