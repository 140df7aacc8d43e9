import { orUnreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { filledIn } from '../../claims/reading.js';
import type { Snapshot } from '../../snapshot/snapshot.js';
import { knownCommit, versionIn } from '../../snapshot/versions.js';
import { gitPlace } from '../../upstream/docs/address.js';
import { type Refs, Repository } from '../../upstream/git/repository.js';
import { compareTags } from '../../upstream/git/tag-name.js';
import { type Upstream, upstreamOn } from '../../upstream/upstream.js';
import type { Watch } from '../../watch/watch.js';

const PLAIN_VERSION = /^(.*?)v?\d+\.\d+(?:\.\d+)?$/;

/** The watch and its upstream with git as it stood when the snapshot was written. No experiment is started there. */
export function asItWas(watch: Watch, upstream: Upstream, stored: Snapshot): { watch: Watch; upstream: Upstream } {
  const then: Watch = {
    ...watch,
    release: versionIn(stored, 'release')?.name ?? watch.release,
    branch: versionIn(stored, 'branch')?.name ?? watch.branch,
    tags: stored.tags,
  };
  class PastRepository extends Repository {
    override readonly refs = once(() => refsThen(upstream, stored));
  }
  const access = { ...upstream.access, run: false };
  return { watch: then, upstream: upstreamOn(new PastRepository(then, access), then, access) };
}

async function refsThen({ repository, subject }: Upstream, stored: Snapshot): Promise<Refs> {
  const now = await repository.refs();
  const refs = { ...now, tags: new Map(now.tags), branches: new Map(now.branches) };
  for (const name of await tagsSince(repository, stored)) refs.tags.delete(name);
  const docsBranch = gitPlace(subject.docs?.from ?? '')?.ref ?? '';
  const docsCommit = citedDocsCommit(stored);
  if (docsCommit && refs.branches.has(docsBranch)) refs.branches.set(docsBranch, docsCommit);
  for (const version of stored.versions) {
    const commit = knownCommit(version);
    const names = version.roles.includes('branch') ? refs.branches : refs.tags;
    if (commit) names.set(version.name, commit);
    else names.delete(version.name);
  }
  return refs;
}

/** Where the docs have a branch of their own, the stored links tell which of its commits was read. */
function citedDocsCommit({ claims, audits = {} }: Snapshot): string | undefined {
  const readings = claims.flatMap(({ at }) => Object.values(at).flatMap(({ evidence }) => evidence.map(filledIn)));
  const cited = [
    ...readings.filter(({ basis, archived }) => basis === 'docs' && !archived),
    ...Object.values(audits).flatMap(({ findings }) => findings.map(({ sides }) => sides[0])),
  ];
  return cited.map((each) => /\/blob\/([\da-f]{40,64})\//.exec(each?.url ?? '')?.[1]).find(Boolean);
}

/**
 * The tags that cannot have existed at the last check: those dated after it, those on a later commit of the branch, and
 * plain version numbers above its latest release, which any build would have recognised.
 */
async function tagsSince(repository: Repository, stored: Snapshot): Promise<string[]> {
  const list = async (...filter: string[]): Promise<string[][]> => {
    const format = '--format=%(refname:lstrip=2) %(creatordate:unix)';
    const listing = await orUnreadable(repository.git(['for-each-ref', format, ...filter, 'refs/tags']));
    return typeof listing === 'string' ? listing.split('\n').map((line) => line.split(' ')) : [];
  };
  const { tags } = await repository.refs();
  const head = knownCommit(versionIn(stored, 'branch'));
  const latest = versionIn(stored, 'latest')?.name ?? '';
  const prefix = PLAIN_VERSION.exec(latest)?.[1];
  const isPlainlyNewer = (name: string): boolean =>
    prefix !== undefined && PLAIN_VERSION.exec(name)?.[1] === prefix && (compareTags(name, latest) ?? 0) > 0;
  return [
    ...(await list()).filter(([, date]) => Number(date) * 1000 > Date.parse(stored.checked)),
    ...(head ? await list('--contains', head) : []).filter(([name = '']) => tags.get(name) !== head),
  ]
    .map(([name = '']) => name)
    .concat([...tags.keys()].filter(isPlainlyNewer));
}
