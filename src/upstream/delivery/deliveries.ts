import pLimit from 'p-limit';
import { distinctProblems, Unreadable } from '../../base/errors.js';
import type { Subject, TrackEntry } from '../../watch/watch.js';
import type { Access } from '../access.js';
import type { Repository } from '../git/repository.js';
import type { Version } from '../git/versions.js';
import type { Notes } from '../notes/notes.js';
import type { Answers, Item } from '../tracker/item.js';
import { openTracker } from '../tracker/tracker.js';
import { type Outcome, outcomeOf } from './outcome.js';
import { questionOf } from './question.js';
import { type Traced, Tracer } from './tracer.js';
import type { Tracked } from './tracked.js';

export interface Deliveries {
  /** Answers for all entries at once, in their order. What cannot be read is in each item's `problems`. */
  track(entries: TrackEntry[], versions: Version[]): Promise<Tracked[]>;
}

export function openDeliveries(subject: Subject, repository: Repository, notes: Notes, access: Access): Deliveries {
  const lookUp = openTracker(subject, access);
  const tracer = new Tracer(subject, repository, notes, access);

  function describe(entry: TrackEntry, answers: Answers, { delivery, problem }: Outcome, traced?: Traced): Tracked {
    const { number, fixedBy } = entry;
    const answer = answers.get(number);
    const item = answer instanceof Unreadable ? undefined : answer;
    const { mergeCommit, commits, closedBy, incomplete, ...fields }: Partial<Item> = item ?? {};
    const trace = traced?.trace;
    const kindByGit = fixedBy || trace?.closes ? 'issue' : trace?.pr || traced?.isPr ? 'pr' : 'unknown';
    const kind = item && item.state !== 'unknown' ? item.kind : kindByGit;
    // Having no tracker is the user's choice, and no problem as long as git has the answer.
    const troubles = (subject.issues.from === 'none' ? [] : numbersOf(entry)).flatMap((each) => {
      const said = answers.get(each);
      return said instanceof Unreadable ? said : (said?.incomplete ?? []);
    });
    return {
      ...fields,
      number,
      kind,
      state:
        item && item.state !== 'unknown'
          ? item.state
          : kind === 'pr' && trace && !trace.superseded
            ? 'merged'
            : 'unknown',
      labels: item?.labels ?? [],
      labelsUnknown: (item && !item.labels) || undefined,
      fixedBy: fixedBy ?? (kind === 'issue' ? (closedBy?.pr ?? trace?.pr) : undefined),
      url: item?.url ?? repository.url(`${kind === 'pr' ? 'pull' : 'issues'}/${number}`),
      fromTracker: item !== undefined,
      delivery,
      problems: distinctProblems(troubles.concat(problem ?? []).map((each) => each.problem)),
    };
  }

  async function track(entries: TrackEntry[], versions: Version[]): Promise<Tracked[]> {
    const answers = await lookUp(entries.flatMap(numbersOf));
    const asked = entries.map((entry) => ({ entry, question: questionOf(entry, answers) }));
    const results = await tracer.follow(
      asked.flatMap(({ question }) => ('lead' in question ? question.lead : [])),
      versions,
    );
    return asked.map(({ entry, question }) => {
      const traced = 'lead' in question ? results.shift() : undefined;
      return describe(entry, answers, outcomeOf(question, traced, versions), traced);
    });
  }

  // Calls take turns, so that a later one finds what an earlier one has worked out.
  const inTurn = pLimit(1);
  return { track: (entries, versions) => inTurn(track, entries, versions) };
}

function numbersOf({ number, fixedBy }: TrackEntry): number[] {
  return fixedBy ? [number, fixedBy] : [number];
}
