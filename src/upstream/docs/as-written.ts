import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { messageOf, Unreadable } from '../../base/errors.js';
import { LIMITS } from '../../base/limits.js';
import type { Page } from '../../formats/markup/page.js';
import type { Version } from '../git/versions.js';
import type { Upstream } from '../upstream.js';

/** The text of a page with its markup, from git, the site or the folder. */
export async function asWritten(upstream: Upstream, version: Version, { path, url = '' }: Page): Promise<string> {
  const { docs, repository, access, subject } = upstream;
  const [id] = await docs.blobs(version, path);
  if (id) {
    const [bytes] = await repository.blobs.read([{ id, path }], LIMITS.pageBytes);
    if (bytes instanceof Unreadable) throw bytes;
    return String(bytes);
  }
  if (/^https?:/.test(url)) {
    const { status, body } = await access.http.get(new URL(url), { source: 'docs' });
    if (status !== 200) throw new Unreadable('docs', `${url} answered ${status}`);
    return String(body);
  }
  return readFile(resolve(subject.docs?.base ?? '', url), 'utf8').catch((error: unknown) => {
    throw new Unreadable('docs', `${url} cannot be read: ${messageOf(error)}`);
  });
}
