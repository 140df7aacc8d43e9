import { fingerprint } from '../../base/digest.js';
import { orUnreadable, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import { isCloneUrl } from '../../watch/names.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import { branchVersion, type Version } from '../git/versions.js';
import type { Lead } from './fixes.js';
import type { Survey } from './survey.js';
import type { Scope, Trace } from './trace.js';

/** What git shows of one lead. */
export interface Finding {
  trace: Trace | null;
  /** The lead is a PR, and no commit of the clone comes from it. */
  unmerged?: boolean;
  /** Why the trace may not be the whole story. */
  doubt?: Unreadable;
  has(commit: string): boolean | null;
}

const SHALLOW = 'the clone is shallow, so its history cannot be read; run git fetch --unshallow --tags in it';

/** Follows leads through the history. Commit ids fix the history, so an answer holds until one of the tips moves. */
export class Tracer {
  readonly #isCached: boolean;
  readonly #surveys = new Map<string, Promise<Survey>>();
  /** This run's answers, with those that are not fit for the cache. */
  readonly #answers = new Map<string, unknown>();
  #shallow = false;

  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {
    this.#isCached = !subject.git || isCloneUrl(subject.git);
  }

  async follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    if (leads.length === 0) return [];
    const findings = await orUnreadable(this.#follow(leads, versions));
    return findings instanceof Unreadable
      ? leads.map(() => ({ trace: null, doubt: findings, has: () => null }))
      : findings;
  }

  async #follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    const branch = await orUnreadable(branchVersion(this.repository));
    const scope = await this.#scope(branch instanceof Unreadable ? undefined : branch.commit, versions);
    const trace = (some: Lead[]): Promise<(Trace | null)[]> =>
      this.#ask('trace', scope, some, (survey, fresh) => survey.trace(fresh));
    const traces = new Map((await trace(leads)).map((found, index) => [leads[index] as Lead, found]));
    const doubt = this.#shallow ? new Unreadable('git', SHALLOW) : branch instanceof Unreadable ? branch : undefined;

    // "Closes #12" may close a PR that was given up, so a number with a pull ref is never taken for an issue.
    const loose = leads.filter((lead) => lead.unconfirmed && !doubt && (traces.get(lead)?.closes ?? !traces.get(lead)));
    const heads = loose.length > 0 ? await this.#pullHeads() : new Map<number, string | undefined>();
    const pulls = loose.filter(({ pr = 0 }) => heads.has(pr));
    const headed = pulls.filter(({ pr = 0 }) => heads.get(pr));
    const places = await this.#ask(
      'head',
      scope,
      headed.map(({ pr = 0 }) => heads.get(pr) ?? ''),
      (survey, ids) => survey.placeHeads(ids),
    );
    const placed = headed.flatMap((lead, index) =>
      places[index] ? [{ lead, place: { ...places[index], pr: lead.pr } }] : [],
    );
    for (const lead of pulls) traces.set(lead, null);
    for (const [index, found] of (await trace(placed.map(({ place }) => place))).entries())
      traces.set(placed[index]?.lead as Lead, found);
    const elsewhere = pulls.some((lead) => !traces.get(lead)) ? await this.#prsElsewhere(scope) : [];

    return leads.map((lead) => {
      const found = traces.get(lead) ?? null;
      const unplaced = !found && pulls.includes(lead);
      const astray = unplaced && elsewhere.includes(lead.pr ?? 0);
      const why = astray ? `#${lead.pr} is named only on another branch; ask with --branch` : found?.doubt;
      return {
        trace: found,
        unmerged: unplaced && !astray,
        doubt: doubt ?? (why ? new Unreadable('git', why) : undefined),
        has: (commit) => {
          const has = found?.has[scope.tips.indexOf(commit)] ?? null;
          return this.#shallow ? has || null : has;
        },
      };
    });
  }

  /** The same whichever of a watch's versions are asked about, so that one answer serves them all. */
  async #scope(branch: string | undefined, versions: Version[]): Promise<Scope> {
    const releases = await this.repository.releases();
    const pin = (await this.repository.refs()).tags.get(this.subject.release ?? '');
    const tips = [...releases, ...versions].map(({ commit }) => commit).concat(pin ?? [], branch ?? []);
    return { repo: this.subject.repo, releases, branch, tips: [...new Set(tips)].sort() };
  }

  /** The head of each PR. A cached clone does not fetch them, and knows only their numbers. */
  readonly #pullHeads = once(async (): Promise<Map<number, string | undefined>> => {
    if (this.#isCached) return new Map([...(await this.repository.pullRefs())].map((number) => [number, undefined]));
    const listing = await this.repository.git(['for-each-ref', '--format=%(refname) %(objectname)', 'refs/pull']);
    return new Map(
      [...listing.matchAll(/^refs\/pull\/(\d+)\/head (\w+)$/gm)].map(([, number, id]) => [Number(number), id]),
    );
  });

  async #prsElsewhere(scope: Scope): Promise<number[]> {
    const branches = [...(await this.repository.refs()).branches.values()];
    return (
      await this.#ask('elsewhere', scope, [branches], async (survey) => [await survey.prsElsewhere(branches)])
    ).flat();
  }

  /** The answer to each question, from the cache or else from one pass of `work` over all that are new. */
  async #ask<Q, A>(
    kind: string,
    scope: Scope,
    questions: Q[],
    work: (survey: Survey, fresh: Q[]) => Promise<A[]>,
  ): Promise<A[]> {
    const { cache, progress } = this.access;
    const scopeKey = fingerprint(scope);
    const keyed = questions.map((question) => ({ question, key: fingerprint([kind, scopeKey, question]) }));
    const fresh = keyed.filter(({ key }) => {
      if (!this.#answers.has(key)) this.#answers.set(key, cache.get('delivery', key));
      return this.#answers.get(key) === undefined;
    });
    if (fresh.length > 0) {
      progress('reading the history');
      const { Survey } = await import('./survey.js');
      const survey = this.#surveys.get(scopeKey) ?? Survey.open(this.repository, scope, this.#isCached);
      this.#surveys.set(scopeKey, survey);
      const [opened, shallow] = await Promise.all([survey, this.repository.isShallow()]);
      this.#shallow = shallow;
      const answers = await work(
        opened,
        fresh.map(({ question }) => question),
      );
      for (const [index, { key }] of fresh.entries()) {
        this.#answers.set(key, answers[index]);
        if (!shallow && !(answers[index] as Partial<Trace> | null)?.provisional)
          cache.set('delivery', key, answers[index]);
      }
    }
    return keyed.map(({ key }) => this.#answers.get(key) as A);
  }
}
