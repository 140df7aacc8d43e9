import { setTimeout as sleep } from 'node:timers/promises';
import type { Octokit } from 'octokit';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import { explainFailure, githubClient, isForbidden, type Patience, refusalOf } from './github-client.js';

const RETRIES = 2;
/** Lookups in a row that may fail before the server counts as down. One broken item must not hide the others. */
const FAILURES = 2;

/** The server will not show this to whoever asks, such as a token from outside an organisation's IP allow list. */
export class Forbidden extends Unreadable {
  override name = 'Forbidden';
}

/** Sends requests that only read, so may be repeated. Once the server is down or the limit is hit, it stops asking. */
export class GitHubReader {
  readonly #client = once(() => githubClient(this.access, this.patience));
  #down?: Unreadable;
  #failures = 0;

  constructor(
    private readonly access: Access,
    private readonly patience: Patience,
  ) {}

  /** `send` catches the errors that are an answer. Any other is `Unreadable`. */
  async read<T>(send: (client: Octokit) => Promise<T>): Promise<T> {
    if (this.#down) throw this.#down;
    const client = await this.#client();
    for (let attempt = 0; ; attempt++) {
      const started = performance.now();
      try {
        const reply = await send(client);
        this.#failures = 0;
        return reply;
      } catch (error) {
        if (error instanceof Unreadable) throw error;
        const status = refusalOf(error)?.status;
        const passing = (status ?? 500) >= 500 && performance.now() - started < this.patience.timeoutMs / 2;
        if (passing && attempt < RETRIES) {
          await sleep(this.patience.retryMs * 2 ** attempt);
          continue;
        }
        const failure = new (isForbidden(error) ? Forbidden : Unreadable)(
          'tracker',
          explainFailure(error, this.access),
        );
        if (!passing || ++this.#failures >= FAILURES) this.#down = failure;
        throw failure;
      }
    }
  }
}
