import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { completed, mistakeIn, operationOf, resolved } from './openapi.js';
import { serve } from './server.js';

export type Reply = [status: number, body?: unknown, headers?: Record<string, string>];

export interface Call {
  method: string;
  /** Without the `/api/v3` of GitHub Enterprise Server. */
  path: string;
  url: URL;
  fields: Record<string, string>;
  request: IncomingMessage;
  /** For a fault that is no reply, such as a cut connection. */
  response: ServerResponse;
}

const BASIC_ERROR = { $ref: '#/components/schemas/basic-error' };
/** GitHub's docs allow these from every operation: redirects, conditional requests, tokens, limits and outages. */
const ANYWHERE = [301, 304, 307, 401, 403, 429, 500, 502, 503];
const jsonSchemaOf = (node) => resolved(node)?.content?.['application/json']?.schema;

export const invalid = (field: string, code = 'invalid'): Reply => [
  422,
  { message: 'Validation Failed', documentation_url: 'https://docs.github.com/rest', errors: [{ field, code }] },
];

/**
 * A REST server that is held to GitHub's OpenAPI description. A request that is not described is refused, and each
 * reply is completed and validated. Either mistake also fails the test, unless the test takes it out of `mistakes`.
 */
export async function strictGitHub(answer: (call: Call) => Reply | undefined | Promise<Reply | undefined>) {
  const mistakes: string[] = [];
  const cursors = new Set<string>();
  onTestFinished(() => expect(mistakes).toEqual([]));
  const server = await serve(async (request, response) => {
    const sent = await text(request).catch(() => undefined);
    if (sent === undefined) return;
    const [method, url] = [request.method ?? '', new URL(request.url ?? '', server.url)];
    const path = url.pathname.replace(/^\/api\/v3/, '');
    const call = { method, path, url, fields: sent ? JSON.parse(sent) : {}, request, response };
    // Redirects name a repository by its id.
    const operation = operationOf(method, path.replace(/^\/repositories\/\d+/, '/repos/owner/name'));
    const send = ([status, body, headers]: Reply) =>
      response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
    const refuse = (mistake: string, reply: Reply) => {
      mistakes.push(`${method} ${path}: ${mistake}`);
      send(reply);
    };
    if (!operation) return refuse('no such operation', [404, { message: 'Not Found' }]);
    const [stray] = strayIn(call, operation, cursors);
    if (stray) return refuse(`"${stray}" is not as described`, invalid(stray));
    const reply = await answer(call);
    if (!reply) return;
    for (const [, cursor] of reply[2]?.link?.matchAll(/after=(\w+)/g) ?? []) cursors.add(cursor);
    try {
      send(described(reply, operation));
    } catch (error) {
      refuse(`the reply: ${error.message}`, [500, {}]);
    }
  });
  return { ...server, mistakes };
}

/** The parameters and fields that the operation does not have, or not with that value. */
function strayIn({ url, fields }: Call, operation, cursors: Set<string>): string[] {
  const parameters = (operation.parameters ?? []).map(resolved).filter((each) => each.in === 'query');
  const query = [...url.searchParams].filter(([name, typed]) => {
    // A cursor is no parameter of the operation, and is good only as a link to the next page gave it.
    if (name === 'after' && cursors.has(typed)) return false;
    const schema = parameters.find((each) => each.name === name)?.schema;
    return !schema || mistakeIn(schema.type === 'integer' ? Number(typed) : typed, schema);
  });
  const { properties = {}, required = [] } = jsonSchemaOf(operation.requestBody) ?? {};
  const body = Object.entries(fields).filter(
    ([name, value]) => !properties[name] || mistakeIn(value, properties[name]),
  );
  return [...query, ...body].map(([name]) => name).concat(required.filter((name) => !(name in fields)));
}

function described([status, body, headers]: Reply, { responses }): Reply {
  if (!responses[status] && !ANYWHERE.includes(status)) throw new Error(`status ${status} is not described`);
  if (status === 304) return [status, undefined, headers];
  const schema = jsonSchemaOf(responses[status]) ?? BASIC_ERROR;
  const whole = completed(body, schema);
  const mistake = mistakeIn(whole, schema);
  if (mistake) throw new Error(mistake);
  return [status, whole, headers];
}
