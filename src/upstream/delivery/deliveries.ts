import { distinctProblems, orUnreadable, Unreadable } from '../../base/errors.js';
import type { Subject, TrackEntry } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { Answers, Item } from '../tracker/item.js';
import { openTracker } from '../tracker/tracker.js';
import { type Outcome, outcomeOfFinding, withoutFix } from './outcome.js';
import { type Question, questionOf } from './question.js';
import { type Finding, Tracer } from './tracer.js';
import type { Tracked } from './tracked.js';

export interface Deliveries {
  /** Answers for all entries at once, in their order. What cannot be read is in each item's `problems`. */
  track(entries: TrackEntry[], versions: Version[]): Promise<Tracked[]>;
}

export function openDeliveries(subject: Subject, repository: Repository, access: Access): Deliveries {
  const lookUp = openTracker(subject, access);
  const tracer = new Tracer(subject, repository, access);

  async function outcomeOf(question: Question, finding: Finding | undefined, versions: Version[]): Promise<Outcome> {
    if (!finding) return withoutFix(question.settled ?? 'no-fix', versions);
    const { pr } = question.lead ?? {};
    if (pr && !question.merged && !finding.trace && !finding.doubt) {
      const pulls = await orUnreadable(repository.pullRefs());
      if (!(pulls instanceof Unreadable) && pulls.has(pr))
        return withoutFix('unmerged', versions, `no commit names #${pr}`);
    }
    return outcomeOfFinding(finding, question.ifNotFound, versions);
  }

  function describe(
    { number, fixedBy }: TrackEntry,
    answers: Answers,
    question: Question,
    outcome: Outcome,
    finding?: Finding,
  ): Tracked {
    const answer = answers.get(number);
    const item = answer instanceof Unreadable ? undefined : answer;
    const { mergeCommit, closedBy, incomplete, ...fields }: Partial<Item> = item ?? {};
    const trace = finding?.trace;
    const isPr = trace ? !trace.closes : outcome.delivery.status === 'unmerged';
    const kind = item?.kind ?? (fixedBy || trace?.closes ? 'issue' : isPr ? 'pr' : 'unknown');
    const troubles = subject.issues.from === 'none' ? [] : question.troubles;
    return {
      ...fields,
      number,
      kind,
      state: item?.state ?? (kind === 'pr' && trace ? 'merged' : 'unknown'),
      labels: item?.labels ?? [],
      fixedBy: fixedBy ?? (kind === 'issue' ? (closedBy?.pr ?? trace?.pr) : undefined),
      url: item?.url ?? repository.url(`${kind === 'pr' ? 'pull' : 'issues'}/${number}`),
      fromTracker: item !== undefined,
      delivery: outcome.delivery,
      problems: distinctProblems(
        [...troubles, ...(outcome.problem ? [outcome.problem] : [])].map(({ problem }) => problem),
      ),
    };
  }

  return {
    async track(entries, versions) {
      const answers = await lookUp(entries.flatMap(({ number, fixedBy }) => (fixedBy ? [number, fixedBy] : [number])));
      const questions = entries.map((entry) => questionOf(entry, answers));
      const findings = await tracer.follow(
        questions.flatMap(({ lead }) => lead ?? []),
        versions,
      );
      const tracked: Tracked[] = [];
      for (const question of questions) {
        const finding = question.lead && findings.shift();
        tracked.push(
          describe(question.entry, answers, question, await outcomeOf(question, finding, versions), finding),
        );
      }
      return tracked;
    },
  };
}
