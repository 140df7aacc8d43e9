import { appendFile } from 'node:fs/promises';
import { UsageError } from '../base/errors.js';
import type { PublishOptions } from '../publish/destinations.js';
import { fitSummary } from '../publish/fit.js';
import { commentKeeper, issueKeeper } from '../publish/keep.js';
import { blocks } from '../report/markdown.js';
import { reviewMarkdown } from './markdown.js';
import type { ReviewResult } from './result.js';

interface ReviewPublishOptions extends PublishOptions {
  /** The pull request that gets one comment, as `OWNER/REPO#N`. */
  comment?: string;
  latest?: boolean;
}

/** Checks where a review is to go, and gives the function that sends it there and adds the outcome to its result. */
export function publisherOf(options: ReviewPublishOptions): (result: ReviewResult) => Promise<ReviewResult> {
  const { comment, publish, latest, env = process.env } = options;
  if (publish !== undefined && !latest)
    throw new UsageError('--publish keeps the issue of --latest; for a pull request, use --comment');
  if (comment !== undefined && latest)
    throw new UsageError('--comment is for a pull request; with --latest, use --publish');
  // Several deployment repositories may publish to one place. A workflow tells which one it runs in.
  const source = env.GITHUB_REPOSITORY?.toLowerCase() === publish?.toLowerCase() ? '' : (env.GITHUB_REPOSITORY ?? '');
  const keep =
    comment === undefined
      ? issueKeeper(publish ?? '', `latest ${source}`, options)
      : commentKeeper(comment, 'review', options);

  return async (result) => {
    const review = reviewMarkdown(result);
    const body = latest ? blocks(review, 'stilltrue edits this issue in place.') : review;
    const title = `Upgrades of ${source || 'this deployment'}`;
    // A pull request that moves no pin gets no comment, but one that no longer does must not keep the old one.
    const onlyEdit = !latest && result.pins.length + result.problems.length === 0;
    const { action, url = null, problem, isReadOnly } = await keep({ title, body }, { onlyEdit });
    if (!problem) return { ...result, published: { action: action ?? 'none', url } };
    if (comment === undefined || !isReadOnly || !env.GITHUB_STEP_SUMMARY) {
      return { ...result, problems: [...result.problems, problem] };
    }
    await appendFile(env.GITHUB_STEP_SUMMARY, fitSummary(review, 'The command prints the whole.'));
    return { ...result, published: { action: 'summary', url } };
  };
}
