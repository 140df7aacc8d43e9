import { orUnreadable, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import { branchVersion, type Version } from '../git/versions.js';
import type { Lead } from './fixes.js';
import { SurveyMemo } from './survey-memo.js';
import type { Trace } from './trace.js';

/** What git shows of one lead. */
export interface Finding {
  trace?: Trace | null;
  /** The lead is a PR, and no commit of the clone comes from it. */
  unmerged?: boolean;
  /** Why the trace may not be the whole story. */
  doubt?: Unreadable;
  has?(commit: string): boolean | null;
}

const SHALLOW = 'the clone is shallow, so its history cannot be read; run git fetch --unshallow --tags in it';

/** Follows leads through the clone, and says where the clone is not to be trusted. */
export class Tracer {
  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly access: Access,
  ) {}

  async follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    if (leads.length === 0) return [];
    const findings = await orUnreadable(this.#follow(leads, versions));
    return findings instanceof Unreadable ? leads.map(() => ({ doubt: findings })) : findings;
  }

  async #follow(leads: Lead[], versions: Version[]): Promise<Finding[]> {
    const branch = await orUnreadable(branchVersion(this.repository));
    const survey = await this.#surveyOf(branch instanceof Unreadable ? undefined : branch.commit, versions);
    const traces = await survey.trace(leads);
    const doubt = survey.shallow ? new Unreadable('git', SHALLOW) : branch instanceof Unreadable ? branch : undefined;
    // "Closes #12" may close a PR that was given up, so a number with a pull ref is never taken for an issue.
    const loose = leads.filter((lead) => lead.unconfirmed && !doubt && (traces.get(lead)?.closes ?? !traces.get(lead)));
    const pulls = await this.#byPullRef(loose, survey);
    return leads.map((lead) => {
      const finding = pulls.get(lead) ?? { trace: traces.get(lead), doubt };
      const { trace } = finding;
      return {
        ...finding,
        doubt: finding.doubt ?? (trace?.doubt ? new Unreadable('git', trace.doubt) : undefined),
        has: (commit) => {
          const has = trace?.has[survey.scope.tips.indexOf(commit)] ?? null;
          return survey.shallow ? has || null : has;
        },
      };
    });
  }

  /** The findings for those of the leads that have a pull ref, though no commit names them. */
  async #byPullRef(leads: Lead[], survey: SurveyMemo): Promise<Map<Lead, Finding>> {
    const numbers = [...new Set(leads.flatMap(({ pr }) => pr ?? []))];
    if (numbers.length === 0) return new Map();
    const heads = await this.repository.pullHeads(...numbers);
    const pulls = leads.flatMap((lead) =>
      lead.pr && heads.has(lead.pr) ? [{ lead, pr: lead.pr, head: heads.get(lead.pr) }] : [],
    );
    if (pulls.length === 0) return new Map();
    const places = await survey.placeHeads(pulls.flatMap(({ head }) => head ?? []));
    const placed = pulls.map(({ pr, head = '' }) => places.get(head) && { ...places.get(head), pr });
    const traces = await survey.trace(placed.filter((place) => !!place));
    const elsewhere = await survey.prsElsewhere([...(await this.repository.refs()).branches.values()]);
    return new Map(
      pulls.map(({ lead, pr }, index): [Lead, Finding] => {
        const place = placed[index];
        if (place) return [lead, { trace: traces.get(place) }];
        if (!elsewhere.includes(pr)) return [lead, { unmerged: true }];
        return [lead, { doubt: new Unreadable('git', `#${pr} is named only on another branch; ask with --branch`) }];
      }),
    );
  }

  /** The same whichever of a watch's versions are asked about, so that one answer serves them all. */
  async #surveyOf(branch: string | undefined, versions: Version[]): Promise<SurveyMemo> {
    const pin = (await this.repository.refs()).tags.get(this.subject.release ?? '');
    const commits = [...(await this.repository.releases()), ...versions].map(({ commit }) => commit);
    return this.#survey(branch, ...[...new Set(commits.concat(pin ?? [], branch ?? []))].sort());
  }

  readonly #survey = once(async (branch: string | undefined, ...tips: string[]): Promise<SurveyMemo> => {
    const scope = { repo: this.subject.repo, releases: await this.repository.releases(), branch, tips };
    return new SurveyMemo(scope, this.repository, this.access, !this.repository.isLocal);
  });
}
