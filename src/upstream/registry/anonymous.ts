import { lookup } from 'node:dns/promises';
import { BlockList, isIPv6, type LookupFunction } from 'node:net';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import type { Reply, Request } from '../http/exchange.js';
import { Http } from '../http/http.js';

/** A cloud machine hands out its own credentials at these addresses. No registry is there. */
const METADATA = subnets('169.254.0.0/16 100.100.100.200/32 fe80::/10 fd00:ec2::/32');
const PRIVATE = subnets('0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 172.16.0.0/12 192.168.0.0/16 ::/127 fc00::/7');
const TIMEOUT_MS = 60_000;

function subnets(written: string): BlockList {
  const list = new BlockList();
  for (const [address = '', bits] of written.split(' ').map((each) => each.split('/'))) {
    list.addSubnet(address, Number(bits), isIPv6(address) ? 'ipv6' : 'ipv4');
  }
  return list;
}

/** How far requests may go. `private` takes in the public internet too. */
type Reach = 'public' | 'private';

export function isWithin(reach: Reach, address: string): boolean {
  const family = isIPv6(address) ? 'ipv6' : 'ipv4';
  return !METADATA.check(address, family) && (reach === 'private' || !PRIVATE.check(address, family));
}

export type Get = (url: URL, request: Pick<Request, 'maxBytes' | 'headers'>) => Promise<Reply & { url: URL }>;

/**
 * Reads addresses that anybody may have written, as in a pull request. It sends no login, not even one that a URL
 * holds, and it cannot be steered into the network that it runs in.
 */
export class Anonymous {
  readonly #http = once((reach: Reach) => new Http(this.access.offline, this.access.proxies, lookupWithin(reach)));
  /** A name that only a proxy can look up has none. */
  readonly #addresses = once(async (hostname: string): Promise<string[]> => {
    const found = this.access.offline
      ? []
      : await lookup(hostname.replace(/^\[|\]$/g, ''), { all: true }).catch(() => []);
    return found.map(({ address }) => address);
  });

  constructor(private readonly access: Access) {}

  /**
   * Makes the function that reads from a registry and from wherever it points. Private addresses are reached only for a
   * registry that is on one itself, and that `isTrusted`, because the repository named it before the pull request.
   */
  from(registry: URL, isTrusted: boolean): Get {
    return async (start, request) => {
      const isPrivate = (await this.#addresses(registry.hostname)).some((address) => !isWithin('public', address));
      const reach = isTrusted && isPrivate ? 'private' : 'public';
      const approve = (url: URL): Promise<void> => this.#approve(url, registry, reach);
      const first = new URL(start);
      await approve(first);
      return this.#http(reach).follow(first, { ...request, source: 'registry', timeoutMs: TIMEOUT_MS }, approve);
    };
  }

  /** Takes any login out of the URL, and throws if it may not be asked. */
  async #approve(url: URL, registry: URL, reach: Reach): Promise<void> {
    [url.username, url.password] = ['', ''];
    if (registry.protocol === 'https:' && url.protocol !== 'https:') {
      throw new Unreadable('registry', `${registry.host} points to an address that is not https`);
    }
    if ((await this.#addresses(url.hostname)).some((address) => !isWithin(reach, address))) {
      throw new Unreadable('registry', `${url.host} was not asked, since it is a private address`);
    }
  }
}

/** The address is checked again as it is connected to, since a name can give another one the second time. */
function lookupWithin(reach: Reach): LookupFunction {
  return (hostname, options, done) => {
    lookup(hostname, { ...options, all: true }).then(
      (found) => {
        const [first, ...others] = found.filter(({ address }) => isWithin(reach, address));
        if (!first) done(new Error('a private address'), '');
        else done(null, options.all ? [first, ...others] : first.address, first.family);
      },
      (error: Error) => done(error, ''),
    );
  };
}

/** The body of a reply that must be a 200. */
export function bodyOf({ status, body }: Reply, what: string): Buffer {
  if (status === 200) return body;
  const cause = status === 404 ? 'is not there' : [401, 403].includes(status) ? 'needs a login, and none is sent' : '';
  throw new Unreadable('registry', `${what} ${cause || 'could not be read'} (HTTP ${status})`);
}
