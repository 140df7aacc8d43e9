import { once } from 'node:events';
import http, { type IncomingHttpHeaders } from 'node:http';
import type { Readable } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import type { Dispatcher } from 'undici';
import { USER_AGENT } from '../../base/build.js';
import { codeOf, messageOf } from '../../base/errors.js';
import { inMiB } from '../../base/limits.js';
import { decoded } from './content-coding.js';

export interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Buffer;
}

export interface Request {
  headers?: Record<string, string>;
  maxBytes: number;
  /** The limit for the whole reply. A limit on idle time would never end a reply that trickles. */
  timeoutMs: number;
  /** Decides from the headers that the body is of no use, so that it is not downloaded. */
  skipBody?(headers: IncomingHttpHeaders): boolean;
}

/**
 * Why there is no reply to use. `cause` completes a sentence that starts with the URL, and is the same on every run.
 */
export interface Failure {
  kind: 'connection' | 'time' | 'content' | 'busy';
  cause: string;
}

const PROXY_HINT = ' (a proxy is set, and the fault may be there)';
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'cut the connection',
  UND_ERR_SOCKET: 'cut the connection',
  EPIPE: 'cut the connection',
  ENOTFOUND: 'could not be looked up in DNS',
  EAI_AGAIN: 'could not be looked up in DNS',
};

/** One GET. */
export async function exchange(url: URL, request: Request, proxy?: Dispatcher): Promise<Reply | Failure> {
  const headers = { 'user-agent': USER_AGENT, 'accept-encoding': 'gzip', ...request.headers };
  const tooLarge: Failure = { kind: 'content', cause: `is over the limit of ${inMiB(request.maxBytes)}` };
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), request.timeoutMs);
  try {
    const sent = { headers, signal: deadline.signal };
    const { stream, ...head } = await (proxy ? sendThrough(proxy, url, sent) : send(url, sent));
    if (request.skipBody?.(head.headers)) {
      stream.on('error', () => {}).destroy();
      return { ...head, body: Buffer.alloc(0) };
    }
    const raw = await readAtMost(stream, request.maxBytes);
    if (!raw) return tooLarge;
    const body = await decoded(raw, String(head.headers['content-encoding'] ?? ''), request.maxBytes);
    return body ? { ...head, body } : { kind: 'content', cause: 'came in a content coding that was not asked for' };
  } catch (error) {
    if (deadline.signal.aborted) {
      return { kind: 'time', cause: `did not finish its reply within ${request.timeoutMs / 1000} s` };
    }
    const code = codeOf(error) ?? messageOf(error);
    if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge;
    return { kind: 'connection', cause: `${CAUSES[code] ?? `could not be read (${code})`}${proxy ? PROXY_HINT : ''}` };
  } finally {
    clearTimeout(timer);
  }
}

interface Sent {
  headers: Record<string, string>;
  signal: AbortSignal;
}

type Head = Omit<Reply, 'body'> & { stream: Readable };

/** `node:http` needs no loading, and takes far less time for each request than `fetch` does. */
async function send(url: URL, { headers, signal }: Sent): Promise<Head> {
  const { get } = url.protocol === 'https:' ? await import('node:https') : http;
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const receive = (stream: http.IncomingMessage): void =>
      resolve({ status: stream.statusCode ?? 0, headers: stream.headers, stream });
    const request = get(url, { headers }, receive).on('error', reject);
    // Handing the signal to `get` would make each request watch its own streams, which adds up over a site.
    signal.onabort = () => request.destroy(signal.reason);
  });
}

async function sendThrough(proxy: Dispatcher, url: URL, { headers, signal }: Sent): Promise<Head> {
  const { auth, path } = urlToHttpOptions(url);
  const login = auth ? { authorization: `Basic ${Buffer.from(auth).toString('base64')}` } : {};
  const options = { origin: url.origin, path: path ?? '/', method: 'GET', headers: { ...login, ...headers }, signal };
  // undici does not look at the signal while it waits for a tunnel.
  const late = once(signal, 'abort').then(() => Promise.reject(signal.reason));
  const reply = await Promise.race([proxy.request(options), late]);
  return { status: reply.statusCode, headers: reply.headers, stream: reply.body };
}

async function readAtMost(stream: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > maxBytes) return undefined;
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}
