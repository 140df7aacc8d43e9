import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { Header } from 'tar';
import { tempFolder } from './folder.js';
import { serve } from './server.js';

export function archive(...entries) {
  const blocks = entries.flatMap(({ text = '', ...entry }) => {
    const header = new Header({ type: 'File', mode: 0o755, size: text.length, ...entry });
    header.encode();
    return [header.block, Buffer.from(text.padEnd(Math.ceil(text.length / 512) * 512, '\0'))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

/** An npm registry on loopback with one version of one package, and the environment that leads npm there. */
export async function npmRegistry(manifest, code: string) {
  const tarball = archive(
    { path: 'package/package.json', text: JSON.stringify(manifest) },
    { path: 'package/index.js', text: code },
  );
  const hash = createHash('sha512').update(tarball).digest();
  const { url, requests } = await serve((request, response) => {
    const dist = { tarball: `${url}/package.tgz`, integrity: `sha512-${hash.toString('base64')}` };
    const listing = JSON.stringify({ name: manifest.name, versions: { [manifest.version]: { ...manifest, dist } } });
    response.end(request.url.endsWith('.tgz') ? tarball : listing);
  });
  const inherited = Object.keys(process.env).filter((name) => /^npm_/i.test(name));
  const env = { ...Object.fromEntries(inherited.map((name) => [name])), HOME: tempFolder(), npm_config_registry: url };
  return { env, requests, digest: `sha512:${hash.toString('hex')}` };
}
