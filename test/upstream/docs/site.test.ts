import { describe, expect, test } from 'vitest';
import { orUnreadable, Unreadable, VersionGone } from '../../../src/base/errors.js';
import { docsSite, html, openDocsRun, readPage, status, V1 } from '../../support/docs.js';
import { tempFolder } from '../../support/folder.js';

const retries = (times) => html(`<h1 id="r">Retries</h1><p>It retries ${times} times.</p>`);
const EVIDENCE = { page: 'a.html', match: 'retries (\\d+) times' };
const refresh = (target) => `<meta http-equiv="Refresh" content="0; URL='${target}'"><p>Redirecting…</p>`;

describe('a 200 that is not the page is unknown, and the page is read again when it returns', () => {
  test.each([
    ['', 'is empty'],
    [html(' '), 'has no text'],
    [html('<h1>Welcome</h1><form><input name=u><input type=password></form>'), 'is a login page'],
    [html('<h1>Sign in</h1><form><button>Go</button></form>'), 'is a login page'],
    ['<title>Acme</title><p>Please log in to continue.</p>', 'is a login page'],
    ['<title>Just a moment...</title><main><h1>docs.example</h1></main>', 'is a bot challenge'],
    [html('<p>Checking your browser before you go on.</p>'), 'is a bot challenge'],
    [html('<h1>Document not found (404)</h1><p>Try the search.</p>'), 'is a "not found" page'],
    [html('<h1>404 - Page Not Found</h1><p>Nothing at <code>/a.html</code>.</p>'), 'is a "not found" page'],
    [html('<h1>Oops</h1><p>The page you’re looking for has moved.</p>'), 'is a "not found" page'],
    ['<title>404 | Widget</title><main><p>Nothing here.</p></main>', 'is a "not found" page'],
    ['Not Found', 'is a "not found" page'],
    [html('<h1>Too many requests</h1>'), 'is an outage notice'],
    [html('<h1>Something went wrong</h1>'), 'is an outage notice'],
    [html('<div>Loading...</div>'), 'is an outage notice'],
    [html('<h1>Down for maintenance</h1>'), 'is an outage notice'],
    ['<div id="app"><h1>Retries</h1><p>It retries 9 times.</p></div>', 'has nothing that matches docs.content (main)'],
  ])('%s', async (standIn, cause) => {
    // The stand-in comes under the validator of the real page, as from a proxy.
    let body = standIn;
    const site = await docsSite({
      'v1.0.0/a.html': (response, request) =>
        response.writeHead(request.headers['if-none-match'] ? 304 : 200, { etag: '"1"' }).end(body),
    });
    const cache = tempFolder();
    const run = () => readPage(openDocsRun({ from: site.from, content: 'main' }, { cache }), EVIDENCE);
    await expect(run()).rejects.toThrow(`${site.url}/v1.0.0/a.html ${cause}`);
    body = retries(2);
    expect(await run()).toMatchObject({ value: '2' });
  });
});

test.each([
  '<h1>Login</h1><p>Run <code>widget login</code> to sign in to continue.</p>',
  '<h1>Sign in</h1><p>Sessions last 30 days.</p>',
  '<h1>Handling 404 errors</h1><p>A page that is not found gives a 404.</p>',
  '<h1>404 Not Found</h1><p>The API answers:</p><pre>{ "error": "not found" }</pre>',
  '<h1>Page not found</h1><p>Set <code>not_found_page</code> to change this page.</p>',
  `<h1>Forms</h1><input type=password><p>${'A password field hides what is typed. '.repeat(20)}</p>`,
  '<h1>Access denied</h1><p>Add the user to the <code>widget</code> group.</p>',
])('a docs page on such a subject is read: %s', async (main) => {
  const site = await docsSite({ 'v1.0.0/a.html': html(main) });
  expect(await readPage(openDocsRun({ from: site.from }), { page: 'a.html' })).toMatchObject({ found: true });
});

