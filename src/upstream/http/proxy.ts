import type { Dispatcher } from 'undici';
import { UsageError } from '../../base/errors.js';
import { once } from '../../base/once.js';

/** The proxies that an environment names. */
export class Proxies {
  /** The variables as git reads them too. As in curl, a name in lower case wins, and the default scheme is `http:`. */
  readonly variables: Record<'http_proxy' | 'https_proxy' | 'no_proxy', string>;

  readonly #dispatcher = once(async (proxy: string): Promise<Dispatcher> => {
    const { EnvHttpProxyAgent } = await import('undici');
    const noProxy = this.variables.no_proxy;
    // Most proxies open a tunnel to port 443 alone, so a plain request is handed to them as it is.
    return new EnvHttpProxyAgent({ httpProxy: proxy, httpsProxy: proxy, noProxy, proxyTunnel: false });
  });

  constructor(env: NodeJS.ProcessEnv) {
    const read = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
    const address = (name: string): string => read(name).replace(/^(?=.)(?!\w+:\/\/)/, 'http://');
    this.variables = {
      http_proxy: address('http_proxy'),
      https_proxy: address('https_proxy'),
      no_proxy: read('no_proxy'),
    };
  }

  /** What sends a request for `url` through its proxy, unless `NO_PROXY` names its host. Undefined with no proxy. */
  async dispatcherFor(url: string): Promise<Dispatcher | undefined> {
    const name = /^https:/i.test(url) ? 'https_proxy' : 'http_proxy';
    // curl's `socks5h` has the proxy look names up, which undici's `socks5` does too.
    const proxy = this.variables[name].replace(/^socks5h:/i, 'socks5:');
    if (!proxy) return undefined;
    // The address is not shown, since it may hold a password.
    if (!/^(https?|socks5?):/i.test(proxy) || !URL.canParse(proxy)) {
      throw new UsageError(`${name.toUpperCase()} is no address of a proxy, such as http://proxy.example:3128`);
    }
    return this.#dispatcher(proxy);
  }

  /** `fetch`, through the proxy for `url`. */
  async fetchFor(url: string): Promise<typeof fetch> {
    const dispatcher = await this.dispatcherFor(url);
    if (!dispatcher) return fetch;
    // Node's own fetch is another release of undici, which need not understand this one's dispatcher.
    const send = (await import('undici')).fetch as unknown as (input: unknown, init: object) => Promise<Response>;
    return (input, init) => send(input, { ...init, dispatcher });
  }
}
