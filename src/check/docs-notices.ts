import { append } from '../base/lists.js';
import type { Status } from '../snapshot/snapshot.js';
import { toVersion } from '../snapshot/versions.js';
import { addressFor, hasPlaceholder, sharedAddress } from '../upstream/docs/address.js';
import { foundSentence } from '../upstream/docs/found.js';
import type { Upstream } from '../upstream/upstream.js';

/** Where the docs were read, if the watch does not make that plain. */
export async function docsNotices(upstream: Upstream, status: Status, stored: Status | undefined): Promise<string[]> {
  const { docs: config } = upstream.subject;
  if (!config) return [];
  const notices: string[] = [];
  const sharers = new Map<string, string[]>();
  for (const version of status.versions.map(toVersion)) {
    const { name } = version;
    const found = !stored && config.from === 'auto' && (await upstream.docs.found(version));
    if (found) notices.push(foundSentence(found));
    const origin = originIn(status, name);
    if (origin && origin !== (stored && originIn(stored, name)) && (await upstream.docs.fallsBack(version))) {
      notices.push(`The docs site does not have ${name}, so its pages are read from ${origin}.`);
    }
    const address = sharedAddress(config, version);
    if (address && hasPlaceholder(addressFor(config, version))) append(sharers, address, name);
  }
  const shared = [...sharers].filter(([, names]) => names.length > 1);
  return [...notices, ...shared.map(([address, names]) => `${names.join(' and ')} share the docs at ${address}.`)];
}

function originIn({ claims }: Status, version: string): string | undefined {
  return claims.flatMap(({ at }) => at[version]?.evidence ?? []).find(({ docsFrom }) => docsFrom)?.docsFrom;
}