describe('a 404', () => {
  test.each([
    ['the front page', { 'v1.0.0/': retries(1) }, {}],
    ['a bare listing of the folder', { 'v1.0.0/': '<ul><li><a href="b.html">b.html</a></ul>' }, { content: 'main' }],
    ['the index', { 'v1.0.0/toc.html': '<nav><a href="b.html">B</a></nav>' }, { index: 'toc.html' }],
    ['another cited page', { 'v1.0.0/': status(403), 'v1.0.0/b.html': retries(1) }, {}],
  ])('is one missing page when %s answers', async (_name, routes, docs) => {
    const site = await docsSite(routes);
    const run = openDocsRun({ from: site.from, ...docs }, { cited: ['a.html', 'b.html'] });
    expect(await readPage(run, EVIDENCE)).toMatchObject({ found: false, reason: 'there is no page a.html' });
    expect(await run.docs.serves(V1)).toBe(true);
  });

  test.each([
    ['is a 404 too', status(404)],
    ['leads to another version', status(302, { location: '/v2.0.0/' })],
    ['says "not found"', html('<h1>Not found</h1>')],
  ])('is a version that is gone when its front page %s', async (_name, front) => {
    const site = await docsSite({ 'v1.0.0/': front, 'v2.0.0/': retries(1) });
    const run = openDocsRun({ from: site.from }, { cited: ['a.html', 'b.html'] });
    await expect(readPage(run, EVIDENCE)).rejects.toBeInstanceOf(VersionGone);
    await expect(run.docs.list(V1)).rejects.toBeInstanceOf(VersionGone);
    expect(await run.docs.serves(V1)).toBe(false);
  });

  test('is neither when the rest of the site is down', async () => {
    const site = await docsSite({ 'v1.0.0/a.html': status(404), '*': status(500) });
    expect((await orUnreadable(readPage(openDocsRun({ from: site.from }), EVIDENCE))).constructor).toBe(Unreadable);
  });
});

describe.each([
  ['status', (location) => status(301, { location })],
  ['meta refresh', refresh],
])('a redirect by %s', (_name, redirect) => {
  test('is followed to another page or host within the version', async () => {
    const moved = await docsSite({ 'docs/v1.0.0/c.html': retries(2) });
    const site = await docsSite({
      'v1.0.0/a.html': redirect('b.html'),
      'v1.0.0/b.html': redirect(`${moved.url}/docs/v1.0.0/c.html`),
    });
    const seen = await readPage(openDocsRun({ from: site.from }), EVIDENCE);
    expect(seen).toMatchObject({ value: '2', url: `${moved.url}/docs/v1.0.0/c.html#r` });
  });

  test.each(['/latest/a.html', '/v1.0.0-rc1/a.html', '/login?next=/v1.0.0/a.html'])(
    'to %s is unknown',
    async (target) => {
      const site = await docsSite({ 'v1.0.0/a.html': redirect(target), '*': retries(9) });
      const { message } = await orUnreadable(readPage(openDocsRun({ from: site.from }), EVIDENCE));
      expect(message).toBe(
        `${site.url}/v1.0.0/a.html redirects out of this version, to ${site.url}${target.split('?')[0]}`,
      );
    },
  );
});

test('a later run asks conditionally, and sees a change whatever an earlier run saved', async () => {
  const page = (times) => html(`<p id="old">It retries 1 times.</p><p id="new">It retries ${times} times.</p>`);
  const site = await docsSite({ 'v1.0.0/a.html': page(2) });
  const cache = tempFolder();
  const run = async (content) => (await readPage(openDocsRun({ from: site.from, content }, { cache }), EVIDENCE)).value;
  expect([await run('#old'), await run('#old'), await run('#new')]).toEqual(['1', '1', '2']);
  site.routes['v1.0.0/a.html'] = page(3);
  expect([await run('#new'), await run('#new')]).toEqual(['3', '3']);
  expect(site.statuses).toEqual([200, 304, 200, 200, 304]);
});

test('a date is a validator only once the second that it names has passed', async () => {
  let modified = new Date(Date.now() + 60_000).toUTCString();
  const site = await docsSite({ '*': (response) => status(200, { 'last-modified': modified }, retries(2))(response) });
  const cache = tempFolder();
  const run = () => readPage(openDocsRun({ from: site.from }, { cache }), EVIDENCE);
  await run();
  modified = new Date(0).toUTCString();
  await run();
  await run();
  expect(site.requests.map(({ headers }) => headers['if-modified-since'])).toEqual([undefined, undefined, modified]);
});

