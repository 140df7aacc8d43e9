import { distinctProblems, UsageError } from '../base/errors.js';
import { withoutSecrets } from '../base/secrets.js';
import { moveSentence } from '../claims/moves/moves.js';
import type { AccessOptions } from '../upstream/access.js';
import { isDetected } from '../upstream/docs/address.js';
import { assertForward, type Span } from '../upstream/git/span.js';
import { namedVersion } from '../upstream/git/versions.js';
import { openUpstream, type Upstream } from '../upstream/upstream.js';
import type { Subject } from '../watch/watch.js';
import type { ConfigFile } from './config-file.js';
import { comparePages } from './pages.js';
import type { UpgradeResult } from './result.js';

export interface UpgradeOptions extends AccessOptions {
  from: string;
  /** By default the latest release. */
  to?: string;
  /** The path of the user's config file. */
  config?: string;
}

/** Works out what differs between two versions. It stores nothing but in the cache. */
export async function upgrade(given: Subject, options: UpgradeOptions): Promise<UpgradeResult> {
  // Docs that are named with no config ask for the docs alone.
  const detects = !('file' in given) && !(given.docs && !isDetected(given.docs) && options.config === undefined);
  const subject = detects ? { ...given, settings: given.settings ?? { auto: true } } : given;
  const config = options.config === undefined ? undefined : await configFor(subject, options.config);
  const upstream = openUpstream(subject, options);
  const span = await spanOf(upstream, options);
  const has = {
    config: config !== undefined,
    settings: hasSettings(subject),
    claims: subject.claims.length > 0,
    fixes: subject.track.length > 0,
    pages: subject.docs !== undefined,
  };

  // A part is loaded only if there is something for it to compare. They take turns, which keeps the peak of memory low.
  const settings = has.settings
    ? await (await import('./read-settings.js')).readBothSettings(upstream, span, config)
    : undefined;
  const facts = has.claims || has.fixes ? await (await import('./read-facts.js')).readFacts(upstream, span) : undefined;
  const pages = await comparePages(upstream, span.from, span.to);

  has.pages &&= pages.found.length + pages.problems.length > 0 || !isDetected(subject.docs);
  const { stale } = await upstream.repository.refs();
  const problems = [settings, facts, pages].flatMap((part) => part?.problems ?? []);
  const result: UpgradeResult = {
    watch: subject.name,
    from: span.from.name,
    to: span.to.name,
    compared: (Object.keys(has) as UpgradeResult['compared']).filter((part) => has[part]),
    settings: settings?.settings ?? [],
    uncompared: settings?.uncompared ?? [],
    claims: facts?.claims ?? [],
    moves: facts?.moves ?? [],
    verdicts: facts?.verdicts ?? {},
    fixes: facts?.fixes ?? [],
    pages: pages.pages,
    docs: pages.found,
    notices: [...pages.notices, ...(facts?.moves.map(moveSentence) ?? [])],
    problems: distinctProblems([...(stale ? [stale.problem] : []), ...problems]),
  };
  return withoutSecrets(result, upstream.access.token);
}

function hasSettings({ settings }: Subject): boolean {
  return Boolean(settings?.page ?? settings?.source ?? settings?.auto);
}

async function configFor(subject: Subject, path: string): Promise<ConfigFile> {
  const config = await (await import('./config-file.js')).readConfigFile(path);
  if (hasSettings(subject)) return config;
  throw new UsageError(`--config needs to know the settings of ${subject.name}; use a watch that has "settings"`);
}

async function spanOf({ repository, docs, subject }: Upstream, options: UpgradeOptions): Promise<Span> {
  const from = await namedVersion(repository, options.from);
  const to = await namedVersion(repository, options.to ?? 'latest');
  await assertForward(repository, { from, to });
  // Two tags of one commit are a real upgrade, as from a candidate to its release, and a site can differ by itself.
  const { tags } = await repository.refs();
  if (from.commit === to.commit && !(tags.has(from.name) && tags.has(to.name)) && !(subject.docs && docs.published)) {
    throw new UsageError(`${from.name} and ${to.name} are the same commit, so nothing differs; name another version`);
  }
  return { from, to };
}
