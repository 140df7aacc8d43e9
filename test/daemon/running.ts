import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { CheckResult } from '../../src/check/result.js';
import { type ServeOptions, serve } from '../../src/daemon/daemon.js';
import { findWatches, loadWatch } from '../../src/watch/load.js';
import type { Watch } from '../../src/watch/watch.js';
import { TestProject } from '../support/project.js';
import { TestUpstream } from '../support/upstream.js';

export const SECRET = 'a secret of the test';
export const NEVER = '0 0 29 2 *';
export const EVERY_SECOND = '* * * * * *';
export const repository = { full_name: 'acme/widget' };
export const PUSH = { ref: 'refs/heads/main', repository };

const released = new TestUpstream({ 'README.md': 'Widget' }).tag('v1.0.0');

export function widget(keys: object = {}) {
  return new TestProject(new TestUpstream(released), keys);
}

export function signed(body: string, secret = SECRET) {
  return {
    'content-type': 'application/json',
    'x-github-event': 'push',
    'x-github-delivery': randomUUID(),
    'x-hub-signature-256': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`,
  };
}

export async function deliver(url: string, payload: object | string = PUSH, headers: Record<string, string> = {}) {
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
  const sending = request(`${url}/webhook`, { method: 'POST', headers: { ...signed(body), ...headers } });
  const [response] = await once(sending.end(body), 'response');
  return { status: response.statusCode, ...(await json(response)) };
}

/** Runs the daemon on the project's watches until the test ends. */
export async function running(project: TestProject, options: Partial<ServeOptions> = {}, watches?: Watch[]) {
  const listFiles = () => findWatches(join(project.folder, 'watches'));
  const results: CheckResult[] = [];
  const errors: string[] = [];
  const daemon = await serve(watches ?? (await Promise.all((await listFiles()).map((file) => loadWatch(file)))), {
    ...{ cron: NEVER, host: '127.0.0.1', port: 0, secret: SECRET, state: project.folder, cache: project.cache },
    listFiles,
    onResult: (result) => results.push(result),
    onError: (subject, message) => errors.push(`${subject}: ${message}`),
    ...options,
    timing: { quietMs: 10, ...options.timing },
  });
  onTestFinished(async () => void (await daemon.stop()));
  return {
    ...daemon,
    results,
    errors,
    page: async (path = '/') => (await fetch(daemon.url + path)).text(),
    async health() {
      const response = await fetch(`${daemon.url}/healthz`);
      return { code: response.status, ...(await response.json()) };
    },
  };
}
