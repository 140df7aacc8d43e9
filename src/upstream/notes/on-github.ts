import * as z from 'zod';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { DAY_MS } from '../../base/limits.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import { isGitea } from '../gitea.js';
import { maybe, parseReply } from '../tracker/fields.js';
import { PATIENCE, refusalOf } from '../tracker/github-client.js';
import { Forbidden, GitHubReader } from '../tracker/github-reader.js';
import type { NoteLine } from './notes.js';

const PAGE_SIZE = 100;
/** GitHub lists no more than the newest thousand. */
const MAX_PAGES = 10;
/** So few are asked for by tag rather than paged to. Without a token, each request is one of 60 an hour. */
const FEW = 5;
/** A release's text is seldom edited, while a tag with no release may get one at any moment. */
const KEPT_MS = { found: 7 * DAY_MS, absent: 60 * 60_000 };

const releaseShape = z.object({
  tag_name: z.string(),
  body: maybe(z.string()),
  html_url: maybe(z.string()),
  draft: maybe(z.boolean()),
});
type Release = z.infer<typeof releaseShape>;

/** Makes the reader of the texts of a repository's releases, which remembers each. */
export function githubNotes(repo: string, access: Access): (wanted: string[]) => Promise<NoteLine[]> {
  const [withToken, withoutToken] = [releasesOf(repo, access), releasesOf(repo, { ...access, token: undefined })];
  return async (wanted) => {
    let found = await orUnreadable(withToken(wanted));
    // An organisation may refuse a token even on a public repository, which anybody can read without one.
    if (found instanceof Forbidden && access.token) found = await orUnreadable(withoutToken(wanted));
    if (found instanceof Unreadable) {
      throw new Unreadable('tracker', `the releases of ${repo} could not be read: ${found.message}`);
    }
    return found.flatMap(linesOf);
  };
}

function releasesOf(repo: string, access: Access): (wanted: string[]) => Promise<Release[]> {
  const reader = new GitHubReader(access, PATIENCE);
  const cache = access.cache.byContent;
  const url = `${access.apiUrl}/repos/${repo}/releases`;

  const page = once((number: number) =>
    reader.read(async (client) => {
      const query = `${isGitea(access) ? 'limit' : 'per_page'}=${PAGE_SIZE}&page=${number}`;
      const { data, headers } = await client.request({ method: 'GET', url: `${url}?${query}` });
      const listed = parseReply(z.array(releaseShape), data);
      return { listed, isLast: listed.length < PAGE_SIZE && !headers.link?.includes('rel="next"') };
    }),
  );
  const byTag = (tag: string): Promise<Release | undefined> =>
    reader.read((client) =>
      client.request({ method: 'GET', url: `${url}/tags/{tag}`, tag }).then(
        ({ data }) => parseReply(releaseShape, data),
        (error: unknown) => (refusalOf(error)?.status === 404 ? undefined : Promise.reject(error)),
      ),
    );

  return async (wanted) => {
    const now = access.now().getTime();
    const found = new Map<string, Release | undefined>();
    for (const tag of wanted) {
      const { release, time = Number.NaN } =
        cache.get<{ release?: Release; time: number }>('releases', [url, tag]) ?? {};
      if (Math.abs(now - time) < KEPT_MS[release ? 'found' : 'absent']) found.set(tag, release);
    }
    const unseen = new Set(wanted.filter((tag) => !found.has(tag)));
    const settle = (tag: string, release?: Release): void => {
      if (!unseen.delete(tag)) return;
      found.set(tag, release);
      cache.set('releases', [url, tag], { release, time: now });
    };
    // The first page is always read, since a 404 for one tag does not tell whether the repository can be seen at all.
    for (let number = 1; unseen.size > (number === 1 ? 0 : FEW) && number <= MAX_PAGES; number++) {
      const { listed, isLast } = await page(number);
      for (const release of listed) if (!release.draft) settle(release.tag_name, release);
      if (isLast) for (const tag of unseen) settle(tag);
    }
    for (const tag of unseen) settle(tag, await byTag(tag));
    return wanted.flatMap((tag) => found.get(tag) ?? []);
  };
}

function linesOf({ tag_name: release, body = '', html_url: url }: Release): NoteLine[] {
  const all = body.split('\n').map((text, index) => ({ text: text.trim(), line: index + 1 }));
  return all.filter(({ text }) => text).map((each) => ({ ...each, release, kind: 'changelog', url }));
}
