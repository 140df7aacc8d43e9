import { readdirSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { expect, test } from 'vitest';
import { sha256 } from '../../../src/base/digest.js';
import { createAccess } from '../../../src/upstream/access.js';
import { isWithin } from '../../../src/upstream/registry/anonymous.js';
import { entriesIn, Registries } from '../../../src/upstream/registry/registries.js';
import { tempFolder } from '../../support/folder.js';
import { git } from '../../support/git.js';
import { serve } from '../../support/server.js';

/** A gzipped tar archive. A value of `{ link }` is a symbolic link. */
function archive(files: Record<string, string | Buffer | { link: string }>) {
  const blocks = Object.entries(files).flatMap(([path, each]) => {
    const content = Buffer.from(typeof each === 'object' && 'link' in each ? '' : each);
    const header = new Header({
      path,
      size: content.length,
      ...(each.link && typeof each === 'object' ? { type: 'SymbolicLink', linkpath: each.link } : { type: 'File' }),
    });
    header.encode();
    return [header.block, content, Buffer.alloc(-content.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]), { level: 1 });
}

const CHART = { 'widget/Chart.yaml': 'name: widget\n' };
const index = (url: string) => `apiVersion: v1\nentries:\n  widget:\n  - version: 1.0.0\n    urls:\n    - ${url}\n`;
const open = (cache = tempFolder()) =>
  new Registries(createAccess({ cache, env: { GITHUB_TOKEN: 'ghp_secret_token' } }));

async function helmRepository(packed: Buffer, url = 'widget.tgz') {
  const server = await serve((request, response) => response.end(request.url === '/index.yaml' ? index(url) : packed));
  return { ...server, chart: { name: 'widget', registry: server.url, version: '1.0.0', isTrusted: true } };
}

test('a package becomes a tag that has its files and its packed subcharts, and no link', async () => {
  const inner = archive({ 'cache/Chart.yaml': 'name: cache\n', 'cache/values.yaml': 'size: 1\n' });
  const files = {
    ...CHART,
    'widget/charts/cache-2.0.0.tgz': inner,
    'widget/a b.txt': 'é',
    'widget/values.yaml': { link: '../../secret' },
  };
  const { chart } = await helmRepository(archive(files));
  const folder = await open().chartRepository([chart]);
  expect(git(folder, ['ls-tree', '-r', '--name-only', '1.0.0']).split('\n')).toEqual([
    'Chart.yaml',
    'a b.txt',
    'charts/cache-2.0.0/Chart.yaml',
    'charts/cache-2.0.0/values.yaml',
  ]);
  expect(git(folder, ['show', '1.0.0:a b.txt'])).toBe('é');
});

test.each([
  ['a name that leads up', () => archive({ ...CHART, 'widget/../../x': '' }), 'leads outside'],
  ['an absolute name', () => archive({ ...CHART, '/x/y': '' }), 'leads outside'],
  ['a name with a line break', () => archive({ ...CHART, 'widget/a\nreset x': '' }), 'leads outside'],
  ['too much inside', () => archive({ ...CHART, 'widget/big': Buffer.alloc(101 << 20) }), 'over the limit of 100 MiB'],
  ['too many bytes', () => Buffer.alloc(21 << 20), 'over the limit of 20 MiB'],
  ['two layers of gzip', () => gzipSync(archive(CHART)), 'no tar archive'],
  ['a web page', () => Buffer.from('<html>'), 'was refused'],
  ['no chart', () => archive({ 'widget/README': '' }), 'no Chart.yaml'],
])('a package with %s is refused', async (_, packed, cause) => {
  const [{ chart }, cache] = [await helmRepository(packed()), tempFolder()];
  await expect(open(cache).chartRepository([chart])).rejects.toMatchObject({
    name: 'Unreadable',
    message: expect.stringContaining(cause),
  });
  expect(readdirSync(cache)).not.toContain('git');
});

test('a private address that only the pull request names is not asked, under any spelling', async () => {
  const { chart, url, requests } = await helmRepository(archive(CHART));
  for (const host of ['127.0.0.1', 'localhost', '2130706433', '[::ffff:127.0.0.1]']) {
    const registry = url.replace('127.0.0.1', host);
    await expect(open().versions({ ...chart, registry, isTrusted: false })).rejects.toThrow('a private address');
  }
  await expect(open().versions({ name: `${url.slice(7)}/widget`, version: '1', isTrusted: false })).rejects.toThrow(
    'a private address',
  );
  expect(requests).toEqual([]);
});

test.each([
  ['203.0.113.7', true, true],
  ['2001:db8::1', true, true],
  ['10.1.2.3', false, true],
  ['::1', false, true],
  ['::ffff:192.168.0.1', false, true],
  ['169.254.1.1', false, false],
  ['fe80::1', false, false],
])('%s may be reached from a public registry: %s, and from a private one: %s', (address, fromPublic, fromPrivate) => {
  expect([isWithin('public', address), isWithin('private', address)]).toEqual([fromPublic, fromPrivate]);
});

test('no login is sent, not even one that an address holds', async () => {
  const files = await serve((_, response) => response.end(archive(CHART)));
  const withLogin = (url: string) => url.replace('//', '//ann:hunter2@');
  const { chart, url, requests } = await helmRepository(Buffer.alloc(0), `${withLogin(files.url)}/widget.tgz`);
  await open().chartRepository([{ ...chart, registry: withLogin(url) }]);
  expect([...requests, ...files.requests].map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);
});

test("a registry's anonymous token goes to that registry alone, and a package must have its digest", async () => {
  const packed = archive(CHART);
  const layer = {
    mediaType: 'application/vnd.cncf.helm.chart.content.v1.tar+gzip',
    digest: `sha256:${sha256(packed)}`,
  };
  let served = Buffer.from('something else');
  const elsewhere = await serve(({ url }, response) =>
    response.end(url.startsWith('/token') ? '{"token":"anyone"}' : served),
  );
  const registry = await serve(({ url, headers }, response) => {
    const challenge = `Bearer realm="${elsewhere.url}/token",service="registry",scope="repository:other:push"`;
    if (headers.authorization !== 'Bearer anyone')
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    if (url.includes('/blobs/')) return response.writeHead(307, { location: `${elsewhere.url}/storage` }).end();
    if (url.includes('/manifests/')) return response.end(JSON.stringify({ layers: [layer] }));
    const link = '</v2/acme/widget/tags/list?last=1&n=1>; rel="next"';
    return url.includes('last=')
      ? response.end('{"tags":["2"]}')
      : response.writeHead(200, { link }).end('{"tags":["1"]}');
  });
  const chart = { name: `${registry.url.slice(7)}/acme/widget`, version: '1.0.0', isTrusted: true };
  const registries = open();
  await expect(registries.chartRepository([chart])).rejects.toThrow('does not have its digest');
  served = packed;
  expect(git(await registries.chartRepository([chart]), ['tag'])).toBe('1.0.0');
  expect(await registries.versions(chart)).toEqual(['1', '2']);
  expect(elsewhere.requests.map(({ url, headers }) => [decodeURIComponent(url), headers.authorization])).toEqual([
    ['/token?scope=repository:acme/widget:pull&service=registry', undefined],
    ['/storage', undefined],
    ['/storage', undefined],
  ]);
});

test.each([
  ['/../../admin', '1.0.0'],
  ['/widget?x=', '1.0.0'],
  ['/widget', '../../../admin'],
])('the name %s with the tag %s makes no request', async (path, version) => {
  const { url, requests } = await serve((_, response) => response.end());
  await expect(open().imageSource({ name: url.slice(7) + path, version, isTrusted: true })).rejects.toThrow(
    /is no (name|tag)/,
  );
  expect(requests).toEqual([]);
});

test.each([
  [
    'Helm',
    'entries:\n  a:\n  - version: 9.0.0\n    urls: [x]\n  widget:\n  - description: |\n      widget:\n      z:\n    urls:\n    - w.tgz\n    version: 1.10\ngenerated: now\n',
  ],
  [
    'another program',
    'entries:\r\n    "widget":\r\n        - version: "1.10"\r\n          urls: [w.tgz]\r\n    z: []\r\n',
  ],
  ['helm repo index --json', '{"entries":{"widget":[{"version":"1.10","urls":["w.tgz"]}]}}'],
])('an index that %s wrote gives the versions of one chart', (_, text) => {
  expect(entriesIn(text, 'widget', 'it')).toEqual([{ version: '1.10', urls: ['w.tgz'] }]);
  expect(() => entriesIn(text, 'gadget', 'it')).toThrow('it has no chart named gadget');
});
