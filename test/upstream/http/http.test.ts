import { brotliCompressSync, deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { orUnreadable } from '../../../src/base/errors.js';
import { Http } from '../../../src/upstream/http/http.js';
import { docsSite, status } from '../../support/docs.js';

const source = 'docs';

function client(patience = {}) {
  const http = new Http(false);
  Object.assign(http.patience, { retryMs: [1, 1] }, patience);
  return http;
}

const endless = (response) => {
  response.writeHead(200);
  const timer = setInterval(() => response.write('.'), 5);
  response.on('close', () => clearInterval(timer));
};

test.each([
  ['429', status(429, { 'retry-after': '0' }), 'answered 429'],
  ['503', status(503), 'answered 503'],
  ['reset', (response) => response.destroy(), 'cut the connection'],
  [
    'reply that is cut short',
    (response) => response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
    'cut the connection',
  ],
])('a %s is tried three times, and one that passes is got over', async (_name, fault, cause) => {
  let faults = 1;
  const site = await docsSite({
    down: fault,
    flaky: (response) => (faults-- > 0 ? fault(response) : response.end('ok')),
  });
  const http = client();
  await expect(http.get(new URL(`${site.url}/down`), { source })).rejects.toThrow(`${site.url} ${cause}`);
  expect(site.requests).toHaveLength(3);
  expect(String((await http.get(new URL(`${site.url}/flaky`), { source })).body)).toBe('ok');
});

test('a long Retry-After is neither waited for nor ignored', async () => {
  const site = await docsSite({ '*': status(429, { 'retry-after': '3600' }) });
  await expect(client().get(new URL(site.url), { source })).rejects.toThrow('answered 429');
  expect(site.requests).toHaveLength(1);
});

test('replies that never end cost one wait for the host, and other hosts are still read', async () => {
  const [dead, live] = await Promise.all([docsSite({ '*': endless }), docsSite({ '*': 'ok' })]);
  const http = client({ hostMs: 40 });
  const pages = Array.from({ length: 100 }, (_, page) => new URL(`${dead.url}/${page}`));
  const results = await Promise.all(pages.map((url) => orUnreadable(http.get(url, { source, timeoutMs: 50 }))));
  expect(new Set(results.map(String))).toEqual(
    new Set([`Unreadable: ${dead.url} did not finish its reply within 0.05 s`]),
  );
  expect(dead.requests.length).toBeLessThanOrEqual(6);
  expect((await http.get(new URL(live.url), { source })).status).toBe(200);
});

test('the size limit holds while streaming, and after unpacking', async () => {
  const site = await docsSite({
    flood: (response) => response.write(Buffer.alloc(2 << 20)),
    bomb: (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(Buffer.alloc(2 << 20))),
    packed: (response) => response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync('text')),
  });
  const get = (path) => client().get(new URL(`${site.url}/${path}`), { source, maxBytes: 1 << 20 });
  await expect(get('flood')).rejects.toThrow('/flood is over the limit of 1 MiB');
  await expect(get('bomb')).rejects.toThrow('/bomb is over the limit of 1 MiB');
  expect(String((await get('packed')).body)).toBe('text');
});

test('offline, nothing is asked, and that is no outage', async () => {
  const site = await docsSite({});
  await expect(new Http(true).get(new URL(site.url), { source })).rejects.toMatchObject({ problem: { skipped: true } });
  expect(site.requests).toEqual([]);
});

test('headers do not follow a redirect to another host', async () => {
  const files = await docsSite({ '*': 'file' });
  const site = await docsSite({
    a: status(302, { location: `${files.url}/b` }),
    loop: status(302, { location: '/loop' }),
  });
  const reply = await client().follow(new URL(`${site.url}/a`), { source, headers: { authorization: 'secret' } });
  expect(String(reply.body)).toBe('file');
  expect([site, files].map(({ requests }) => requests[0].headers.authorization)).toEqual(['secret', undefined]);
  await expect(client().follow(new URL(`${site.url}/loop`), { source })).rejects.toThrow('redirects without end');
});

test.each([
  ['br', brotliCompressSync('text')],
  ['deflate', deflateSync('text')],
  ['GZIP, br', brotliCompressSync(gzipSync('text'))],
])('a body in the coding %s is the same text, and a 304 that names it has no body', async (coding, packed) => {
  const headers = { 'content-encoding': coding };
  const site = await docsSite({
    page: (response) => response.writeHead(200, headers).end(packed),
    same: status(304, headers),
  });
  const get = (path) => client().get(new URL(`${site.url}/${path}`), { source });
  expect([String((await get('page')).body), (await get('same')).status]).toEqual(['text', 304]);
});

test('a body in a coding that is not known is unreadable', async () => {
  const site = await docsSite({ '*': (response) => response.writeHead(200, { 'content-encoding': 'lz9' }).end('?') });
  await expect(client().get(new URL(site.url), { source })).rejects.toThrow('content coding');
});

test('after a long Retry-After the whole host is left alone', async () => {
  const [site, http] = [await docsSite({ '*': status(429, { 'retry-after': '60' }) }), client()];
  const pages = Array.from({ length: 200 }, (_, page) => new URL(`${site.url}/${page}`));
  const results = await Promise.all(pages.map((url) => orUnreadable(http.get(url, { source }))));
  expect(new Set(results.map(String))).toEqual(new Set([`Unreadable: ${site.url} answered 429`]));
  expect(site.requests.length).toBeLessThanOrEqual(6);
});

test('Read the Docs gets under four requests a second', async () => {
  const [site, http] = [await docsSite({ '*': status(200, { 'x-rtd-project': 'widget' }) }), client()];
  const get = () => http.get(new URL(site.url), { source });
  await get();
  const start = performance.now();
  await Promise.all([get(), get()]);
  expect(performance.now() - start).toBeGreaterThan(250);
});