test('the same text in another encoding, wrapping or template is the same page', async () => {
  const main = '<h1 id="c">Café</h1><p>It doesn’t retry.</p>';
  const legacy = (text) => Buffer.from(text.replace('’', '\x92'), 'latin1');
  const site = await docsSite({
    'v1.0.0/plain': html(main),
    'v1.0.0/bom': `\ufeff${html(main)}`,
    'v1.0.0/utf16': Buffer.from(`\ufeff${html(main)}`, 'utf16le'),
    'v1.0.0/meta': legacy(html(main, { head: '<meta charset="windows-1252">' })),
    'v1.0.0/header': status(200, { 'content-type': 'text/html; charset=iso-8859-1' }, legacy(html(main))),
    'v1.0.0/wrapped': html('<div><h1 id="c">Caf&eacute;</h1>\r\n<p>It\r\n  <em>doesn\'t</em>&nbsp;retry.</div>'),
    'v1.0.0/template': `<script>"<main>"</script><!-- <main> --><p>Menu</p><main class="x">${main}</main><p>Built today</p>`,
    'v1.0.0/bare': `<header>Widget</header>${main}<footer>Built today</footer>`,
  });
  const { docs } = openDocsRun({ from: site.from });
  for (const path of Object.keys(site.routes)) {
    const { sections } = await docs.page(V1, path.replace('v1.0.0/', ''));
    expect(sections, path).toMatchObject([{ heading: 'Café', blocks: [{ text: "It doesn't retry." }] }]);
  }
});

test('a password in docs.from is sent, and shown nowhere', async () => {
  const site = await docsSite({ 'v1.0.0/a.html': retries(2), '*': status(403) });
  const run = openDocsRun({ from: site.from.replace('//', '//me:secret@') });
  const seen = [await readPage(run, EVIDENCE), String(await orUnreadable(run.docs.page(V1, 'b.html')))];
  expect(seen).toMatchObject([{ value: '2' }, expect.stringContaining('answered 403')]);
  expect(JSON.stringify(seen)).not.toContain('secret');
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa('me:secret')}`);
});

describe('the list of pages', () => {
  const links = (...targets) => targets.map((target) => `<a href="${target}">link</a>`).join('');
  const sitemap = (tag, ...paths) =>
    paths.map((path) => `<${tag}><loc>https://docs.example/${path}</loc></${tag}>`).join('');

  test('comes from the index, without assets, duplicates or other versions', async () => {
    const toc = links('b.html#x', 'b.html', 'a%20b.html', 'print.html', 'x.png', '../v2.0.0/c.html', 'mailto:a@b');
    const site = await docsSite({ 'v1.0.0/toc.html': toc });
    expect(await openDocsRun({ from: site.from, index: 'toc.html' }).docs.list(V1)).toEqual(['a b.html', 'b.html']);
  });

  test('comes from the sitemap, and from those that it names', async () => {
    const site = await docsSite({
      'v1.0.0/sitemap.xml': sitemap('sitemap', 'v1.0.0/part.xml'),
      'v1.0.0/part.xml': sitemap('url', 'v1.0.0/guide/', 'v2.0.0/other/'),
    });
    expect(await openDocsRun({ from: site.from }).docs.list(V1)).toEqual(['guide/']);
  });

  test('comes from following links, which asks for each page once', async () => {
    const site = await docsSite({
      'v1.0.0/index.html': html('Home', { menu: links('a.html', 'broken.html', '/v2.0.0/a.html') }),
      'v1.0.0/a.html': html(links('index.html', 'deep/b.html', 'down.html')),
      'v1.0.0/deep/b.html': html(links('../a.html')),
      'v1.0.0/down.html': status(403),
    });
    const { pages, problems } = await openDocsRun({ from: site.from }).docs.all(V1);
    expect(pages.map(({ path }) => path)).toEqual(['a.html', 'deep/b.html', 'index.html']);
    expect(problems).toEqual([
      { source: 'docs', version: 'v1.0.0', message: `${site.url}/v1.0.0/down.html answered 403` },
    ]);
    expect(new Set(site.requests.map(({ url }) => url)).size).toBe(site.requests.length);
  });

  test.each([
    [html('<h1>Sign in</h1>'), 'leads to no pages'],
    [status(404), 'answered 404'],
    [links(...Array.from({ length: 5001 }, (_, page) => `p${page}.html`)), 'more pages than the limit of 5000'],
  ])('is unknown, not empty, when the index is of no use (%#)', async (toc, cause) => {
    const site = await docsSite({ 'v1.0.0/toc.html': toc, 'v1.0.0/': retries(1) });
    await expect(openDocsRun({ from: site.from, index: 'toc.html' }).docs.list(V1)).rejects.toThrow(cause);
  });
});
