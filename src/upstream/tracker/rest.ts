import * as z from 'zod';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { parseItemReference, sameRepo } from '../../watch/names.js';
import type { Access } from '../access.js';
import { isGitea } from '../gitea.js';
import { commitId, date, labels, maybe, parseReply, state, stateReason } from './fields.js';
import { refusalOf } from './github-client.js';
import type { GitHubReader } from './github-reader.js';
import type { Answers, Closer, Item, LookUp } from './item.js';
import { closerInGiteaTimeline, closerInTimeline, pullRequest } from './timeline.js';

const issue = z.object({
  number: z.number(),
  title: z.string(),
  html_url: maybe(z.string()),
  state,
  state_reason: stateReason,
  labels,
  created_at: date,
  updated_at: date,
  closed_at: date,
  pull_request: pullRequest,
});
const pull = z.object({
  merged: maybe(z.boolean()),
  merged_at: date,
  merge_commit_sha: maybe(commitId),
  commits: maybe(z.number()),
});

/** With no token there are 60 requests an hour, and a 304 counts too. So what cannot have changed is not asked again. */
export function restLookUp(repo: string, access: Access, reader: GitHubReader): LookUp {
  const { cache, apiUrl } = access;

  function get<T>(number: number, path: string, schema: z.ZodType<T>): Promise<{ value: T; moved: boolean }> {
    const url = `${apiUrl}/repos/${repo}/${path}`;
    const stored = cache.get<{ etag: string; value: T; moved: boolean }>('tracker-reply', url);
    return reader.read(async (client) => {
      try {
        const reply = await client.request({ method: 'GET', url, headers: { 'if-none-match': stored?.etag } });
        const fresh = { etag: reply.headers.etag, value: parseReply(schema, reply.data), moved: reply.url !== url };
        if (fresh.etag) cache.set('tracker-reply', url, fresh);
        return fresh;
      } catch (error) {
        const status = refusalOf(error)?.status;
        if (status === 304 && stored) return stored;
        if (status === 410) throw new Unreadable('tracker', `#${number} was deleted from the tracker`);
        if (status !== 404) throw error;
        throw new Unreadable(
          'tracker',
          `the tracker has no #${number}: it was transferred or deleted, is hidden, or never existed`,
        );
      }
    });
  }

  /** Tells a renamed repository from a transferred issue. Both redirect, but only the first redirects as a whole. */
  async function isRenamedTo(name: string): Promise<boolean> {
    const { data } = await reader.read((client) => client.request({ method: 'GET', url: `${apiUrl}/repos/${repo}` }));
    return sameRepo(parseReply(z.object({ full_name: z.string() }), data).full_name, name);
  }

  async function merge(number: number): Promise<Partial<Item>> {
    const key = [apiUrl, repo, number];
    const stored = cache.get<Partial<Item>>('tracker-merge', key);
    if (stored) return stored;
    const { value } = await get(number, `pulls/${number}`, pull);
    // Until a PR is merged, its `merge_commit_sha` is only a test merge.
    if (!value.merged && !value.merged_at) return {};
    const merged = {
      state: 'merged',
      mergedAt: value.merged_at,
      mergeCommit: value.merge_commit_sha,
      commits: value.commits,
    } as const;
    cache.set('tracker-merge', key, merged);
    return merged;
  }

  async function closer(number: number, name: string): Promise<Closer | undefined> {
    const find = isGitea(access) ? closerInGiteaTimeline : closerInTimeline;
    const found = await find(number, name, async (path, schema) => (await get(number, path, schema)).value);
    if (!found?.pr) return found;
    const { mergeCommit, commits } = await merge(found.pr);
    return { ...found, commit: mergeCommit, commits };
  }

  async function fixOf(found: z.output<typeof issue>, name: string): Promise<Partial<Item>> {
    if (found.state === 'open' || found.pull_request?.merged_at === null) return {};
    if (found.pull_request) return merge(found.number);
    if (found.state_reason === 'not_planned' || found.state_reason === 'duplicate') return {};
    const key = [apiUrl, repo, found];
    const closedBy = cache.get<Closer>('tracker-closer', key) ?? (await closer(found.number, name));
    if (closedBy) cache.set('tracker-closer', key, closedBy);
    return { closedBy };
  }

  async function lookUp(number: number): Promise<Item> {
    const { value: found, moved } = await get(number, `issues/${number}`, issue);
    const name = (moved && parseItemReference(found.html_url ?? '')?.repo) || repo;
    if (found.number !== number || (!sameRepo(name, repo) && !(await isRenamedTo(name)))) {
      throw new Unreadable('tracker', `#${number} was transferred to ${name}, where it is number ${found.number}`);
    }
    const fix = await orUnreadable(fixOf(found, name));
    return {
      number,
      kind: found.pull_request ? 'pr' : 'issue',
      title: found.title,
      state: found.pull_request?.merged_at ? 'merged' : found.state,
      stateReason: found.state_reason,
      labels: found.labels,
      createdAt: found.created_at,
      closedAt: found.closed_at,
      mergedAt: found.pull_request?.merged_at ?? undefined,
      url: found.html_url,
      ...(fix instanceof Unreadable ? { incomplete: fix } : fix),
    };
  }

  return async (numbers) => {
    const answers: Answers = new Map();
    // One at a time, as GitHub asks of its clients.
    for (const number of numbers) answers.set(number, await orUnreadable(lookUp(number)));
    return answers;
  };
}
