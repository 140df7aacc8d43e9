import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { finished } from 'node:stream';
import { codeOf, messageOf, UsageError } from '../base/errors.js';

export interface RouteReply {
  status: number;
  type: string;
  body: string;
  headers?: Record<string, string>;
}

export function json(status: number, data: object): RouteReply {
  return { status, type: 'application/json', body: `${JSON.stringify(data)}\n` };
}

export interface Route {
  method: 'GET' | 'POST';
  answer(request: IncomingMessage): RouteReply | Promise<RouteReply>;
}

/** GitHub gives up on a delivery after this long, so nobody needs longer to send a request. */
const REQUEST_MS = 10_000;

const LISTEN_ADVICE: Record<string, string> = {
  EADDRINUSE: 'the port is in use; give another with --port, or --port 0 for any free one',
  EACCES: 'this user may not use that port; give another with --port',
  EADDRNOTAVAIL: 'that is not an address of this machine; give another with --host',
};

/** Serves `routes`, by path. */
export function createRouter(routes: Map<string, Route>, onError: (error: unknown) => void): Server {
  const timeouts = { requestTimeout: REQUEST_MS, headersTimeout: REQUEST_MS, connectionsCheckingInterval: 1000 };
  return createServer(timeouts, async (request, response) => {
    const { status, type, body, headers } = await route(routes, request).catch((error: unknown) => {
      onError(error);
      return json(500, { error: "see the daemon's log" });
    });
    response.writeHead(status, {
      'content-type': `${type}; charset=utf-8`,
      'content-length': Buffer.byteLength(body),
      'cache-control': 'no-cache',
      'x-content-type-options': 'nosniff',
      ...headers,
    });
    response.write(body);
    // The rest of a refused body is thrown away first, since closing on a sender would hide the refusal from it.
    finished(request.resume(), () => response.end());
  });
}

async function route(routes: Map<string, Route>, request: IncomingMessage): Promise<RouteReply> {
  const found = routes.get(request.url?.replace(/(?<=.)\/?(\?.*)?$/, '') ?? '');
  if (!found) return json(404, { error: 'there is no such route' });
  if (found.method === (request.method === 'HEAD' ? 'GET' : request.method)) return found.answer(request);
  return { ...json(405, { error: `use ${found.method}` }), headers: { allow: found.method } };
}

/** Gives the address that the server listens on. */
export async function listen(server: Server, host: string, port: number): Promise<string> {
  try {
    await once(server.listen(port, host), 'listening');
  } catch (error) {
    throw new UsageError(
      `cannot listen on ${host} port ${port}: ${LISTEN_ADVICE[codeOf(error) ?? ''] ?? messageOf(error)}`,
    );
  }
  const bound = server.address() as AddressInfo;
  return `http://${isIPv6(bound.address) ? `[${bound.address}]` : bound.address}:${bound.port}`;
}
