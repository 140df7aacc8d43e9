import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { createRouter, listen } from '../../src/daemon/server.js';
import { BODY_BYTES, IDS_KEPT, WebhookRoute } from '../../src/daemon/webhook.js';
import { deliver, PUSH, SECRET, signed } from './running.js';

/** The route alone, with a record of each hint that would have caused a run. */
async function listening() {
  const hints: unknown[] = [];
  const route = new WebhookRoute(SECRET, (hint) => [`watch ${hints.push(hint)}`]);
  const server = createRouter(
    new Map([['/webhook', { method: 'POST', answer: (each) => route.answer(each) }]]),
    (error) => hints.push(error),
  );
  onTestFinished(() => void server.close().closeAllConnections());
  return { hints, route, url: await listen(server, '127.0.0.1', 0) };
}

/** Starts a request and never ends it, so a reply shows that the daemon did not wait for the rest. */
function unfinished(url: string, headers: object, bytes: number) {
  const sending = request(`${url}/webhook`, { method: 'POST', headers: { ...signed('{}'), ...headers } });
  onTestFinished(() => void sending.destroy());
  sending.on('error', () => {}).write(Buffer.alloc(bytes));
  const status = new Promise((resolve) => sending.on('response', ({ statusCode }) => resolve(statusCode)));
  return { sending, status };
}

test('a signed delivery is taken once, as JSON or as a form, in any language', async () => {
  const { url, hints } = await listening();
  const payload = { ...PUSH, message: '再試行 🔑'.repeat(20_000) };
  expect(await deliver(url, payload, { 'x-github-delivery': 'one' })).toEqual({ status: 202, watches: ['watch 1'] });
  expect(await deliver(url, payload, { 'x-github-delivery': 'one' })).toMatchObject({ status: 200, watches: [] });
  expect((await deliver(url, String(new URLSearchParams({ payload: JSON.stringify(PUSH) })))).status).toBe(202);
  expect(hints).toEqual(Array(2).fill({ repo: 'acme/widget', tag: false, branch: 'main' }));
});

test('a wrong signature causes nothing, and does not use up the delivery id', async () => {
  const { url, hints } = await listening();
  const id = { 'x-github-delivery': 'one' };
  for (const signature of ['', 'sha256=00', signed(JSON.stringify(PUSH), 'another')['x-hub-signature-256']]) {
    expect((await deliver(url, PUSH, { ...id, 'x-hub-signature-256': signature })).status).toBe(401);
  }
  expect((await deliver(url, '')).status).toBe(401);
  expect(hints).toEqual([]);
  expect((await deliver(url, PUSH, id)).status).toBe(202);
});

test('what is signed but makes no sense causes nothing', async () => {
  const { url, hints } = await listening();
  expect((await deliver(url, '{"ref":')).status).toBe(400);
  expect((await deliver(url, PUSH, { 'x-github-event': '' })).status).toBe(400);
  expect((await deliver(url, 'null')).status).toBe(200);
  expect((await deliver(url, { zen: 'Hello' }, { 'x-github-event': 'ping' })).status).toBe(200);
  expect(hints).toEqual([]);
});

test('a body that is over the limit, or has no signature, is refused before it has been sent', async () => {
  const { url, hints } = await listening();
  expect(await unfinished(url, { 'content-length': BODY_BYTES + 1 }, 1).status).toBe(413);
  expect(await unfinished(url, { 'x-hub-signature-256': '' }, 1).status).toBe(401);
  expect(await unfinished(url, { 'transfer-encoding': 'chunked' }, BODY_BYTES + 1).status).toBe(413);
  expect(hints).toEqual([]);
});

test('a sender that reads only after writing everything still sees the refusal', async () => {
  const { url } = await listening();
  const { sending, status } = unfinished(url, { 'content-length': BODY_BYTES + 1, connection: 'close' }, BODY_BYTES);
  await once(sending.end('x'), 'finish');
  expect(await status).toBe(413);
});

test('unverified bodies share a bounded memory, which a sender that leaves gives back', async () => {
  const { url } = await listening();
  const senders = [1, 2, 3].map(() => unfinished(url, {}, BODY_BYTES - 1));
  expect(await Promise.race(senders.map(({ status }) => status))).toBe(503);
  for (const { sending } of senders) sending.destroy();
  const large = { ...PUSH, padding: 'x'.repeat(BODY_BYTES - 1000) };
  await expect.poll(async () => (await deliver(url, large)).status, { timeout: 60_000 }).toBe(202);
});

test('only the newest delivery ids are kept', async () => {
  const { route } = await listening();
  const body = JSON.stringify(PUSH);
  const headers = signed(body);
  const status = async (id: number) => {
    const arriving = Object.assign(Readable.from([Buffer.from(body)]), {
      headers: { ...headers, 'x-github-delivery': `${id}` },
    });
    return (await route.answer(arriving as unknown as IncomingMessage)).status;
  };
  for (let id = 0; id <= IDS_KEPT; id++) await status(id);
  expect([await status(1), await status(0)]).toEqual([200, 202]);
});
