import { dirname, isAbsolute } from 'node:path';
import { BUILD_ID } from '../base/build.js';
import { fingerprint } from '../base/digest.js';
import { type Problem, UsageError } from '../base/errors.js';
import { readUserFile } from '../base/user-file.js';
import type { StaleName, StoredGuide } from '../snapshot/guides.js';
import type { Snapshot, Status } from '../snapshot/snapshot.js';
import { versionIn } from '../snapshot/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Watch } from '../watch/watch.js';
import { guidesOf, shownPath } from './files.js';
import type { GuideFile } from './names/names.js';
import { parseGuide } from './parse.js';

export interface WatchedGuides {
  guides: StoredGuide[];
  /** What was not stale at the last check. */
  news: StaleName[];
  problems: Problem[];
  notices: string[];
}

/** A report is committed and published, so the names of guides must not depend on where the project lies. */
export function rootOf(watch: Watch): string {
  return isAbsolute(watch.file) ? dirname(watch.folder) : '.';
}

/** The version that a guide was last judged for stays while it is stale, so that moving the pin hides nothing. */
export function keptRelease(stored: StoredGuide | undefined): string | undefined {
  return stored && stored.stale > 0 ? stored.release : undefined;
}

/** Judges a watch's guides at the latest release. One is read again only when it, or a version, has changed. */
export async function judgeWatched(
  watch: Watch,
  upstream: Upstream,
  status: Pick<Status, 'versions'>,
  last?: Snapshot,
): Promise<WatchedGuides> {
  const watched: WatchedGuides = { guides: [], news: [], problems: [], notices: [] };
  const asProblem = (error: unknown): undefined => {
    if (!(error instanceof UsageError)) throw error;
    watched.problems.push({ source: 'guide', message: error.message });
  };
  const [pin, latest] = [versionIn(status, 'release'), versionIn(status, 'latest')];
  const stored = new Map(last?.guides?.map((each) => [each.file, each]));
  const open: (GuideFile & { key: string })[] = [];
  const files: string[] = [];
  for (const path of (await guidesOf(watch).catch(asProblem))?.paths ?? []) {
    const file = shownPath(path, rootOf(watch));
    const text = await readUserFile(path, { name: file }).catch(asProblem);
    const before = stored.get(file);
    const key = fingerprint([text, watch.release, latest?.commit]);
    files.push(file);
    if (text === undefined || !pin?.commit || !latest?.commit || (before?.key === key && last?.readBy === BUILD_ID))
      continue;
    const guide = await parseGuide(text, file).catch(asProblem);
    if (guide) open.push({ guide, path, key, release: keptRelease(before) });
  }
  const judged =
    open.length > 0
      ? await (await import('./names/names.js')).judgeNames(upstream, open, latest?.name ?? '').catch(asProblem)
      : undefined;
  watched.problems.push(...(judged?.problems ?? []));
  // What rests on a failure to read is not kept, so the next check asks again.
  const isWhole = upstream.access.gaps.addTo(judged?.problems ?? []).length === 0;
  for (const each of judged?.guides ?? []) {
    const before = stored.get(each.file);
    const { key = '' } = open.find(({ guide }) => guide.file === each.file) ?? {};
    const unknown = new Set(judged?.unknown.flatMap(({ file, name }) => (file === each.file ? name : [])));
    const lines = judged?.stale.filter(({ file }) => file === each.file) ?? [];
    const told = new Set(before?.lines.map(({ name, fate }) => `${fate} ${name}`));
    const news = lines.filter(({ name, fate }) => !told.has(`${fate} ${name}`));
    if (before?.key !== key) watched.news.push(...news);
    else if (news.length > 0)
      watched.notices.push(`this stilltrue reads more of ${each.file}, and finds it stale; run "stilltrue guide"`);
    lines.push(...(before?.lines.filter(({ name }) => unknown.has(name)) ?? []));
    stored.set(each.file, { ...each, lines, key: isWhole ? key : '' });
  }
  return { ...watched, guides: files.flatMap((file) => stored.get(file) ?? []) };
}
