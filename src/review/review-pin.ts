import { posix } from 'node:path';
import { fingerprint } from '../base/digest.js';
import { Unreadable, UsageError } from '../base/errors.js';
import { firstOfEach } from '../base/lists.js';
import { ANYTHING } from '../deployment/collector.js';
import type { Instance, Pin } from '../deployment/instance.js';
import { adviceWords, impactWords } from '../upgrade/change-words.js';
import { affectingYou } from '../upgrade/gate.js';
import type { SettingChange, UpgradeResult } from '../upgrade/result.js';
import { upgradeOn } from '../upgrade/upgrade.js';
import { chartsAt } from '../upstream/git/packages.js';
import { compareTags, isCalendar, parseTag } from '../upstream/git/tag-name.js';
import { namedVersion } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import type { Upstreams } from './find-upstream.js';
import type { Move } from './moves.js';
import type { Finding, PinReview } from './result.js';

const NEWEST = { status: 'fine', reason: 'it is the newest release' } as const;

/** Reviews a pin's move, or else the move to its newest release. Whatever goes wrong makes only this pin unknown. */
export async function reviewPin(move: Move, upstreams: Upstreams): Promise<PinReview> {
  const { file, line, kind, name, version } = move.pin;
  const review: PinReview = {
    ...{ file, line, kind, name, from: move.before?.version ?? version, to: version },
    ...{ repo: null, fromTag: null, toTag: null, status: 'unknown', findings: [], upgrade: null },
  };
  try {
    return Object.assign(review, await judge(move, upstreams, review));
  } catch (error) {
    const isExpected = error instanceof Unreadable || error instanceof UsageError;
    return { ...review, reason: isExpected ? error.message : `stilltrue failed on it (${error})` };
  }
}

/** Whether a tag follows the releases by itself, as `latest`, `17` and a range do. */
function floats(version: string): boolean {
  const tag = parseTag(version);
  return !tag || /[\^~<>*| ]|\.x\b/.test(version) || (tag.numbers.length < 3 && !isCalendar(tag));
}

/** Gives the outcome. What is learnt on the way goes into `review` at once, so that a failure does not lose it. */
async function judge(move: Move, upstreams: Upstreams, review: PinReview): Promise<Partial<PinReview>> {
  const { pin, before } = move;
  const versions = [...(before ? [before.version] : []), pin.version];
  if (before?.version === pin.version) {
    if (!floats(pin.version))
      return { status: 'fine', reason: 'only the digest changed, so the same release was built again' };
    return { reason: `only the digest changed, and the floating tag ${pin.version} does not tell to which release` };
  }
  const unnumbered = versions.find((version) => !parseTag(version) || /^(sha-)?(?=.*[a-f])[\da-f]{7,}$/.test(version));
  if (unnumbered) return { reason: `${unnumbered} is a floating tag or a commit, and names no release` };
  if (before && (compareTags(before.version, pin.version) ?? 0) > 0) review.status = 'rollback';

  const found = await upstreams.find(pin, before);
  review.repo = found.repo ?? null;
  if (!('upstream' in found)) {
    const newest = before ? undefined : await upstreams.newest(pin);
    return newest === pin.version ? NEWEST : { reason: found.reason, to: newest ?? pin.version };
  }
  const { upstream, tags } = found;
  const [fromTag = '', toTag = (await namedVersion(upstream.repository, 'latest', tags)).name] = tags;
  const order = fromTag === toTag ? 0 : ((await upstream.repository.compareVersions(fromTag, toTag)) ?? -1);
  [review.fromTag = null, review.toTag = null] = found.tagsInRepo ?? [fromTag, toTag];
  if (!before && order >= 0) return { ...NEWEST, toTag: review.fromTag };
  review.status = order > 0 ? 'rollback' : 'unknown';
  if (!before) review.to = `${parseTag(pin.version)?.prefix}${toTag.slice(parseTag(toTag)?.prefix.length)}`;
  if (fromTag === toTag) return { status: 'fine', reason: `both are builds of the release ${toTag}` };

  const [from, to] = order > 0 ? [toTag, fromTag] : [fromTag, toTag];
  const upgrade = await upgradeOn(upstream, { from, to }, await instancesOf(move));
  const loose = versions.flatMap((version, index) =>
    floats(version) && parseTag(tags[index] ?? '')?.numbers.length !== parseTag(version)?.numbers.length
      ? `${version} is a floating tag, taken as ${tags[index]}`
      : [],
  );
  const doubt = order < 0 && upgrade.status === 'fine' ? await doubtAboutProgram(pin, upstream, upgrade) : undefined;
  const status = order > 0 ? 'rollback' : doubt ? 'unknown' : (upgrade.status ?? 'unknown');
  const reason = (status === 'unknown' ? (doubt ?? upgrade.reason) : loose.join('; ')) || undefined;
  return { status, reason, upgrade, findings: affectingYou(upgrade.settings).flatMap(findingsOf) };
}

/** A change in the words of the review, once for each instance that it affects. */
function findingsOf(change: SettingChange): Finding[] {
  const { id, key, url } = change;
  const text = `${key}: ${impactWords(change)}; ${adviceWords(change)}`;
  const places = firstOfEach(change.places, ({ file, instance }) => `${file} ${instance}`);
  return places.map(({ file, line }) => ({ id, file, line, text, url }));
}

async function instancesOf({ pin, instances }: Move): Promise<Instance[]> {
  const found = await instances();
  if (found.length > 0) return found;
  const { file, line } = pin;
  const unread = {
    file,
    line,
    what: 'its config',
    reason: 'nothing in the repository was found to use it',
    holds: ANYTHING,
  };
  return [
    { kind: pin.kind === 'chart' ? 'release' : 'container', name: '', file, line, pin, keys: [], unread: [unread] },
  ];
}

/**
 * Why a chart's move is not known to be fine, though its values are: it moves the program in it to another major
 * version, and upstream warns. That program's own files and resources pass through the chart, and were not compared.
 */
async function doubtAboutProgram(pin: Pin, upstream: Upstream, upgrade: UpgradeResult): Promise<string | undefined> {
  if (pin.kind !== 'chart' || upgrade.breaking.length === 0) return undefined;
  const { repository, subject } = upstream;
  const programAt = async (tag: string): Promise<string | undefined> => {
    const charts = await chartsAt(repository, (await repository.refs()).tags.get(tag) ?? tag);
    return charts.find(({ name }) => name === posix.basename(pin.name))?.appVersion;
  };
  const [before, after] = [await programAt(upgrade.from), await programAt(upgrade.to)];
  const id = `unknown-${fingerprint([pin.name, before, after]).slice(0, 8)}`;
  if (majorOf(before) === majorOf(after) || Object.hasOwn(subject.dismiss, id)) return undefined;
  return `your values are fine, but the program in the chart goes from ${before} to ${after}; read upstream's warnings, and dismiss ${id}`;
}

/** Before 1.0, the second number is the one that may break. */
function majorOf(version = ''): string {
  const [first, second] = parseTag(version)?.numbers ?? [];
  return first === 0 ? `0.${second}` : String(first);
}
