import type { Octokit } from 'octokit';
import { USER_AGENT } from '../../base/build.js';
import { withoutCredentials } from '../../base/secrets.js';
import type { Access } from '../access.js';

/** This version of the API is asked for, since a later one drops `merge_commit_sha`. */
const API_VERSION = '2022-11-28';
const NOTHING = (): void => {};

export interface Patience {
  /** For one request, with all of its body. */
  timeoutMs: number;
  /** Before the first retry of a read. */
  retryMs: number;
}

export const PATIENCE: Patience = { timeoutMs: 20_000, retryMs: 500 };

/**
 * A client that never repeats a request by itself, since a repeated write makes a duplicate, and never waits for a
 * rate limit. On a redirect to another origin, `fetch` leaves the token behind.
 */
export async function githubClient(access: Access, { timeoutMs }: Patience = PATIENCE): Promise<Octokit> {
  const { Octokit } = await import('octokit');
  const send = await access.proxies.fetchFor(access.apiUrl);
  // Left alone, octokit takes a body that breaks off for an empty one.
  const fetchWhole: typeof fetch = async (url, init) => {
    const response = await send(url, { ...init, signal: AbortSignal.timeout(timeoutMs) });
    await response.clone().arrayBuffer();
    return response;
  };
  const client = new Octokit({
    auth: access.token,
    baseUrl: access.apiUrl,
    userAgent: USER_AGENT,
    request: { fetch: fetchWhole },
    retry: { enabled: false },
    throttle: { enabled: false },
    log: { debug: NOTHING, info: NOTHING, warn: NOTHING, error: NOTHING },
  });
  client.hook.before('request', (options) => {
    options.headers['x-github-api-version'] = API_VERSION;
  });
  return client;
}

interface Refusal {
  status: number;
  data?: unknown;
  headers: Record<string, string | undefined>;
}

/** The reply behind an error of the client, if one came. */
export function refusalOf(error: unknown): Refusal | undefined {
  const response = (error as { response?: Partial<Refusal> } | undefined)?.response;
  return response?.status
    ? { status: response.status, headers: response.headers ?? {}, data: response.data }
    : undefined;
}

/** GitHub tells of a rate limit with a 429 or a 403. A secondary limit may show only in the text of the reply. */
export function isRateLimited(error: unknown): boolean {
  const refusal = refusalOf(error);
  if (refusal?.status !== 403) return refusal?.status === 429;
  const { 'x-ratelimit-remaining': remaining, 'retry-after': retryAfter } = refusal.headers;
  return remaining === '0' || Boolean(retryAfter) || /rate limit/i.test(JSON.stringify(refusal.data ?? ''));
}

/** A 403 that is no rate limit. */
export function isForbidden(error: unknown): boolean {
  return refusalOf(error)?.status === 403 && !isRateLimited(error);
}

function isLate(error: unknown): boolean {
  return error instanceof Error && (['TimeoutError', 'AbortError'].includes(error.name) || isLate(error.cause));
}

/** Why a request failed, in words that are the same on every run and hold nothing that the server wrote. */
export function explainFailure(error: unknown, access: Access): string {
  const api = withoutCredentials(access.apiUrl);
  const refusal = refusalOf(error);
  if (!refusal) return isLate(error) ? `${api} did not answer in time` : `${api} could not be reached`;
  const { status } = refusal;
  if (isRateLimited(error)) {
    return `the rate limit of ${api} is used up${access.token ? '' : '; set GITHUB_TOKEN for a higher one'}`;
  }
  if (status === 401) return `${api} ${access.token ? 'refused' : 'needs'} GITHUB_TOKEN (HTTP 401)`;
  return `${api} answered HTTP ${status}`;
}
