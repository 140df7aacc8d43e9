import { once } from '../../../base/once.js';
import type { Section } from '../../../formats/markup/page.js';
import type { Cache } from '../../cache.js';
import type { Extract } from './extractors.js';

/** The validators are stored with what was read under them, so a 304 can never stand for text that we lack. */
export interface StoredReply {
  validators: Record<string, string>;
  digest: string;
  extract: Extract;
}

/**
 * What was read from an earlier reply. A page's sections follow the rest on a line of their own, and are parsed only
 * when asked for, since the digest alone shows that most pages are the same as before.
 */
export function storedReply(cache: Cache, key: unknown): StoredReply | undefined {
  const bytes = cache.getBytes('replies', key);
  if (!bytes) return undefined;
  const end = bytes.indexOf('\n');
  const reply = JSON.parse(bytes.toString('utf8', 0, end)) as StoredReply;
  if (end + 1 === bytes.length) return reply;
  const sections = once(() => JSON.parse(bytes.toString('utf8', end + 1)) as Section[]);
  reply.extract.content = {
    get sections() {
      return sections();
    },
  };
  return reply;
}

export function storeReply(cache: Cache, key: unknown, reply: StoredReply): void {
  const { content, ...rest } = reply.extract;
  const isPage = content && 'sections' in content;
  const head = JSON.stringify(isPage ? { ...reply, extract: rest } : reply);
  cache.setBytes('replies', key, Buffer.from(`${head}\n${isPage ? JSON.stringify(content.sections) : ''}`));
}
