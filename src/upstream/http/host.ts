import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { exchange, type Failure, type Reply, type Request } from './exchange.js';

export interface Patience {
  replyMs: number;
  /** The wait before each further attempt. */
  retryMs: number[];
  /** The longest `Retry-After` that is waited for. */
  retryAfterMs: number;
  /** What the failures of one host may cost a run. After that it is asked no more. */
  hostMs: number;
}

/** As many as a browser opens, which is what small servers are built for. */
const CONNECTIONS = 6;

function isBusy(status: number): boolean {
  return status === 408 || status === 429 || status >= 500;
}

/** The requests of one run to one host. They share one allowance of time for failures. */
export class Host {
  readonly #limit = pLimit(CONNECTIONS);
  #lostMs = 0;
  #lostUntil = 0;
  #givenUp?: Failure;

  constructor(private readonly patience: Patience) {}

  /** `expected` is a status that is an answer even if it would otherwise be tried again. */
  get(url: URL, request: Request, expected?: number): Promise<Reply | Failure> {
    // A request keeps its turn while it waits to try again, so that a busy host gets fewer requests, not more.
    return this.#limit(async () => {
      for (let attempt = 0; ; attempt++) {
        if (this.#givenUp) return this.#givenUp;
        const start = performance.now();
        const result = await exchange(url, request);
        if ('status' in result && (result.status === expected || !isBusy(result.status))) return result;
        const wait = this.#waitAfter(result, attempt);
        if (wait !== undefined) await sleep(wait);
        const failure: Failure = 'status' in result ? { kind: 'busy', cause: `answered ${result.status}` } : result;
        this.#lose(start, failure);
        if (wait === undefined) return failure;
      }
    });
  }

  /** Undefined when another attempt is not worth making. */
  #waitAfter(result: Reply | Failure, attempt: number): number | undefined {
    const usual = this.patience.retryMs[attempt];
    if (!('status' in result)) return result.kind === 'connection' ? usual : undefined;
    const asked = result.headers['retry-after'] ?? '';
    const askedMs = (/^\d+$/.test(asked) ? Number(asked) * 1000 : Date.parse(asked) - Date.now()) || 0;
    return usual === undefined || askedMs > this.patience.retryAfterMs ? undefined : Math.max(usual, askedMs);
  }

  /** Failures that overlap are counted once. */
  #lose(start: number, failure: Failure): void {
    const now = performance.now();
    this.#lostMs += now - Math.max(start, this.#lostUntil);
    this.#lostUntil = now;
    if (this.#lostMs >= this.patience.hostMs) this.#givenUp ??= failure;
  }
}
