import { spawn } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';

/** Answers git's smart HTTP with git's own backend. With `withholdsPacks` it lists refs, and answers 502 for a pack. */
export function serveGit(folder: string, request: IncomingMessage, response: ServerResponse, withholdsPacks = false) {
  const url = new URL(request.url ?? '', 'http://localhost');
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: folder,
    GIT_HTTP_EXPORT_ALL: '1',
    PATH_INFO: url.pathname.replace(/^.*\.git/, ''),
    QUERY_STRING: url.search.slice(1),
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers['content-type'],
    HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    GIT_PROTOCOL: String(request.headers['git-protocol'] ?? ''),
  };
  const backend = spawn('git', ['http-backend'], { env });
  const chunks: Buffer[] = [];
  request.pipe(backend.stdin).on('error', () => {});
  backend.stdout.on('data', (chunk) => chunks.push(chunk));
  backend.on('close', () => {
    const reply = Buffer.concat(chunks);
    if (withholdsPacks && reply.includes('packfile')) return void response.writeHead(502).end();
    const head = reply.indexOf('\r\n\r\n');
    const type = /content-type: (.*)/i.exec(reply.toString('latin1', 0, head))?.[1] ?? 'text/plain';
    response.writeHead(200, { 'content-type': type.trim() }).end(reply.subarray(head + 4));
  });
}
