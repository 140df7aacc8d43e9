import { PACKAGE_VERSION, USER_AGENT } from '../../base/build.js';
import { Unreadable, UsageError } from '../../base/errors.js';
import { clip } from '../../base/words.js';
import { printable } from '../../report/terminal.js';
import type { ReportEntry } from '../../snapshot/snapshot.js';
import type { Access } from '../../upstream/access.js';
import { type Destination, type Outbox, willNotPass } from '../destination.js';
import { type Pace, TIMEOUT_MS, type Timing } from '../pace.js';
import { issueOf } from '../publish.js';

const EVENTS_SHOWN = 8;
const CURE = 'set the variable to the address of a webhook that is in use';

/** A report in brief. All but `url` is plain text that may quote upstream. */
interface ChatMessage {
  title: string;
  lines: string[];
  /** The report's issue. */
  url?: string;
}

/** A chat service with incoming webhooks. */
export interface Notifier {
  name: string;
  /** The environment variable that holds the webhook's address. */
  variable: string;
  query?: Record<string, string>;
  /** The User-Agent, where the service prescribes its form. `url` is the repository that runs stilltrue. */
  userAgent?(url: string, version: string): string;
  /** The JSON to post. It must ping nobody, and keep within the service's limits. */
  payload(message: ChatMessage): object;
}

/** The notifier as a destination, if the environment gives it an address. That is a secret, and is never shown. */
export function chatDestination(
  notifier: Notifier,
  { env, offline, proxies, webUrl }: Access,
  pace: Pace,
  { publishTimeoutMs = TIMEOUT_MS }: Timing,
): Destination | undefined {
  const { name, variable } = notifier;
  const address = env[variable]?.trim();
  if (!address) return undefined;
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    throw new UsageError(`${variable} is no web address; set it to the webhook's whole URL, or leave it unset`);
  }
  const url = new URL(address);
  for (const [key, value] of Object.entries(notifier.query ?? {})) url.searchParams.set(key, value);

  const home = `${webUrl}/${env.GITHUB_REPOSITORY ?? ''}`;
  const userAgent = notifier.userAgent?.(home, PACKAGE_VERSION) ?? USER_AGENT;

  const post = async (message: ChatMessage): Promise<undefined> => {
    if (offline) throw new Unreadable('publish', 'this run is offline', { skipped: true });
    const send = await proxies.fetchFor(url.href);
    await pace(name, () =>
      assertDelivered(
        send(url, {
          method: 'POST',
          headers: { 'content-type': 'application/json', 'user-agent': userAgent },
          body: JSON.stringify(notifier.payload(message)),
          // A redirect would turn the POST into a GET, whose 200 says nothing.
          redirect: 'manual',
          signal: AbortSignal.timeout(publishTimeoutMs),
        }),
      ),
    );
  };
  return {
    name,
    label: `${name} (${variable})`,
    plan: async (owed, outbox) =>
      owed.map((entry) => ({
        posting: { action: 'send', report: entry.number, title: entry.title, url: null },
        apply: (earlier) => post(inBrief(entry, outbox, issueOf(earlier, entry.number))),
      })),
  };
}

function inBrief({ title, events, file }: ReportEntry, { snapshot, pathOf }: Outbox, url?: string): ChatMessage {
  const told = events.filter(({ muted }) => !muted);
  const lines = told.slice(0, EVENTS_SHOWN).map((event) => `• ${event.title}`);
  if (told.length > EVENTS_SHOWN) lines.push(`and ${told.length - EVENTS_SHOWN} more`);
  const { commit, advice } = told[0] ?? {};
  if (commit && told.length === 1) lines.push(`The commit is ${commit.id.slice(0, 8)}: ${commit.subject}`);
  // An older report's advice may be for another pin.
  if (advice && snapshot.reports.at(-1)?.file === file) lines.push(advice);
  if (!url) lines.push(`Report: ${pathOf(file)}`);
  const shown = (line: string): string => clip(printable(line), 200);
  return { title: shown(`${snapshot.watch}: ${title}`), lines: lines.map(shown), url };
}

async function assertDelivered(reply: Promise<Response>): Promise<void> {
  const response = await reply.catch(() => {
    // The error's own words can hold the address.
    throw new Unreadable('publish', 'the webhook did not answer');
  });
  const reader = response.body?.getReader();
  const start = response.ok ? await reader?.read().catch(() => undefined) : undefined;
  await reader?.cancel().catch(() => undefined);
  // A web page is recognised by its body, since Slack sends its plain "ok" as text/html too.
  if (/^\s*</.test(new TextDecoder().decode(start?.value))) {
    throw new Unreadable('publish', `a web page answered in place of the webhook (${CURE})`, { permanent: true });
  }
  if (response.ok) return;
  const cause = `the webhook answered HTTP ${response.status}`;
  if (!willNotPass(response.status)) throw new Unreadable('publish', cause);
  throw new Unreadable('publish', `${cause} (${CURE})`, { permanent: true });
}
