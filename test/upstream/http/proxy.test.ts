import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { Http } from '../../../src/upstream/http/http.js';
import { Proxies } from '../../../src/upstream/http/proxy.js';
import { worldWithNews } from '../../faults/world.js';
import { TestProject } from '../../support/project.js';
import { serve } from '../../support/server.js';

/** A proxy that wants a password, passes plain requests on, and refuses tunnels. */
async function startProxy() {
  const seen: string[] = [];
  const server = createServer((request, response) => {
    const { method, url = '', headers } = request;
    if (headers['proxy-authorization'] !== `Basic ${btoa('ann:hunter2')}`) {
      return response.writeHead(407, { 'proxy-authenticate': 'Basic realm="proxy"' }).end();
    }
    seen.push(url);
    const onward = forward(url, { method, headers }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    return request.pipe(onward).on('error', () => response.destroy());
  });
  server.on('connect', (request, socket) => {
    seen.push(`CONNECT ${request.url}`);
    socket.end('HTTP/1.1 502 Bad Gateway\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return { address: `ann:hunter2@127.0.0.1:${server.address().port}`, seen };
}

test('pages, the API, chat and git all go through the proxy, unless NO_PROXY names their host', async () => {
  const [{ address, seen }, world, chat] = [
    await startProxy(),
    await worldWithNews(),
    await serve((_, response) => response.end('ok')),
  ];
  const env = { ...world.env, HTTP_PROXY: address, STILLTRUE_SLACK_WEBHOOK: `${chat.url}/hook` };
  world.front.requests.length = 0;
  expect((await world.check({ env })).problems).toEqual([]);
  expect(seen).toHaveLength(world.front.requests.length + 1);
  for (const kind of ['git-upload-pack', '/docs/', '/graphql', '/repos/', '/hook']) expect(seen.join()).toContain(kind);

  seen.length = 0;
  expect((await world.check({ env: { ...env, NO_PROXY: 'example.invalid, 127.0.0.1' } })).problems).toEqual([]);
  expect(seen).toEqual([]);
});

test('HTTPS_PROXY is asked for a tunnel by each of them, and its password is never shown', async () => {
  const [{ address, seen }, world] = [await startProxy(), await worldWithNews()];
  const [git, docs, api, chat] = await Promise.all(
    [1, 2, 3, 4].map(async () => new URL((await serve(() => {})).url).host),
  );
  world.project.editWatch({ docs: { from: `https://${docs}/{version}/` } });
  const env = { ...world.env, HTTPS_PROXY: `http://${address}`, GITHUB_API_URL: `https://${api}` };
  const results = [
    await world.check({ env: { ...env, STILLTRUE_DISCORD_WEBHOOK: `https://${chat}/` } }),
    await new TestProject(world.project.upstream, { git: `https://${git}/widget.git` }).check({ env }),
  ];
  expect(new Set(seen)).toEqual(new Set([git, docs, api, chat].map((host) => `CONNECT ${host}`)));
  expect(JSON.stringify(results)).not.toContain('hunter2');
});

test('through a proxy, the limits hold and a login in the address is sent', async () => {
  const { address } = await startProxy();
  const site = await serve(({ url }, response) => url === '/big' && response.write(Buffer.alloc(2 << 20)));
  const http = new Http(false, new Proxies({ http_proxy: address }));
  const get = (path: string, limit: object) =>
    http.get(new URL(path, site.url.replace('//', '//bob:pw@')), { source: 'docs', ...limit });
  await expect(get('/big', { maxBytes: 1 << 20 })).rejects.toThrow('over the limit');
  await expect(get('/late', { timeoutMs: 50 })).rejects.toThrow('did not finish');
  expect(site.requests[0].headers.authorization).toBe(`Basic ${btoa('bob:pw')}`);
});

test('an address that is no proxy is refused without being shown', async () => {
  const proxies = new Proxies({ HTTPS_PROXY: 'ftp://ann:hunter2@127.0.0.1' });
  await expect(proxies.dispatcherFor('https://127.0.0.1')).rejects.toThrow(
    /^HTTPS_PROXY is no address of a proxy, such as \S+$/,
  );
});
