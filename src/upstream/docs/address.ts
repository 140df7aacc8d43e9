import { unescape as percentDecoded } from 'node:querystring';
import { UsageError } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import { escapeRegExp } from '../../base/text-search.js';
import type { DocsConfig } from '../../watch/watch.js';
import { parseTag } from '../git/tag-name.js';
import type { Version } from '../git/versions.js';
import { cleanPath } from './paths.js';

const PLACEHOLDER = /\{(version|number|major|minor)\}/g;

/** Whether the docs are looked for in the repository, at each version. */
export function isDetected(docs: DocsConfig | undefined): boolean {
  return docs?.from === 'auto';
}

/** The address that the watch gives for a version, with its placeholders. */
export function addressFor({ from, latest, branch }: DocsConfig, { roles }: Pick<Version, 'roles'>): string {
  return (roles.includes('branch') ? branch : roles.includes('latest') ? latest : undefined) ?? from;
}

/** The parts of `git:REF:FOLDER`. A ref cannot hold a colon. */
export function gitPlace(address: string): { ref: string; folder: string } | undefined {
  const [, ref, folder = ''] = /^git:(?!\/\/)([^:]+)(?::(.*))?$/.exec(address) ?? [];
  return ref ? { ref, folder: cleanPath(`${folder}/`).replace(/\/+$/, '') } : undefined;
}

export function isUrl(address: string): boolean {
  return /^https?:\/\//i.test(address) && URL.canParse(filled(address, 'v1.0'));
}

export function assertAddresses(config: DocsConfig): void {
  for (const key of ['from', 'latest', 'branch', 'fallback'] as const) {
    const address = config[key] ?? '';
    if (isUrl(address) || gitPlace(address) || !/^(git:|https?:|\w{2,}:\/\/)/i.test(address)) continue;
    throw new UsageError(
      `docs.${key}: "${withoutCredentials(address)}" is not an http(s) URL, a folder or git:REF:FOLDER`,
    );
  }
}

/** The ref that an address is read from, if it is in git. */
export function refOf(address: string): string | undefined {
  return address === 'auto' ? '{version}' : gitPlace(address)?.ref;
}

/** The refs of all the watch's addresses that are in git. */
export function docsRefs(config: DocsConfig | undefined): string[] {
  return [config?.from, config?.latest, config?.branch, config?.fallback].flatMap((each) => refOf(each ?? '') ?? []);
}

export function hasPlaceholder(address: string): boolean {
  return address.search(PLACEHOLDER) >= 0;
}

/** Puts a version into an address. A placeholder stays where the name has no such part, as `main` has no number. */
export function filled(address: string, name: string, encode = (part: string): string => part): string {
  const tag = parseTag(name);
  const number = tag && name.slice(tag.prefix.length);
  // The numbers are taken as written, since `24.04` is not served at `24.4`.
  const [major, minor] = number?.match(/\d+/g)?.slice(0, tag?.numbers.length) ?? [];
  const parts: Record<string, string | undefined> = { version: name, number, major, minor };
  return address.replace(PLACEHOLDER, (written, part: string) => encode(parts[part] ?? written));
}

/** The address that serves both versions, as `/v1.2/` does 1.2.3 and 1.2.4, if there is one. */
export function sharedAddress(config: DocsConfig, ...versions: Pick<Version, 'name' | 'roles'>[]): string | undefined {
  const [address = '', other] = new Set(versions.map((version) => filled(addressFor(config, version), version.name)));
  return other === undefined && address !== 'auto' && !hasPlaceholder(address)
    ? withoutCredentials(address)
    : undefined;
}

/** The part of an address from the first folder that names the version, such as `{version}/en`. */
export function versionedPart(address: string): string {
  const start = address.search(PLACEHOLDER);
  return start < 0 ? '' : address.slice(address.lastIndexOf('/', start) + 1);
}

/** Whether `url` names the version as a whole folder or host label, as against `v1.0.1` within `v1.0.10`. */
export function namesVersion(url: URL, address: string, name: string): boolean {
  const [written = ''] = versionedPart(address).split('/');
  const label = /^(?:[^.{]*\{\w+\}(?:\.(?=\{))?)+/.exec(written)?.[0];
  const isInHost = label && address.includes(`//${written}`);
  if (isInHost && url.host.startsWith(`${filled(label, name).toLowerCase()}.`)) return true;
  return percentDecoded(`/${url.host}${url.pathname}/`).includes(`/${filled(written, name)}/`);
}

/**
 * Tells the paths below an address that belong to the watch's other addresses, as `next/` and `1.0.0/` do where the
 * latest release is served one folder up.
 */
export function otherVersionsIn(address: string, { from, latest, branch }: DocsConfig): (path: string) => boolean {
  const root = address.replace(/\/*$/, '/');
  const below = [from, latest, branch].flatMap((other) => {
    const [folder] = other?.startsWith(root) ? other.slice(root.length).split('/') : [];
    return folder ? escapeRegExp(folder).replace(/\\\{\w+\\\}/g, 'v?\\d[^/]*') : [];
  });
  const folders = new RegExp(`^(?:${below.join('|')})(?:/|(?<!\\.html?)$)`);
  return (path) => below.length > 0 && folders.test(path);
}
