import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { inMiB, MIB } from '../../base/limits.js';
import type { ScriptedReply } from '../../watch/experiment.js';

const MAX_REQUESTS = 1000;
const MAX_BODY_BYTES = 64 * MIB;
/** A client that gets the text and the cut together may drop the text, and so differ from run to run. */
const CUT_AFTER_MS = 200;

export interface SentRequest {
  method: string;
  path: string;
  body: string;
}

interface ScriptedServer {
  url: string;
  port: number;
  requests: SentRequest[];
  /** Aborted, with the reason in words, when the program sends more than is recorded. */
  flooded: AbortSignal;
  /** When the last reply ended; now, while one is under way. */
  lastBusy(): number;
  close(): void;
}

/** Serves `replies` in order on loopback, whatever is asked for. The last one repeats. */
export async function startServer(replies: ScriptedReply[]): Promise<ScriptedServer> {
  const requests: SentRequest[] = [];
  const flood = new AbortController();
  let [bytes, open, ended] = [0, 0, 0];
  const server = createServer({ requestTimeout: 0 }, (request, response) => {
    if (requests.length === MAX_REQUESTS) return flood.abort(`it sent over ${MAX_REQUESTS} requests`);
    const reply = replies[requests.length] ?? replies.at(-1) ?? { status: 404 };
    const sent = { method: request.method ?? '', path: request.url ?? '', body: '' };
    requests.push(sent);
    open++;
    response.on('close', () => {
      open--;
      ended = performance.now();
    });
    request.setEncoding('utf8').on('data', (chunk: string) => {
      bytes += Buffer.byteLength(chunk);
      if (bytes > MAX_BODY_BYTES) flood.abort(`it sent over ${inMiB(MAX_BODY_BYTES)} of requests`);
      else sent.body += chunk;
    });
    request.on('end', () => send(reply, response));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: `http://127.0.0.1:${port}`,
    port,
    requests,
    flooded: flood.signal,
    lastBusy: () => (open > 0 ? performance.now() : ended),
    close: () => server.close().closeAllConnections(),
  };
}

function send(reply: ScriptedReply, response: ServerResponse): void {
  const content = contentOf(reply);
  response.statusCode = reply.status ?? 200;
  if (content) response.setHeader('content-type', content.type);
  for (const [name, value] of Object.entries(reply.headers ?? {})) response.setHeader(name, value);
  if ((reply.then ?? 'end') === 'end') {
    response.end(content?.text);
    return;
  }
  // With nothing to send, the cut or the stall comes before the status line.
  if (content || reply.status || reply.headers) response.flushHeaders();
  if (content?.text) response.write(content.text);
  if (reply.then === 'cut') setTimeout(() => response.socket?.end(), CUT_AFTER_MS).unref();
}

function contentOf({ events, json, body }: ScriptedReply): { type: string; text: string } | undefined {
  if (events) return { type: 'text/event-stream', text: events.map(eventText).join('') };
  if (json === undefined) return body === undefined ? undefined : { type: 'text/plain; charset=utf-8', text: body };
  const isWrittenOut = typeof json === 'string' && /^\s*[[{]/.test(json);
  return { type: 'application/json', text: isWrittenOut ? json : JSON.stringify(json) };
}

function eventText(event: string | object): string {
  const text = typeof event === 'string' ? event.trimEnd() : JSON.stringify(event);
  return `${/^(event|data|id|retry)?:/.test(text) ? text : `data: ${text.replaceAll('\n', '\ndata: ')}`}\n\n`;
}
