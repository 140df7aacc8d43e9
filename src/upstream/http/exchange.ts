import http, { type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { createGunzip } from 'node:zlib';
import { PACKAGE_VERSION } from '../../base/build.js';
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
  /** For the whole reply, since one that trickles is never idle. */
  timeoutMs: number;
  /** Says from the head of a reply that its body is of no use. */
  skipBody?(headers: IncomingHttpHeaders): boolean;
}

/** Why there is no reply to use. `cause` reads on from a URL, and is the same on every run. */
export interface Failure {
  kind: 'connection' | 'time' | 'size' | 'busy';
  cause: string;
}

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'refused the connection',
  ECONNRESET: 'cut the connection',
  EPIPE: 'cut the connection',
  ENOTFOUND: 'could not be looked up in DNS',
  EAI_AGAIN: 'could not be looked up in DNS',
};

const https = once(() => import('node:https'));

/** One GET. It uses `node:http`, which takes far less time for each request than `fetch` does. */
export async function exchange(url: URL, request: Request): Promise<Reply | Failure> {
  const { get } = url.protocol === 'https:' ? await https() : http;
  const headers = { 'user-agent': `stilltrue/${PACKAGE_VERSION}`, 'accept-encoding': 'gzip', ...request.headers };
  return new Promise((resolve) => {
    const finish = (result: Reply | Failure): void => {
      clearTimeout(timer);
      resolve(result);
    };
    const hangUp = (result: Reply | Failure): void => {
      finish(result);
      sent.destroy();
    };
    const fail = (error: Error): void => {
      const code = codeOf(error) ?? messageOf(error);
      hangUp({ kind: 'connection', cause: CAUSES[code] ?? `could not be read (${code})` });
    };
    const receive = (message: IncomingMessage): void => {
      const head = { status: message.statusCode ?? 0, headers: message.headers };
      message.on('error', fail);
      if (request.skipBody?.(head.headers)) {
        hangUp({ ...head, body: Buffer.alloc(0) });
        return;
      }
      const body = head.headers['content-encoding'] === 'gzip' ? message.pipe(createGunzip()) : message;
      const chunks: Buffer[] = [];
      let size = 0;
      body.on('error', fail);
      body.on('end', () => finish({ ...head, body: Buffer.concat(chunks) }));
      body.on('data', (chunk: Buffer) => {
        size += chunk.length;
        chunks.push(chunk);
        if (size <= request.maxBytes) return;
        hangUp({ kind: 'size', cause: `is over the limit of ${inMiB(request.maxBytes)}` });
        body.destroy();
      });
    };
    const sent = get(url, { headers }, receive).on('error', fail);
    const late: Failure = { kind: 'time', cause: `did not finish its reply within ${request.timeoutMs / 1000} s` };
    const timer = setTimeout(hangUp, request.timeoutMs, late);
  });
}
