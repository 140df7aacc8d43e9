import { spawn } from 'node:child_process';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { buffer } from 'node:stream/consumers';

/** Answers git's smart HTTP for a repository, with git's own backend. */
export class GitServer {
  /** Whether it lists refs, and answers 502 for a pack. */
  withholdsPacks = false;
  readonly #replies = new Map<string, Promise<Buffer>>();

  constructor(private readonly folder: string) {}

  /** The same request gets the same reply, with no new process, until this is called. */
  refresh() {
    this.#replies.clear();
  }

  async answer(request: IncomingMessage, response: ServerResponse) {
    const sent = await buffer(request).catch(() => undefined);
    if (!sent) return;
    const key = `${request.url} ${sent.toString('base64')}`;
    if (!this.#replies.has(key)) this.#replies.set(key, this.#backend(request, sent));
    const reply = await this.#replies.get(key);
    if (this.withholdsPacks && reply.includes('packfile')) return void response.writeHead(502).end();
    const head = reply.indexOf('\r\n\r\n');
    const type = /content-type: (.*)/i.exec(reply.toString('latin1', 0, head))?.[1] ?? 'text/plain';
    response.writeHead(200, { 'content-type': type.trim() }).end(reply.subarray(head + 4));
  }

  #backend({ url = '', method, headers }: IncomingMessage, sent: Buffer) {
    const [path, query] = url.split('?');
    const env = {
      PATH: process.env.PATH,
      GIT_PROJECT_ROOT: this.folder,
      GIT_HTTP_EXPORT_ALL: '1',
      PATH_INFO: path.replace(/^.*\.git/, ''),
      QUERY_STRING: query,
      REQUEST_METHOD: method,
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
      GIT_PROTOCOL: String(headers['git-protocol'] ?? ''),
    };
    const backend = spawn('git', ['http-backend'], { env });
    backend.stdin.on('error', () => {}).end(sent);
    return buffer(backend.stdout);
  }
}
