import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { serve } from './server.js';

export const TOKEN = 'token-of-the-test';

export interface FakeIssue {
  number: number;
  title: string;
  body: string | null;
  state: 'open' | 'closed';
  user: { login: string };
  labels: { name: string }[];
  html_url: string;
  pull_request?: object;
}

export interface Fault {
  /** Counts the requests with this method alone. */
  method?: 'GET' | 'POST' | 'PATCH';
  /** Which request from now on fails; by default the next. */
  nth?: number;
  /** Whether the request has taken effect when it fails. By default it has not. */
  when?: 'before' | 'after';
  /** A status, a reset connection or a reply that never ends. By default 500. */
  as?: number | 'reset' | 'stall';
  headers?: Record<string, string>;
  /** Runs first, for instance to kill the client. */
  meanwhile?: () => unknown;
}

type Reply = [status: number, body: unknown, headers?: Record<string, string>];

/** The issues of `me/notes` on a GitHub that keeps its state, enforces its limits and fails when told to. */
export class FakeIssues {
  readonly repo = 'me/notes';
  readonly issues: FakeIssue[] = [];
  readonly requests: { method: string; path: string; time: number }[] = [];
  url = '';
  /** Whose token `TOKEN` is. One that ends in `[bot]` is an app's, and may not ask who it is. */
  login = 'github-actions[bot]';
  /** The origin that links to a next page name; by default its own. */
  linkOrigin?: string;
  /** The most issues on a page. */
  pageSize = 100;
  #faults: (Fault & { nth: number })[] = [];

  static async start(settings: { login?: string; pageSize?: number; linkOrigin?: string } = {}) {
    const github = Object.assign(new FakeIssues(), settings);
    github.url = (await serve((request, response) => github.#handle(request, response))).url;
    return github;
  }

  get env() {
    return { GITHUB_API_URL: this.url, GITHUB_TOKEN: TOKEN };
  }

  /** Options for `check` that publish here without waiting between writes. */
  get options() {
    return { publish: this.repo, env: this.env, pause: async () => {} };
  }

  titles() {
    return this.issues.map(({ title }) => title);
  }

  writes() {
    return this.requests.filter(({ method }) => method !== 'GET').map(({ method, path }) => `${method} ${path}`);
  }

  /** Adds an issue; by default a person's. */
  add(fields: Partial<FakeIssue> = {}) {
    const number = (this.issues.at(-1)?.number ?? 0) + 1;
    const html_url = `https://github.com/${this.repo}/issues/${number}`;
    const issue: FakeIssue = {
      ...{ number, html_url, title: 'A question', body: null, state: 'open', user: { login: 'someone' }, labels: [] },
      ...fields,
    };
    this.issues.push(issue);
    return issue;
  }

  /** Makes one coming request fail. */
  fail(fault: Fault = {}) {
    this.#faults.push({ nth: 1, ...fault });
  }

  /** Drops the faults that have not struck. */
  heal() {
    this.#faults = [];
  }

  async #handle(request: IncomingMessage, response: ServerResponse) {
    const [method, url] = [request.method ?? '', new URL(request.url ?? '', this.url)];
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    this.requests.push({ method, path: url.pathname, time: Date.now() });
    const [fault] = this.#faults.filter((each) => (each.method ?? method) === method && --each.nth === 0);
    const answer = (): Reply =>
      request.headers.authorization?.endsWith(` ${TOKEN}`)
        ? this.#answer(method, url, sent ? JSON.parse(sent) : {})
        : [401, { message: 'Bad credentials' }];
    const send = ([status, body, headers]: Reply) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    if (!fault) return send(answer());

    if (fault.when === 'after') answer();
    await fault.meanwhile?.();
    if (fault.as === 'reset') request.socket.destroy();
    else if (fault.as === 'stall') response.writeHead(200, { 'content-type': 'application/json' }).write('[');
    else send([fault.as ?? 500, { message: 'It failed' }, fault.headers]);
  }

  #answer(method: string, url: URL, fields: { title?: string; body?: string }): Reply {
    if (url.pathname === '/user') {
      return this.login.endsWith('[bot]')
        ? [403, { message: 'Resource not accessible by integration' }]
        : [200, { login: this.login }];
    }
    if ((fields.title ?? '').length > 256 || (fields.body ?? '').length > 65_536) {
      return [422, { message: 'Validation Failed' }];
    }
    const issues = `/repos/${this.repo}/issues`;
    if (url.pathname === issues && method === 'GET') return this.#list(url);
    if (url.pathname === issues && method === 'POST')
      return [201, this.add({ ...fields, user: { login: this.login } })];
    const issue = this.issues.find(({ number }) => url.pathname === `${issues}/${number}`);
    return issue && method === 'PATCH' ? [200, Object.assign(issue, fields)] : [404, { message: 'Not Found' }];
  }

  /** Newest first, open ones unless asked otherwise, and with pull requests among them. */
  #list(url: URL): Reply {
    const { state = 'open', creator, per_page = 30, page = 1, after } = Object.fromEntries(url.searchParams);
    const size = Math.min(Number(per_page), this.pageSize);
    const matching = this.issues
      .filter((issue) => (state === 'all' || issue.state === state) && (!creator || issue.user.login === creator))
      .reverse();
    if (Number(page) > 2 && !after) return [422, { message: 'Deep pages need the cursor' }];
    const end = after ? Number(after) + size : Number(page) * size;
    url.searchParams.set('page', String(Number(page) + 1));
    url.searchParams.set('after', String(end));
    const link = `<${this.linkOrigin ?? url.origin}${url.pathname}${url.search}>; rel="next"`;
    return [200, matching.slice(end - size, end), end < matching.length ? { link } : {}];
  }
}
