import type { Octokit } from 'octokit';
import * as z from 'zod';
import { messageOf, Unreadable } from '../../base/errors.js';
import type { Access } from '../../upstream/access.js';
import {
  explainFailure,
  githubClient,
  isRateLimited,
  PATIENCE,
  refusalOf,
} from '../../upstream/tracker/github-client.js';
import { type Pace, TIMEOUT_MS, type Timing } from '../pace.js';

const PAGE_SIZE = 100;
const MOST_PAGES = 500;

const issueShape = z.object({
  number: z.number(),
  html_url: z.string().nullish(),
  body: z.string().nullish(),
  user: z.object({ login: z.string() }).nullish(),
  pull_request: z.unknown().optional(),
});

export interface Issue {
  number: number;
  url: string;
  body: string;
  author: string;
}

export interface IssueText {
  title: string;
  body: string;
}

/** The issues of one repository, over the REST calls that GitHub and Gitea share. It repeats no request. */
export class IssueClient {
  private constructor(
    private readonly octokit: Octokit,
    private readonly target: string,
    private readonly access: Access,
    private readonly pace: Pace,
  ) {}

  static async open(target: string, access: Access, pace: Pace, timing: Timing): Promise<IssueClient> {
    const patience = { ...PATIENCE, timeoutMs: timing.publishTimeoutMs ?? TIMEOUT_MS };
    return new IssueClient(await githubClient(access, patience), target, access, pace);
  }

  /** Whose token it is. An app's, as in Actions, is not allowed to ask. */
  async login(): Promise<string | undefined> {
    try {
      return z.object({ login: z.string() }).parse((await this.octokit.request('GET /user')).data).login;
    } catch (error) {
      if (!isForbidden(error)) throw this.#failure(error);
      // Gitea has no apps. Taking its user for one would hide every issue that the user has opened.
      if (/scope/i.test(messageOf(error))) throw new Unreadable('publish', 'GITHUB_TOKEN lacks the scope read:user');
      return undefined;
    }
  }

  /** Open and closed issues, oldest first. Search is no use here, since it lags. A server may ignore `creator`. */
  async list(creator?: string): Promise<Issue[]> {
    const github = { state: 'all', creator, per_page: PAGE_SIZE };
    const gitea = { type: 'issues', created_by: creator, limit: PAGE_SIZE };
    const issues: Issue[] = [];
    let place: { page?: string; after?: string } = {};
    for (let pages = 0; pages < MOST_PAGES; pages++) {
      const { data, link } = await this.#request('GET', '', { ...github, ...gitea, ...place }, z.array(issueShape));
      issues.push(...data.filter((item) => !item.pull_request).map((item) => this.#issue(item)));
      // Only the place is taken from the link, as the token must not go to whatever host it names.
      const next = /<[^>?]*\?([^>]*)>;\s*rel="next"/.exec(link ?? '')?.[1];
      if (next === undefined) return issues.sort((a, b) => a.number - b.number);
      const { page, after } = Object.fromEntries(new URLSearchParams(next));
      place = { page, after };
    }
    throw new Unreadable('publish', `the list of issues is longer than ${MOST_PAGES} pages`);
  }

  create(text: IssueText): Promise<Issue> {
    return this.#write('POST', '', text);
  }

  /** Leaves the title and the state alone, which a person may have changed. */
  edit(number: number, body: string): Promise<Issue> {
    return this.#write('PATCH', `/${number}`, { body });
  }

  async #write(method: string, path: string, fields: object): Promise<Issue> {
    return this.#issue((await this.pace('issues', () => this.#request(method, path, fields, issueShape))).data);
  }

  async #request<T>(
    method: string,
    path: string,
    fields: object,
    shape: z.ZodType<T>,
  ): Promise<{ data: T; link?: string }> {
    try {
      const route: string = `${method} /repos/${this.target}/issues${path}`;
      const { data, headers } = await this.octokit.request(route, { ...fields });
      return { data: shape.parse(data), link: headers.link };
    } catch (error) {
      throw this.#failure(error);
    }
  }

  #issue({ number, html_url, body, user }: z.infer<typeof issueShape>): Issue {
    const url = html_url ?? `${this.access.webUrl}/${this.target}/issues/${number}`;
    return { number, url, body: body ?? '', author: user?.login ?? '' };
  }

  #failure(error: unknown): Unreadable {
    if (error instanceof z.ZodError) return new Unreadable('publish', 'the reply was not one that GitHub gives');
    const status = refusalOf(error)?.status;
    const hint = isForbidden(error)
      ? ' (the token must be allowed to write issues; in a workflow, that is "issues: write")'
      : status === 404 || status === 410
        ? ' (check that the repository exists, has issues turned on, and can be seen with the token)'
        : '';
    return new Unreadable('publish', `${explainFailure(error, this.access)}${hint}`);
  }
}

/** A 403 that is no rate limit. */
function isForbidden(error: unknown): boolean {
  return refusalOf(error)?.status === 403 && !isRateLimited(error);
}
