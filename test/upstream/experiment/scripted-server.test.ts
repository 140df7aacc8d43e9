// biome-ignore-all lint/suspicious/noThenProperty: it is the watch's key
import { expect, onTestFinished, test } from 'vitest';
import { startServer } from '../../../src/upstream/experiment/scripted-server.js';

async function serving(...replies) {
  const server = await startServer(replies);
  onTestFinished(server.close);
  return server;
}

test('replies come in order, the last one repeats, and each request is recorded', async () => {
  const server = await serving({ status: 429, headers: { 'retry-after': '1' }, body: 'Wait' }, { json: { n: 1 } });
  const first = await fetch(`${server.url}/a`, { method: 'POST', body: 'é' });
  expect([first.status, first.headers.get('retry-after'), await first.text()]).toEqual([429, '1', 'Wait']);
  for (const _ of [2, 3]) expect(await (await fetch(server.url)).json()).toEqual({ n: 1 });
  expect(server.requests).toHaveLength(3);
  expect(server.requests[0]).toEqual({ method: 'POST', path: '/a', body: 'é' });
});

test('events are framed, unless they are already', async () => {
  const reply = await fetch((await serving({ events: ['a\nb', { n: 1 }, 'event: stop\ndata: {}'] })).url);
  expect(reply.headers.get('content-type')).toBe('text/event-stream');
  expect(await reply.text()).toBe('data: a\ndata: b\n\ndata: {"n":1}\n\nevent: stop\ndata: {}\n\n');
});

test('a cut comes after the events, after the headers, or before anything', async () => {
  const { url } = await serving({ events: ['Hi'], then: 'cut' }, { events: [], then: 'cut' }, { then: 'cut' });
  const reader = (await fetch(url)).body.getReader();
  expect(Buffer.from((await reader.read()).value).toString()).toBe('data: Hi\n\n');
  await expect(reader.read()).rejects.toThrow('terminated');
  await expect((await fetch(url)).text()).rejects.toThrow('terminated');
  await expect(fetch(url)).rejects.toThrow('fetch failed');
});

test('a stall lasts until the client gives up', async () => {
  const { url } = await serving({ events: ['Hi'], then: 'stall' });
  const whole = fetch(url, { signal: AbortSignal.timeout(400) }).then((reply) => reply.text());
  await expect(whole).rejects.toThrow(/abort/);
});
