import * as z from 'zod';
import { Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Access } from '../access.js';
import { maybe, parseReply } from '../tracker/fields.js';
import { PATIENCE } from '../tracker/github-client.js';
import { GitHubReader } from '../tracker/github-reader.js';
import type { NoteLine } from './note.js';

const PAGE_SIZE = 100;
/** Without a token, each page costs one of 60 requests an hour. */
const MAX_PAGES = 5;

const releases = z.array(
  z.object({ tag_name: z.string(), body: maybe(z.string()), html_url: maybe(z.string()), draft: maybe(z.boolean()) }),
);

/** Makes the reader of the texts of a repository's releases. It pages back until it has seen each that is wanted. */
export function githubNotes(repo: string, access: Access): (wanted: string[]) => Promise<NoteLine[]> {
  const reader = new GitHubReader(access, PATIENCE);
  const page = once((number: number) =>
    reader.read(async (client) => {
      const url = `${access.apiUrl}/repos/${repo}/releases?per_page=${PAGE_SIZE}&page=${number}`;
      return parseReply(releases, (await client.request({ method: 'GET', url })).data);
    }),
  );
  return async (wanted) => {
    const unseen = new Set(wanted);
    const lines: NoteLine[][] = [];
    for (let number = 1; unseen.size > 0 && number <= MAX_PAGES; number++) {
      const listed = await page(number).catch((error: unknown) => {
        if (!(error instanceof Unreadable)) throw error;
        throw new Unreadable('tracker', `the releases of ${repo} could not be read: ${error.message}`);
      });
      for (const { tag_name: release, body = '', html_url: url, draft } of listed) {
        if (draft || !unseen.delete(release)) continue;
        const all = body.split('\n').map((text, index) => ({ text: text.trim(), line: index + 1 }));
        lines.push(all.filter(({ text }) => text).map((each) => ({ ...each, release, kind: 'changelog', url })));
      }
      if (listed.length < PAGE_SIZE) break;
    }
    return lines.flat();
  };
}
