import { FEED_FILE, renderFeed } from '../site/feed.js';
import { renderPage } from '../site/page.js';
import { type WatchView, withSnapshot } from '../site/view.js';
import type { Route } from './server.js';
import { json, type RouteReply } from './server.js';
import type { Watcher } from './watcher.js';
import { WebhookRoute } from './webhook.js';

/** The daemon's routes. With no secret, nothing could be verified, so there is no webhook route. */
export function routesOf(watchers: () => Watcher[], state?: string, secret?: string): Map<string, Route> {
  const rendered = (type: string, render: (views: WatchView[]) => string): Route => ({
    method: 'GET',
    async answer() {
      const views = await Promise.all(watchers().map((watcher) => withSnapshot(viewOf(watcher), state)));
      return { status: 200, type, body: render(views) };
    },
  });
  const page = rendered('text/html', (views) => renderPage(views, new Date()));
  const routes = new Map<string, Route>([
    ['/', page],
    ['/index.html', page],
    [`/${FEED_FILE}`, rendered('application/atom+xml', renderFeed)],
    ['/healthz', { method: 'GET', answer: () => health(watchers()) }],
  ]);
  if (!secret) return routes;
  const webhook = new WebhookRoute(secret, (hint) => watchers().flatMap((each) => (each.offer(hint) ? each.name : [])));
  return routes.set('/webhook', { method: 'POST', answer: (request) => webhook.answer(request) });
}

function viewOf(watcher: Watcher): WatchView {
  const { lastSuccess, reason } = watcher.health();
  return { name: watcher.name, watch: watcher.watch, looked: lastSuccess ?? undefined, failure: reason };
}

function health(watchers: Watcher[]): RouteReply {
  const watches = watchers.map((watcher) => watcher.health());
  const ok = watches.length > 0 && watches.every(({ status }) => status === 'ok' || status === 'starting');
  return json(ok ? 200 : 503, { ok, watches });
}
