import { existsSync, readFileSync } from 'node:fs';
import { resolve, sep } from 'node:path';
import { orUnreadable, Unreadable } from '../base/errors.js';
import { MIB } from '../base/limits.js';
import { createAccess } from '../upstream/access.js';
import { Anonymous } from '../upstream/registry/anonymous.js';
import { readEvent } from './runner.js';

/**
 * Whether the cache may be saved. A pull request from a fork can read a public repository's caches, so those may hold
 * only what anybody can clone. The commands have listed in `STILLTRUE_ORIGINS` each repository that they read.
 */
export async function mayShareCache(env: NodeJS.ProcessEnv): Promise<boolean> {
  const { STILLTRUE_ORIGINS: list = '', STILLTRUE_CACHE: cache } = env;
  if (readEvent(env).repository?.private) return true;
  const access = createAccess({ env, cache });
  const anonymous = new Anonymous(access);
  for (const origin of new Set(existsSync(list) ? readFileSync(list, 'utf8').split('\n').filter(Boolean) : [])) {
    // These are the workflow's own repository, and the packages of charts, which are read with no login.
    if (origin === resolve('.') || origin.startsWith(access.cache.folder + sep)) continue;
    if (!/^https?:/i.test(origin) || !URL.canParse(origin)) return false;
    const refs = new URL(`${origin.replace(/\/$/, '')}/info/refs?service=git-upload-pack`);
    const get = anonymous.from(refs, origin.startsWith(`${access.webUrl}/`));
    const reply = await orUnreadable(get(refs, { maxBytes: MIB, headers: { 'git-protocol': 'version=2' } }));
    if (reply instanceof Unreadable || reply.status !== 200) return false;
    if (!reply.headers['content-type']?.includes('git-upload-pack')) return false;
  }
  return true;
}
