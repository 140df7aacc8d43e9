import type { Dispatcher } from 'undici';
import { UsageError } from '../../base/errors.js';
import { once } from '../../base/once.js';

/** The proxy variables in one spelling. git reads some of the others, and not all. */
export interface Proxies {
  http_proxy: string;
  https_proxy: string;
  no_proxy: string;
}

/** As for curl, a name in lower case wins, and an address with no scheme is `http:`. */
export function proxiesOf(env: NodeJS.ProcessEnv): Proxies {
  const read = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const address = (name: string): string => read(name).replace(/^(?=.)(?!\w+:\/\/)/, 'http://');
  return { http_proxy: address('http_proxy'), https_proxy: address('https_proxy'), no_proxy: read('no_proxy') };
}

/** What sends a request for `url` through the proxy, unless `NO_PROXY` names its host. Undefined with no proxy. */
export function proxyFor(url: URL, env: NodeJS.ProcessEnv): Promise<Dispatcher> | undefined {
  const name = url.protocol === 'https:' ? 'https_proxy' : 'http_proxy';
  const { [name]: proxy, no_proxy } = proxiesOf(env);
  if (!proxy) return undefined;
  // The address is not shown, since it may hold a password.
  if (!/^(https?|socks5?):/i.test(proxy) || !URL.canParse(proxy)) {
    throw new UsageError(`${name.toUpperCase()} is no address of a proxy, such as http://proxy.example:3128`);
  }
  return dispatcher(proxy, no_proxy);
}

const dispatcher = once(async (proxy: string, noProxy: string): Promise<Dispatcher> => {
  const { EnvHttpProxyAgent } = await import('undici');
  // Most proxies open a tunnel to port 443 alone, so a plain request is handed to them as it is.
  return new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, noProxy, proxyTunnel: false });
});

/** `fetch`, through the proxy that `env` names for `url`. */
export async function fetchFor(url: URL, env: NodeJS.ProcessEnv): Promise<typeof fetch> {
  const dispatcher = await proxyFor(url, env);
  if (!dispatcher) return fetch;
  // Node's own fetch is another release of undici, which need not understand this one's dispatcher.
  const send = (await import('undici')).fetch as unknown as (input: unknown, init: object) => Promise<Response>;
  return (input, init) => send(input, { ...init, dispatcher });
}
