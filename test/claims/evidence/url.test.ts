import { expect, test } from 'vitest';
import { urlReader } from '../../../src/claims/evidence/url.js';
import { docsSite, html, openDocsRun, status, V1 } from '../../support/docs.js';

async function read(route, evidence = {}) {
  const site = await docsSite({ 'v1.0.0/a': route, 'v1.0.0/b': html('Text'), 'latest/a': html('Text') });
  return urlReader.read({ url: `${site.from}a`, ...evidence }, { upstream: openDocsRun({ from: '.' }), version: V1 });
}

test.each([
  [html('Text'), {}, 'HTTP 200'],
  [status(302, { location: 'b' }), {}, 'HTTP 200'],
  [status(301, { location: 'b' }), { status: 301 }, 'HTTP 301'],
  [status(404), { status: 404 }, 'HTTP 404'],
  [status(503), { status: 503 }, 'HTTP 503'],
  [(response) => response.writeHead(200, { 'content-type': 'application/zip' }).write('endless'), {}, 'HTTP 200'],
])('the expected status is found (%#)', async (route, evidence, quote) => {
  expect(await read(route, evidence)).toEqual({ found: true, quote, url: expect.stringMatching(/\/v1\.0\.0\/a$/) });
});

test('another status speaks against the claim, unless the expected one would have', async () => {
  expect(await read(status(404))).toMatchObject({ found: true, against: true, quote: 'HTTP 404, not 200' });
  expect(await read(status(404), { refutes: true })).toMatchObject({ found: false });
});

test.each([
  [status(429), 'answered 429'],
  [status(502), 'answered 502'],
  [status(403), 'answered 403'],
  [html('<h1>Just a moment...</h1>'), 'is a bot challenge'],
  [html('<h1>Page not found</h1>'), 'is a "not found" page'],
  [status(302, { location: '/latest/a' }), 'redirects out of this version'],
])('a reply that says nothing about the address is unknown (%#)', async (route, cause) => {
  await expect(read(route, { status: 404 })).rejects.toMatchObject({
    problem: { source: 'url', message: expect.stringContaining(cause) },
  });
});
