import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { Cache } from './cache.js';
import { Http } from './http/http.js';
import { Proxies } from './http/proxy.js';

/** How a caller lets a job reach the world. Everything has a default. */
export interface AccessOptions {
  /** A disposable folder; by default `stilltrue` in the user's cache folder. */
  cache?: string;
  /** Make no network request. What would need one is unknown. */
  offline?: boolean;
  /** Allow experiments to start other people's programs. */
  run?: boolean;
  /** Where `GITHUB_TOKEN`, `GITHUB_API_URL` and the like are read; by default the process's environment. */
  env?: NodeJS.ProcessEnv;
  now?: () => Date;
  /** Called with the name of each step that may take long. */
  progress?: (step: string) => void;
}

export interface Access {
  cache: Cache;
  offline: boolean;
  run: boolean;
  env: NodeJS.ProcessEnv;
  proxies: Proxies;
  /** A run has one client, so that it waits only once for a host that is down. */
  http: Http;
  /** It is sent to `apiUrl`, and to `webUrl` only where that is the same service. */
  token?: string;
  apiUrl: string;
  webUrl: string;
  now(): Date;
  progress(step: string): void;
}

export function createAccess(options: AccessOptions = {}): Access {
  const env = options.env ?? process.env;
  const userCache = env.XDG_CACHE_HOME || env.LOCALAPPDATA || join(homedir(), '.cache');
  const [offline, proxies] = [options.offline ?? false, new Proxies(env)];
  return {
    cache: new Cache(resolve(options.cache ?? join(userCache, 'stilltrue'))),
    offline,
    run: options.run ?? false,
    env,
    proxies,
    http: new Http(offline, proxies),
    token: env.GITHUB_TOKEN?.trim() || undefined,
    apiUrl: (env.GITHUB_API_URL || 'https://api.github.com').replace(/\/+$/, ''),
    webUrl: (env.GITHUB_SERVER_URL || 'https://github.com').replace(/\/+$/, ''),
    now: options.now ?? (() => new Date()),
    progress: options.progress ?? (() => {}),
  };
}
