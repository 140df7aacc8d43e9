import { distinctProblems, orUnreadable, Unreadable, UsageError } from '../base/errors.js';
import { moveSentence } from '../claims/moves/moves.js';
import { kindOfPath } from '../code/paths.js';
import type { Instance } from '../deployment/instance.js';
import type { AccessOptions } from '../upstream/access.js';
import { isDetected } from '../upstream/docs/address.js';
import { packageOf } from '../upstream/git/packages.js';
import { expectFiles } from '../upstream/git/read-ahead.js';
import { namedSpan, type Span } from '../upstream/git/span.js';
import { finished, openUpstream, type Upstream } from '../upstream/upstream.js';
import type { Subject } from '../watch/watch.js';
import { isStub, NOTHING_NAMED, tooLittleSeen } from './coverage.js';
import { statusOf } from './gate.js';
import { comparePages, type PageComparison } from './pages.js';
import type { UpgradeResult } from './result.js';

export interface UpgradeOptions extends AccessOptions {
  from: string;
  /** By default the latest release. */
  to?: string;
  /** The path of the user's config file, or those of several that make one config. */
  config?: string | string[];
  /** The dotted key of the table in it that holds the settings. By default that is worked out. */
  configRoot?: string;
  /** Ids of findings, each with the reason to pass over it. They add to those of the watch. */
  dismiss?: Record<string, string>;
}

/** Works out what differs between two versions. It stores nothing but in the cache. */
export async function upgrade(given: Subject, options: UpgradeOptions): Promise<UpgradeResult> {
  const subject = { ...withDetection(given, options), dismiss: { ...given.dismiss, ...options.dismiss } };
  const config = await configFor(subject, options);
  return upgradeOn(openUpstream(subject, options), options, config);
}

/** Compares what the upstream's subject has. Of the instances in the user's `config`, those that run it are judged. */
export async function upgradeOn(
  upstream: Upstream,
  options: UpgradeOptions,
  config?: Instance[],
): Promise<UpgradeResult> {
  const { subject } = upstream;
  const span = await spanOf(upstream, options);
  await readAhead(upstream, span);
  const [hasClaims, hasFixes] = [subject.claims.length > 0, subject.track.length > 0];

  // A part is loaded only if there is something for it to compare.
  const [settings, watched, pages] = await Promise.all([
    hasSettings(subject)
      ? import('./settings/review.js').then((part) => part.reviewSettings(upstream, span, config))
      : undefined,
    hasClaims || hasFixes ? import('./review-watch.js').then((part) => part.reviewWatch(upstream, span)) : undefined,
    comparePages(upstream, span.from, span.to),
  ]);

  // Settings or docs that detection did not find do not count as compared.
  const counted = settings ? settings.coverage.settings + settings.coverage.matched : 0;
  const has = {
    config: config !== undefined,
    settings:
      settings && (!subject.settings?.auto || counted + settings.settings.length + settings.problems.length > 0),
    claims: hasClaims,
    fixes: hasFixes,
    pages: subject.docs && (!isDetected(subject.docs) || pages.found.length + pages.problems.length > 0),
  };
  const { stale } = await upstream.repository.refs();
  const problems = [settings, watched, pages].flatMap((part) => part?.problems ?? []);
  const result: UpgradeResult = {
    watch: subject.name,
    from: span.from.name,
    to: span.to.name,
    compared: (Object.keys(has) as UpgradeResult['compared']).filter((part) => has[part]),
    coverage: { settings: 0, withDefault: 0, configKeys: 0, matched: 0, unread: [] },
    ...{ found: [], settings: [], uncompared: [], keys: [], breaking: [], ...settings },
    ...{ claims: [], moves: [], verdicts: {}, fixes: [], ...watched },
    pages: pages.pages,
    pagesCompared: pages.compared,
    docs: pages.found,
    notices: [...pages.notices, ...(watched?.moves.map(moveSentence) ?? [])],
    problems: distinctProblems([...(stale ? [stale.problem] : []), ...problems]),
  };
  if (!subject.docs && !settings && !watched) result.tooLittle = NOTHING_NAMED;
  else if (!config) result.tooLittle = tooLittleSeen(result, await hasStubOnly(upstream, span, pages));
  if (result.tooLittle) result.problems.unshift({ source: 'source', message: result.tooLittle });
  const whole = finished(upstream, result);
  return config ? { ...whole, ...statusOf(whole) } : whole;
}

/** With no watch file, settings are detected. `--docs` without `--config` asks for the docs alone. */
export function withDetection(subject: Subject, { config }: Pick<UpgradeOptions, 'config'>): Subject {
  const isDocsAlone = subject.docs && !isDetected(subject.docs) && config === undefined;
  return 'file' in subject || subject.settings || isDocsAlone ? subject : { ...subject, settings: { auto: true } };
}

/** Detecting settings or docs reads most of both versions. */
async function readAhead({ subject, repository }: Upstream, { from, to }: Span): Promise<void> {
  const [findsSettings, findsDocs] = [subject.settings?.auto, isDetected(subject.docs)];
  if (repository.isLocal || !(findsSettings || findsDocs)) return;
  const own = findsDocs ? undefined : await orUnreadable(packageOf(repository, to));
  const isRead = (path: string): boolean => {
    const kind = kindOfPath(path);
    const isOwn = own instanceof Unreadable || (own?.holds(path) ?? true);
    return kind === 'docs' ? findsDocs : Boolean(findsSettings) && isOwn && (kind === 'shipped' || kind === 'example');
  };
  expectFiles(repository, [from.commit, to.commit], isRead);
}

async function hasStubOnly({ docs }: Upstream, { to }: Span, { compared, pages }: PageComparison): Promise<boolean> {
  return compared === 1 && pages.length === 0 && (await docs.all(to)).pages.every(isStub);
}

function hasSettings({ settings }: Subject): boolean {
  return Boolean(settings?.page || settings?.auto || settings?.sources?.length);
}

async function configFor(subject: Subject, { config, configRoot }: UpgradeOptions): Promise<Instance[] | undefined> {
  const paths = [config ?? []].flat();
  if (paths.length === 0) {
    if (configRoot === undefined) return undefined;
    throw new UsageError('--config-root names a table of your config file; name the file with --config');
  }
  const instances = await (await import('../deployment/read.js')).readConfig(paths, configRoot);
  if (hasSettings(subject)) return instances;
  throw new UsageError(`--config needs to know the settings of ${subject.name}; put "settings: auto" in the watch`);
}

async function spanOf({ repository, docs, subject }: Upstream, options: UpgradeOptions): Promise<Span> {
  const { from, to } = await namedSpan(repository, options.from, options.to);
  // Two tags of one commit are a real upgrade, as from a candidate to its release, and a site can differ by itself.
  const { tags } = await repository.refs();
  if (from.commit === to.commit && !(tags.has(from.name) && tags.has(to.name)) && !(subject.docs && docs.published)) {
    throw new UsageError(`${from.name} and ${to.name} are the same commit, so nothing differs; name another version`);
  }
  return { from, to };
}
