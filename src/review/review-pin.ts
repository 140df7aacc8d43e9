import { Unreadable, UsageError } from '../base/errors.js';
import { firstOfEach } from '../base/lists.js';
import { ANYTHING } from '../deployment/collector.js';
import type { Pinned } from '../deployment/find-pins.js';
import type { Instance, Pin } from '../deployment/instance.js';
import { adviceWords, impactWords } from '../upgrade/change-words.js';
import { affectingYou } from '../upgrade/gate.js';
import type { SettingChange } from '../upgrade/result.js';
import { upgradeOn } from '../upgrade/upgrade.js';
import { compareTags, isCalendar, parseTag } from '../upstream/git/tag-name.js';
import { namedVersion } from '../upstream/git/versions.js';
import { doubtAboutProgram } from './carried.js';
import type { Upstreams } from './find-upstream.js';
import type { Finding, PinReview } from './result.js';

/** Reviews a pin's move from `before`, or else to its newest release. Whatever goes wrong makes only this pin unknown. */
export async function reviewPin(pinned: Pinned, before: Pin | undefined, upstreams: Upstreams): Promise<PinReview> {
  const { file, line, kind, name, version } = pinned.pin;
  const review: PinReview = {
    ...{ file, line, kind, name, from: before?.version ?? version, to: version },
    ...{ repo: null, fromTag: null, toTag: null, status: 'unknown', findings: [], upgrade: null },
  };
  try {
    return Object.assign(review, await judge(pinned, before, upstreams, (known) => Object.assign(review, known)));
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

async function judge(
  pinned: Pinned,
  before: Pin | undefined,
  upstreams: Upstreams,
  note: (known: Partial<PinReview>) => void,
): Promise<Partial<PinReview>> {
  const { pin } = pinned;
  const versions = [...(before ? [before.version] : []), pin.version];
  if (before?.version === pin.version) {
    if (floats(pin.version))
      return { reason: `only the digest changed, and the floating tag ${pin.version} does not tell to which release` };
    return { status: 'fine', reason: 'only the digest changed, so the same release was built again' };
  }
  const unnumbered = versions.find((version) => !parseTag(version) || /^(sha-)?(?=.*[a-f])[\da-f]{7,}$/.test(version));
  if (unnumbered) return { reason: `${unnumbered} is a floating tag or a commit, and names no release` };
  if (before && (compareTags(before.version, pin.version) ?? 0) > 0) note({ status: 'rollback' });

  const found = await upstreams.find(pin, before);
  note({ repo: found.repo ?? null });
  if (!('upstream' in found)) {
    const newest = before ? undefined : await upstreams.newest(pin);
    if (newest === pin.version) return { status: 'fine', reason: 'it is the newest release' };
    return { reason: found.reason, ...(newest && { to: newest }) };
  }
  const { repository } = found.upstream;
  const [fromTag = '', toTag = (await namedVersion(repository, 'latest', found.tags)).name] = found.tags;
  const order = fromTag === toTag ? 0 : ((await repository.compareVersions(fromTag, toTag)) ?? -1);
  const [inRepoFrom = null, inRepoTo = null] = found.tagsInRepo ?? [fromTag, toTag];
  const shown = { fromTag: inRepoFrom, toTag: inRepoTo };
  if (!before && order >= 0)
    return { ...shown, toTag: shown.fromTag, status: 'fine', reason: 'it is the newest release' };
  note({
    ...shown,
    status: order > 0 ? 'rollback' : 'unknown',
    ...(!before && { to: `${parseTag(pin.version)?.prefix}${toTag.slice(parseTag(toTag)?.prefix.length)}` }),
  });
  if (fromTag === toTag) return { status: 'fine', reason: `both are builds of the release ${toTag}` };

  const [from, to] = order > 0 ? [toTag, fromTag] : [fromTag, toTag];
  const result = await upgradeOn(found.upstream, { from, to }, await instancesOf(pinned));
  const findings = affectingYou(result.settings).flatMap(findingsOf);
  const loose = versions.flatMap((version, index) =>
    floats(version) && parseTag(found.tags[index] ?? '')?.numbers.length !== parseTag(version)?.numbers.length
      ? `${version} is a floating tag, taken as ${found.tags[index]}`
      : [],
  );
  const doubt =
    order < 0 && result.status === 'fine' ? await doubtAboutProgram(pin, found.upstream, result) : undefined;
  const status = order > 0 ? 'rollback' : doubt ? 'unknown' : (result.status ?? 'unknown');
  return {
    status,
    findings,
    upgrade: result,
    reason: (status === 'unknown' ? (doubt ?? result.reason) : loose.join('; ')) || undefined,
  };
}

/** A change in the words of the review, once for each instance that it affects. */
function findingsOf(change: SettingChange): Finding[] {
  const { id, key, url, places } = change;
  const text = `${key}: ${impactWords(change)}; ${adviceWords(change)}`;
  return firstOfEach(places, ({ file, instance }) => `${file} ${instance}`).map(({ file, line }) => ({
    id,
    file,
    line,
    text,
    url,
  }));
}

async function instancesOf({ pin, instances }: Pinned): Promise<Instance[]> {
  const found = await instances();
  const { file, line } = pin;
  const unread = [
    { file, line, what: 'its config', reason: 'nothing in the repository was found to use it', holds: ANYTHING },
  ];
  return found.length > 0
    ? found
    : [{ kind: pin.kind === 'chart' ? 'release' : 'container', name: '', file, line, pin, keys: [], unread }];
}
