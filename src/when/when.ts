import { type Problem, UsageError } from '../base/errors.js';
import { count } from '../base/words.js';
import { readerFor } from '../claims/evidence/readers.js';
import { findMove } from '../claims/moves/find-move.js';
import { isFound } from '../claims/reading.js';
import type { AccessOptions } from '../upstream/access.js';
import { prOf } from '../upstream/delivery/messages.js';
import type { Repository } from '../upstream/git/repository.js';
import { assertForward, type Span } from '../upstream/git/span.js';
import { type Touch, touchingCommits } from '../upstream/git/touching.js';
import { branchVersion, namedVersion } from '../upstream/git/versions.js';
import type { Upstream } from '../upstream/upstream.js';
import { finished, openUpstream } from '../upstream/upstream.js';
import { claimNamed } from '../watch/claim-named.js';
import { otherPlaces, placed } from '../watch/evidence.js';
import type { Subject } from '../watch/watch.js';
import { filesOf, importsOf } from './files-of.js';
import { readMoments, type SourceClaim, type SourceEvidence } from './read-moments.js';
import type { Step, WhenResult } from './result.js';
import { type Moment, stateOf, type Turn, turnsOf } from './steps.js';

export interface WhenOptions extends AccessOptions {
  claim: string;
  from: string;
  /** By default the branch. */
  to?: string;
}

const SHALLOW = 'the clone is shallow, so part of this history cannot be read; run git fetch --unshallow --tags in it';

/** Finds each commit between two versions at which a claim's source evidence changed. */
export async function when(subject: Subject, options: WhenOptions): Promise<WhenResult> {
  const claim = sourceClaim(subject, options.claim);
  const upstream = openUpstream(subject, options);
  const { repository } = upstream;
  const from = await namedVersion(repository, options.from);
  const to = await (options.to === undefined ? branchVersion(repository) : namedVersion(repository, options.to));
  await assertForward(repository, { from, to });

  const walk = async (paths: string[][]) => {
    const touches = await touchingCommits(repository, { from, to }, paths.flat());
    const [oldest] = touches;
    const isCutOff = oldest && !oldest.parent && (await repository.isShallow());
    // FROM may be on a release branch, so the walk starts from what its first commit found.
    const start = oldest ? (oldest.parent ?? (isCutOff ? oldest.commit : from.commit)) : to.commit;
    // A setting can also change by a commit to other files, which must not be blamed on the next one to these.
    const stops = claim.evidence.every((each) => 'file' in each)
      ? touches.map(({ commit }) => commit)
      : [...new Set([...touches.flatMap(({ parent, commit }) => [parent ?? commit, commit]), to.commit])];
    const moments = await readMoments(claim, paths, [from.commit, start, ...stops], upstream);
    return { touches, isCutOff, moments };
  };
  const own = await Promise.all(claim.evidence.map((each) => filesOf(each, { from, to }, upstream)));
  const first = await walk(own);
  const imported = await Promise.all(claim.evidence.map((each) => importsOf(each, { from, to }, upstream)));
  const all = own.map((paths, index) => [...paths, ...(imported[index] ?? [])]);
  const { touches, isCutOff, moments } = imported.flat().length > 0 ? await walk(all) : first;

  const turns = new Map(turnsOf(moments.slice(1)).map((turn) => [turn.commit, turn]));
  const steps: Step[] = [];
  for (const touch of touches) {
    const turn = turns.get(touch.commit);
    if (turn) steps.push(await toStep(touch, turn, repository));
    turns.delete(touch.commit);
  }
  const { stale } = await repository.refs();
  const result: WhenResult = {
    watch: subject.name,
    claim: claim.id,
    from: from.name,
    to: to.name,
    commitsRead: touches.length,
    steps,
    now: moments.at(-1)?.readings ?? [],
    notices: [
      ...(isCutOff ? [] : offTheLine(moments, { from, to })),
      ...[...turns.values()].map(fromOtherFiles),
      ...(await movedNotices(claim, moments, { from, to }, upstream)),
    ],
    problems: [
      ...(stale ? [stale.problem] : []),
      ...(isCutOff ? [{ source: 'git' as const, message: SHALLOW }] : []),
      ...unreadable(moments),
    ],
  };
  return finished(upstream, result);
}

