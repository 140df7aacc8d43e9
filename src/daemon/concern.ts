import * as z from 'zod';
import type { CheckResult } from '../check/result.js';
import { docsRefs, filled } from '../upstream/docs/address.js';
import { closedIssues } from '../upstream/tracker/closing-words.js';
import { allEvidence } from '../watch/evidence.js';
import { sameRepo } from '../watch/names.js';
import type { Watch } from '../watch/watch.js';

/** What a webhook is about. */
export interface Hint {
  repo: string;
  /** A tag or release was made, moved or deleted. */
  tag?: boolean;
  branch?: string;
  /** An issue, or a PR and the issues that it says it fixes. */
  items?: number[];
}

const payloadSchema = z.object({
  repository: z.object({ full_name: z.string() }),
  ref: z.string().nullish(),
  ref_type: z.string().optional(),
  issue: z.object({ number: z.number() }).optional(),
  pull_request: z.object({ number: z.number().optional(), body: z.string().nullish() }).optional(),
  number: z.number().optional(),
});

/** Undefined for an event that cannot concern any watch. */
export function hintOf(event: string, payload: unknown): Hint | undefined {
  const { data } = payloadSchema.safeParse(payload);
  if (!data) return undefined;
  const { repository, ref_type, issue, pull_request: pull } = data;
  const [repo, ref] = [repository.full_name, data.ref ?? ''];
  switch (event) {
    case 'push':
      return { repo, tag: ref.startsWith('refs/tags/'), branch: /^refs\/heads\/(.+)/.exec(ref)?.[1] };
    case 'create':
      return ref_type === 'tag' ? { repo, tag: true } : { repo, branch: ref };
    case 'release':
      return { repo, tag: true };
    case 'issues':
      return issue && { repo, items: [issue.number] };
    case 'pull_request':
      return { repo, items: [pull?.number ?? data.number ?? [], closedIssues(pull?.body ?? '', repo)].flat() };
    default:
      return undefined;
  }
}

/**
 * Gives a test of whether a hint concerns the watch. The last result adds the fixes that the tracker named, and the
 * latest release.
 */
export function concernOf(watch: Watch, last?: Pick<CheckResult, 'tracked' | 'versions'>): (hint: Hint) => boolean {
  const versions = [watch.release, watch.branch, ...(last?.versions ?? []).map(({ name }) => name)];
  const branches = new Set([
    watch.branch,
    ...versions.flatMap((name) => docsRefs(watch.docs).map((ref) => filled(ref, name))),
  ]);
  const numbers = new Set([
    ...[...watch.track, ...(last?.tracked ?? [])].flatMap(({ number, fixedBy }) => [number, fixedBy]),
    ...allEvidence(watch).flatMap((each) => ('bug' in each ? [each.bug, each.since] : [])),
  ]);
  return ({ repo, tag = false, branch = '', items = [] }) =>
    sameRepo(repo, watch.repo) && (tag || branches.has(branch) || items.some((number) => numbers.has(number)));
}
