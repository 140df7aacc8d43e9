import type { IncomingMessage } from 'node:http';
import { Webhooks } from '@octokit/webhooks';
import { LRUCache } from 'lru-cache';
import { fingerprint } from '../base/digest.js';
import { inMiB, MIB } from '../base/limits.js';
import { type Hint, hintOf } from './concern.js';
import { json, type RouteReply } from './server.js';

/** GitHub sends no more. */
export const BODY_BYTES = 25 * MIB;
/** A body must be held until its signature can be checked, so strangers get only this much memory between them. */
const UNVERIFIED_BYTES = 2 * BODY_BYTES;
export const IDS_KEPT = 10_000;

const TOO_LARGE = json(413, { error: `the body is over the limit of ${inMiB(BODY_BYTES)}` });
const TOO_BUSY = json(503, { error: 'too many large bodies are arriving at once' });
const UNSIGNED = json(401, { error: 'X-Hub-Signature-256 is missing, or was not made with STILLTRUE_WEBHOOK_SECRET' });

/** Answers `POST /webhook`. The library's own middleware would read a body of any size. */
export class WebhookRoute {
  readonly #webhooks: Webhooks;
  readonly #ids = new LRUCache<string, true>({ max: IDS_KEPT });
  #held = 0;

  /** `offer` gives the names of the watches that a hint concerns. */
  constructor(
    secret: string,
    readonly offer: (hint: Hint) => string[],
  ) {
    this.#webhooks = new Webhooks({ secret });
  }

  async answer(request: IncomingMessage): Promise<RouteReply> {
    const header = (name: string): string => String(request.headers[name] ?? '');
    const [signature, event, id] = [
      header('x-hub-signature-256'),
      header('x-github-event'),
      header('x-github-delivery'),
    ];
    if (Number(header('content-length')) > BODY_BYTES) return TOO_LARGE;
    if (!/^sha256=[\da-f]{64}$/.test(signature)) return UNSIGNED;
    const body = await this.#read(request);
    if (typeof body !== 'string') return body;
    if (!body || !(await this.#webhooks.verify(body, signature))) return UNSIGNED;
    if (!event || !id) return json(400, { error: 'X-GitHub-Event and X-GitHub-Delivery are required' });

    const payload = payloadOf(body);
    if (payload === undefined) return json(400, { error: 'the body is not JSON' });
    if (this.#isRepeat(id)) return json(200, { watches: [], ignored: 'this delivery was received before' });
    const hint = hintOf(event, payload);
    const watches = hint ? this.offer(hint) : [];
    return watches.length > 0 ? json(202, { watches }) : json(200, { watches, ignored: 'it concerns no watch' });
  }

  async #read(request: IncomingMessage): Promise<string | RouteReply> {
    const chunks: Buffer[] = [];
    let size = 0;
    try {
      for await (const chunk of request.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
        size += chunk.length;
        this.#held += chunk.length;
        if (size > BODY_BYTES) return TOO_LARGE;
        if (this.#held > UNVERIFIED_BYTES) return TOO_BUSY;
        chunks.push(chunk);
      }
      return Buffer.concat(chunks).toString();
    } catch {
      return json(400, { error: 'the body was cut off' });
    } finally {
      this.#held -= size;
    }
  }

  #isRepeat(id: string): boolean {
    const key = fingerprint(id);
    if (this.#ids.has(key)) return true;
    this.#ids.set(key, true);
    return false;
  }
}

/** GitHub sends JSON, or a form with the JSON in one field. */
function payloadOf(body: string): unknown {
  try {
    return JSON.parse(body.startsWith('payload=') ? (new URLSearchParams(body).get('payload') ?? '') : body);
  } catch {
    return undefined;
  }
}
