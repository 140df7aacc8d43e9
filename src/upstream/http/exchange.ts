import { once as whenEmitted } from 'node:events';
import type { IncomingHttpHeaders } from 'node:http';
import type { LookupFunction } from 'node:net';
import { finished, type Readable } from 'node:stream';
import { urlToHttpOptions } from 'node:url';
import type { Dispatcher } from 'undici';
import { USER_AGENT } from '../../base/build.js';
import { codeOf, messageOf } from '../../base/errors.js';
import { inMiB } from '../../base/limits.js';
import { once } from '../../base/once.js';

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

export type Exchange = (url: URL, request: Request) => Promise<Reply | Failure>;

const PROXY_HINT = ' (a proxy is set, and the fault may be there)';
const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'cut the connection',
  UND_ERR_SOCKET: 'cut the connection',
  UND_ERR_RES_CONTENT_LENGTH_MISMATCH: 'cut the connection',
  EPIPE: 'cut the connection',
  ENOTFOUND: 'could not be looked up in DNS',
  EAI_AGAIN: 'could not be looked up in DNS',
};

/** A cache on the way may send a content coding that was not asked for. */
const DECODERS = new Map<string, 'unzipSync' | 'brotliDecompressSync'>([
  ...['gzip', 'x-gzip', 'deflate'].map((coding) => [coding, 'unzipSync'] as const),
  ['br', 'brotliDecompressSync'],
]);

/** Makes the function that sends one GET, through the proxy if there is one. `lookup` finds a host's address. */
export function exchangeThrough(proxy?: Dispatcher, lookup?: LookupFunction): Exchange {
  const send = proxy ? through(proxy) : direct(lookup);
  return async (url, request) => {
    const sent = { 'user-agent': USER_AGENT, 'accept-encoding': 'gzip', ...request.headers };
    const tooLarge: Failure = { kind: 'content', cause: `is over the limit of ${inMiB(request.maxBytes)}` };
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), request.timeoutMs);
    try {
      const { stream, ...head } = await send(url, { headers: sent, signal: deadline.signal });
      if (request.skipBody?.(head.headers)) {
        stream.on('error', () => {}).destroy();
        return { ...head, body: Buffer.alloc(0) };
      }
      let body = await readAtMost(stream, request.maxBytes);
      if (!body) return tooLarge;
      const named = String(head.headers['content-encoding'] ?? '').toLowerCase();
      const codings = named.split(/[\s,]+/).filter((coding) => coding && coding !== 'identity');
      // A 304 names the coding of the body that it does not send.
      for (const coding of body.length > 0 ? codings.reverse() : []) {
        const decoder = DECODERS.get(coding);
        if (!decoder) return { kind: 'content', cause: 'came in an unknown content coding' };
        body = (await import('node:zlib'))[decoder](body, { maxOutputLength: request.maxBytes });
      }
      return { ...head, body };
    } catch (error) {
      if (deadline.signal.aborted) {
        return { kind: 'time', cause: `did not finish its reply within ${request.timeoutMs / 1000} s` };
      }
      const code = codeOf(error) ?? messageOf(error);
      if (code === 'ERR_BUFFER_TOO_LARGE') return tooLarge;
      return {
        kind: 'connection',
        cause: `${CAUSES[code] ?? `could not be read (${code})`}${proxy ? PROXY_HINT : ''}`,
      };
    } finally {
      clearTimeout(timer);
    }
  };
}

type Send = (
  url: URL,
  sent: { headers: Record<string, string>; signal: AbortSignal },
) => Promise<Omit<Reply, 'body'> & { stream: Readable }>;

/** `node:http` takes half the time that undici does to load and to fetch a site, but knows no proxy. */
function direct(lookup?: LookupFunction): Send {
  // A connection that was made with one `lookup` must not serve a request that has another.
  const clientOf = once(async (protocol: string) => {
    const { get, Agent } = protocol === 'https:' ? await import('node:https') : await import('node:http');
    return { get, agent: new Agent({ keepAlive: true, timeout: 5000, lookup }) };
  });
  return async (url, { headers, signal }) => {
    const { get, agent } = await clientOf(url.protocol);
    signal.throwIfAborted();
    return new Promise((resolve, reject) => {
      const request = get(url, { headers, agent }, (stream) =>
        resolve({ status: stream.statusCode ?? 0, headers: stream.headers, stream }),
      ).on('error', reject);
      // Handing the signal to `get` would make each request watch its own streams, which adds up over a site.
      signal.onabort = () => request.destroy(signal.reason);
    });
  };
}

function through(proxy: Dispatcher): Send {
  return async (url, { headers, signal }) => {
    const { auth, path } = urlToHttpOptions(url);
    const login = auth ? { authorization: `Basic ${Buffer.from(auth).toString('base64')}` } : {};
    const options = { origin: url.origin, path: path ?? '/', method: 'GET', headers: { ...login, ...headers }, signal };
    // undici does not look at the signal while it connects.
    const late = whenEmitted(signal, 'abort').then(() => Promise.reject(signal.reason));
    const reply = await Promise.race([proxy.request(options), late]);
    return { status: reply.statusCode, headers: reply.headers, stream: reply.body };
  };
}

function readAtMost(stream: Readable, maxBytes: number): Promise<Buffer | undefined> {
  const chunks: Buffer[] = [];
  let size = 0;
  return new Promise((resolve, reject) => {
    finished(stream, (error) => (error ? reject(error) : resolve(Buffer.concat(chunks))));
    stream.on('data', (chunk: Buffer) => {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) resolve(void stream.destroy());
    });
  });
}
