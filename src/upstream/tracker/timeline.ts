import * as z from 'zod';
import { sameRepo } from '../../watch/names.js';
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

const giteaTimeline = z.array(z.object({ type: text, ref_action: text, ref_issue: maybe(mention) })).nullable();

type Get = <T>(path: string, schema: z.ZodType<T>) => Promise<T>;

/** What closed an issue of `repo`, by its REST timeline. */
export async function closerInTimeline(number: number, repo: string, get: Get): Promise<Closer | undefined> {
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
  const mentions = events.slice(reopened + 1).flatMap(({ source }) => source?.issue ?? []);
  return onlyMerged(
    mentions.filter(({ body = '' }) => closedIssues(body, repo).includes(number)),
    repo,
  );
}

/** The same on Gitea, which gives the whole timeline at once and says which mentions close. */
export async function closerInGiteaTimeline(number: number, repo: string, get: Get): Promise<Closer | undefined> {
  const events = (await get(`issues/${number}/timeline`, giteaTimeline)) ?? [];
  const reopened = events.findLastIndex(({ type }) => type === 'reopen');
  const closing = events.slice(reopened + 1).filter(({ ref_action }) => ref_action === 'closes');
  return onlyMerged(
    closing.flatMap(({ ref_issue }) => ref_issue ?? []),
    repo,
  );
}

function onlyMerged(mentions: z.output<typeof mention>[], repo: string): Closer | undefined {
  const isOurs = (url = ''): boolean => sameRepo(/([^/]+\/[^/]+)\/pulls?\/\d+$/.exec(url)?.[1] ?? '', repo);
  const merged = mentions.filter(({ pull_request, html_url }) => pull_request?.merged_at && isOurs(html_url));
  const [pr, other] = new Set(merged.map(({ number }) => number));
  return pr && !other ? { pr } : undefined;
}