function sourceClaim(subject: Subject, id: string): SourceClaim {
  const claim = claimNamed(subject, id);
  const evidence = claim.evidence.flatMap((each): SourceEvidence[] => {
    if ('file' in each) return [placed(each), ...otherPlaces(each).map((place) => placed(each, place))];
    return 'setting' in each ? [each] : [];
  });
  if (evidence.length > 0) return { ...claim, evidence };
  throw new UsageError(
    `the claim ${id} has no source evidence, so no commit can be found for it; add a "file" or "setting" to its evidence`,
  );
}

async function toStep({ commit, date, subject }: Touch, turn: Turn, repository: Repository): Promise<Step> {
  const having = await repository.git(['for-each-ref', '--format=%(refname)', '--contains', commit, 'refs/tags']);
  const refs = new Set(having.split('\n'));
  const first = (await repository.releases()).find(({ name }) => refs.has(`refs/tags/${name}`))?.name ?? null;
  const pr = prOf({ subject }) ?? null;
  return { ...turn, pr, first, date, subject, url: repository.url(`commit/${commit}`) };
}

function fromOtherFiles({ commit, before, after }: Turn): string {
  return `It went from ${before ?? 'missing'} to ${after ?? 'missing'} at or before ${commit.slice(0, 10)}, by a commit to other files than those that declare it.`;
}

/** Says so where FROM has a change of its own, such as a backport, which TO's history does not show. */
function offTheLine([atFrom, atStart]: Moment[], { from, to }: Span): string[] {
  return (atFrom?.readings ?? []).flatMap((own, index) => {
    const start = atStart?.readings[index];
    if (!start || own.stance === 'unknown' || start.stance === 'unknown' || stateOf(own) === stateOf(start)) return [];
    const [here, there] = [own, start].map((reading) => stateOf(reading) ?? 'missing');
    return `${from.name} is not on the line of ${to.name}: ${own.label} is ${here} at ${from.name}, and ${there} where this history starts.`;
  });
}

/** One problem for each cause, however many commits share it. */
function unreadable(moments: Moment[]): Problem[] {
  const commitsByCause = new Map<string, Set<string>>();
  for (const { commit, readings } of moments) {
    for (const { label, reason } of readings.filter(({ stance }) => stance === 'unknown')) {
      const cause = `${label}: ${reason}`;
      commitsByCause.set(cause, (commitsByCause.get(cause) ?? new Set()).add(commit.slice(0, 10)));
    }
  }
  return [...commitsByCause].map(([cause, [first, ...later]]) => ({
    source: 'source',
    message: `at ${first}${later.length > 0 ? ` and ${count(later.length, 'later commit')}` : ''}, ${cause}`,
  }));
}

/** The walk reads only the places that the watch names, so evidence that ends as missing may just have moved. */
async function movedNotices(
  { evidence }: SourceClaim,
  moments: Moment[],
  { from, to }: Span,
  upstream: Upstream,
): Promise<string[]> {
  const [first = [], last = []] = [moments[0]?.readings, moments.at(-1)?.readings];
  const notices: string[] = [];
  for (const [index, each] of evidence.entries()) {
    const start = first[index];
    if (!start || !isFound(start) || last[index]?.stance !== 'missing') continue;
    const place = await findMove(each, [{ version: from, quote: start.quote ?? '' }], to, upstream);
    const label = place && readerFor(each).label(placed(each, place));
    if (!label || last.some((reading) => reading.label === label)) continue;
    notices.push(`${start.label} moved to ${label}. To follow it there, run "stilltrue repair" first.`);
  }
  return notices;
}
