import { orUnreadable, type Problem, Unreadable } from '../base/errors.js';
import type { Snapshot } from '../snapshot/snapshot.js';
import type { Destination, Outbox, Posting } from './destination.js';

export interface Publication {
  postings: Posting[];
  problems: Problem[];
}

/**
 * Delivers what each destination is owed, and calls `save` as each report arrives. Without `save` it only plans.
 * A failure ends the turn of that destination alone, so that its reports still arrive in order.
 */
export async function publish(
  destinations: Destination[],
  outbox: Outbox,
  save?: (snapshot: Snapshot) => Promise<void>,
): Promise<Publication> {
  const { postings, problems }: Publication = { postings: [], problems: [] };
  let { snapshot } = outbox;

  const deliver = async ({ name, plan }: Destination): Promise<void> => {
    const owed = snapshot.reports.filter(({ undelivered }) => undelivered.includes(name));
    const steps = (await plan(owed, outbox)).map(({ posting: { body, ...posting }, apply }) => ({
      posting: { destination: name, ...posting, done: false, ...(!save && body ? { body } : {}) },
      apply,
    }));
    postings.push(...steps.map(({ posting }) => posting));
    if (!save) return;
    for (const { posting, apply } of steps) {
      posting.url = (await apply?.(postings)) ?? posting.url;
      posting.done = true;
      if (posting.report === null) continue;
      snapshot = delivered(snapshot, posting.report, name);
      await save(snapshot);
    }
  };

  for (const destination of destinations) {
    const failure = await orUnreadable(deliver(destination));
    if (!(failure instanceof Unreadable)) continue;
    const next = failure.problem.permanent
      ? 'once that is mended, the next run catches up'
      : 'the next run tries again';
    const message = `could not publish to ${destination.label}: ${failure.message}; ${next}`;
    problems.push({ ...failure.problem, message });
  }
  return { postings, problems };
}

function delivered(snapshot: Snapshot, number: number, destination: string): Snapshot {
  const reports = snapshot.reports.map((entry) =>
    entry.number === number
      ? { ...entry, undelivered: entry.undelivered.filter((name) => name !== destination) }
      : entry,
  );
  return { ...snapshot, reports };
}

/** The address of the issue that these postings gave a report. */
export function issueOf(postings: Posting[], report: number): string | undefined {
  return postings.find((posting) => posting.report === report && posting.url)?.url ?? undefined;
}
