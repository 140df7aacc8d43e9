import { createHash } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { pageReader } from '../../src/claims/evidence/page.js';
import { openUpstream } from '../../src/upstream/upstream.js';
import { type Files, tempFolder } from './folder.js';
import { serve } from './server.js';

type Route = string | Buffer | ((response: ServerResponse, request: IncomingMessage) => unknown);

export const version = (name: string) => ({ name, roles: [], commit: name });
export const V1 = version('v1.0.0');

export function html(main: string, { head = '', menu = '' } = {}) {
  return `<!doctype html><html><head><title>Widget</title>${head}</head><body><nav>${menu}</nav><main>${main}</main></body></html>`;
}

export const status =
  (code: number, headers = {}, body = '') =>
  (response: ServerResponse) =>
    response.writeHead(code, headers).end(body);

/** A site with ETags, whose `routes` a test may change between runs. `statuses` has what it answered. */
export async function docsSite(routes: Record<string, Route>) {
  const statuses: number[] = [];
  const server = await serve((request, response) => {
    response.on('finish', () => statuses.push(response.statusCode));
    const route = routes[request.url?.slice(1) ?? ''] ?? routes['*'] ?? status(404);
    if (typeof route === 'function') return route(response, request);
    const etag = `"${createHash('sha1').update(route).digest('hex')}"`;
    if (request.headers['if-none-match'] === etag) return response.writeHead(304).end();
    return response.writeHead(200, { etag, 'content-type': 'text/html' }).end(route);
  });
  return { ...server, routes, statuses, from: `${server.url}/{version}/` };
}

/** One run over these docs, with waits too short to notice. */
export function openDocsRun(docs: object, { cited = [] as string[], ...options }: Record<string, unknown> = {}) {
  const claims = [{ id: 'claim', says: '', evidence: (cited as string[]).map((page) => ({ page })) }];
  const subject = {
    git: '/nowhere',
    claims,
    track: [],
    issues: { from: 'none' },
    docs: { base: '/', ignore: [], ...docs },
  };
  const upstream = openUpstream(subject as never, { cache: tempFolder(), ...options });
  Object.assign(upstream.access.http.patience, { retryMs: [1, 1] });
  return upstream;
}

/** A run over a folder that has these files for v1.0.0. */
export function openFolder(files: Files, docs: object = {}) {
  const base = tempFolder(Object.fromEntries(Object.entries(files).map(([path, text]) => [`v1.0.0/${path}`, text])));
  return openDocsRun({ from: '{version}', base, ...docs });
}

export async function pageOf(name: string, text: string | Buffer, docs: object = {}) {
  const page = await openFolder({ [name]: text }, docs).docs.page(V1, name);
  if (!page) throw new Error(`${name} was not found`);
  return page;
}

export function readPage(upstream: ReturnType<typeof openUpstream>, evidence: object, at = V1) {
  return pageReader.read(evidence as never, { upstream, version: at });
}
