import { Unreadable } from '../../base/errors.js';
import { withoutCredentials } from '../../base/secrets.js';
import { ContentParser } from '../../formats/markup/content.js';
import type { Access } from '../access.js';
import { shownUrl } from '../http/http.js';
import { filled, hasPlaceholder, namesVersion } from './address.js';

/** These turn us away, and so say nothing about the address. */
const REFUSALS = [401, 403, 407, 451];

/** The status of the address at a version. Redirects are followed, unless one is what is expected. */
export async function statusOf(template: string, version: string, expected: number, access: Access): Promise<number> {
  const address = filled(template, version);
  if (hasPlaceholder(address)) {
    throw new Unreadable('url', `${version} lacks a number that ${withoutCredentials(template)} needs`, { version });
  }
  const start = new URL(address);
  const pinned = hasPlaceholder(template) && namesVersion(start, template, version);
  const unreadable = (cause: string): Unreadable =>
    new Unreadable('url', `${shownUrl(start)} ${cause}`, hasPlaceholder(template) ? { version } : {});
  const { status, headers, body, url } = await access.http.follow(
    start,
    { source: 'url', expected, skipBody: (head) => !head['content-type']?.includes('html') },
    (target) => {
      // A download is handed on to a file host, whose addresses name no version.
      const isDownload = target.host !== start.host && /\.(?!html?$)[a-z]\w{1,4}$/i.test(start.pathname);
      if (pinned && !isDownload && !namesVersion(target, template, version)) {
        throw unreadable(`redirects out of this version, to ${shownUrl(target)}`);
      }
    },
  );
  if (headers['cf-mitigated'] === 'challenge') throw unreadable('is a bot challenge');
  if (status !== expected && REFUSALS.includes(status)) throw unreadable(`answered ${status}`);
  if (status < 300 && body.length > 0) {
    const raw = { path: '', bytes: body, type: headers['content-type'] };
    const prepared = new ContentParser({ ignore: [] }).prepare(raw);
    // As JSON, a page has no sections, and none are needed here.
    const content = await access.cache.memo('pages', prepared.digest, prepared.content);
    const isAskedFor = url.href === start.href && /log-?[io]n|sign-?in|auth/i.test(url.pathname);
    if ('fault' in content && content.fault !== 'empty' && !(content.fault === 'login' && isAskedFor)) {
      throw unreadable(`answered ${status}, but ${content.cause}`);
    }
  }
  return status;
}
