import { orUnreadable, Unreadable } from '../../base/errors.js';
import { once } from '../../base/once.js';
import type { Subject } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import { compareTags } from '../git/tag-name.js';
import { branchVersion, type Version } from '../git/versions.js';
import type { Notes } from '../notes/notes.js';
import type { InFiles } from './contents.js';
import type { Lead } from './fix.js';
import type { Answer, Look } from './survey.js';
import { SurveyMemo } from './survey-memo.js';
import type { Trace } from './trace.js';

/** What git shows of one lead. */
export interface Traced {
  trace?: Trace;
  /** It has a pull ref, so it is a PR and no issue. */
  isPr?: boolean;
  /** It is a PR whose change no commit of the clone makes. */
  unmerged?: boolean;
  /** What was seen that neither finds it nor rules it out. */
  hint?: string;
  /** Why the trace may not be the whole story. */
  doubt?: Unreadable;
  /** By the commit of each version that was asked about. A version that is left out is unknown. */
  has: Map<string, boolean | null>;
  /** What the files show, at the versions that would lose the fix. */
  shown: Map<string, InFiles | undefined>;
}

const SHALLOW = 'the clone is shallow, so its history cannot be read; run git fetch --unshallow --tags in it';

/** Follows leads through the clone, and says where the clone is not to be trusted. */
export class Tracer {
  constructor(
    private readonly subject: Subject,
    private readonly repository: Repository,
    private readonly notes: Notes,
    private readonly access: Access,
  ) {}

  async follow(leads: Lead[], versions: Version[]): Promise<Traced[]> {
    if (leads.length === 0) return [];
    const traced = await orUnreadable(this.#follow(leads, versions));
    return traced instanceof Unreadable
      ? leads.map(() => ({ doubt: traced, has: new Map(), shown: new Map() }))
      : traced;
  }

  async #follow(asked: Lead[], versions: Version[]): Promise<Traced[]> {
    const branch = await orUnreadable(branchVersion(this.repository));
    const survey = await this.#surveyOf(branch instanceof Unreadable ? undefined : branch.commit, versions);
    const heads = await orUnreadable(this.#headsOf(asked));
    const leads = asked.map((lead) => ({
      ...lead,
      head: heads instanceof Unreadable ? undefined : heads.get(lead.pr ?? 0),
    }));
    const answers = await survey.follow(leads);
    const answerOf = (lead: Lead): Answer => answers.get(lead) as Answer;
    const flaw = survey.shallow ? new Unreadable('git', SHALLOW) : branch instanceof Unreadable ? branch : undefined;

    const lost = leads.filter((lead) => lead.head && !flaw && !answerOf(lead).trace);
    const elsewhere = await survey.areElsewhere(lost, [...(await this.repository.refs()).branches.values()]);
    const looks = leads.map((lead) => looksOf(answerOf(lead), versions));
    const found = await survey.look(looks.flat());

    return leads.map((lead, index) => {
      const { trace, absent, hint, problems } = answerOf(lead);
      const shown = new Map(looks[index]?.map((look) => [look.tip, found.get(look)]));
      const has = (tip: string): boolean | null => {
        const [byHistory = null, byFiles] = [trace?.has[survey.scope.tips.indexOf(tip)], shown.get(tip)];
        if (survey.shallow) return byHistory || null;
        if (byFiles === 'present') return true;
        return byFiles && byFiles !== 'absent' ? null : byHistory;
      };
      const cause = elsewhere.get(lead) ? `#${lead.pr} is only on another branch; ask with --branch` : trace?.doubt;
      const blind = trace ? undefined : heads instanceof Unreadable ? heads.message : problems[0]?.message;
      return {
        trace,
        isPr: lead.head !== undefined,
        unmerged: !trace && lead.unconfirmed && absent && !flaw && !cause,
        hint: blind ?? hint,
        doubt: flaw ?? (cause ? new Unreadable('git', cause) : undefined),
        has: new Map(versions.map(({ commit }) => [commit, has(commit)])),
        shown,
      };
    });
  }

  /** A PR whose commit the tracker names needs no head, which spares a request to the remote. */
  async #headsOf(leads: Lead[]): Promise<Map<number, string>> {
    const numbers = leads.flatMap(({ pr, commit }) => (commit ? [] : (pr ?? [])));
    return numbers.length > 0 ? this.repository.pullHeads(numbers) : new Map();
  }

  /** The same whichever of a watch's versions are asked about, so that one answer serves them all. */
  async #surveyOf(branch: string | undefined, versions: Version[]): Promise<SurveyMemo> {
    const pin = (await this.repository.refs()).tags.get(this.subject.release ?? '');
    const commits = [...(await this.repository.releases()), ...versions].map(({ commit }) => commit);
    return this.#survey(branch, ...[...new Set(commits.concat(pin ?? [], branch ?? []))].sort());
  }

  readonly #survey = once(async (branch: string | undefined, ...tips: string[]): Promise<SurveyMemo> => {
    const [{ releases, doubtful }, { tags }] = await Promise.all([this.repository.scheme(), this.repository.refs()]);
    const [counted, unsure] = [new Set(releases.map(({ name }) => name)), new Set(doubtful)];
    const otherTags = [...tags]
      .filter(([name]) => !counted.has(name))
      .map(([name, commit]) => ({ name, commit, doubtful: unsure.has(name) }))
      .sort((a, b) => compareTags(a.name, b.name) ?? 0);
    const scope = { repo: this.subject.repo, releases, branch, tips, otherTags };
    return new SurveyMemo(scope, this.repository, this.notes, this.access);
  });
}

function looksOf({ trace }: Answer, versions: Version[]): Look[] {
  const { span, unproven = [] } = trace ?? {};
  return versions.flatMap(({ commit: tip }) => (span && unproven.includes(tip) ? { ...span, tip } : []));
}
